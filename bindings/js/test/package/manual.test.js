// Runs each `js` block of the manual.

import assert from "node:assert/strict";
import { test } from "node:test";
import { read } from "../command.js";

test("the manual's JavaScript runs", async (t) => {
  t.mock.method(console, "log", () => undefined);
  const pages = ["README.md", "bindings/js/README.md", "docs/javascript.md"].map(read).join("");
  const blocks = Array.from(pages.matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code);
  assert(blocks.length > 0);
  for (const block of blocks) {
    const code = block.replace(/(?<=")tavern-engine[^"]*/g, (name) => import.meta.resolve(name));
    await import(`data:text/javascript,${encodeURIComponent(code)}`);
  }
});
