import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

test("all that a tracker loads is under 600 KB gzipped", () => {
  const files = new Set([
    new URL("../browser/tracker.js", import.meta.resolve("tavern-engine")).href,
  ]);
  let bytes = 0;
  for (const file of files) {
    const content = readFileSync(new URL(file));
    bytes += gzipSync(content).length;
    const code = file.endsWith(".js") ? content.toString().replace(/\/\*.*?\*\//gs, "") : "";
    for (const [, path] of code.matchAll(/(?:from |URL\()"(\.\.?\/[^"]+)"/g)) {
      files.add(new URL(path, file).href);
    }
  }
  assert.equal([...files].filter((file) => file.endsWith(".wasm")).length, 1);
  assert(bytes < 600_000, `${bytes} bytes`);
});
