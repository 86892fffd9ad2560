// The package in a browser, with no bundler.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { lateBoards, tavernJson } from "../command.js";
import { open, serve } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "tracker-"));
after(() => rmSync(folder, { recursive: true }));
for (const part of ["src", "wasm"]) {
  cpSync(join("bindings/js", part), join(folder, part), { recursive: true });
}
writeFileSync(join(folder, "index.html"), '<!doctype html><link rel="icon" href="data:,">');
writeFileSync(
  join(folder, "worker.js"),
  `import { simulateBattle } from "./src/browser/tracker.js";
  addEventListener("message", ({ data }) => {
    const steps = simulateBattle(data);
    let step = steps.next();
    while (!step.done) step = steps.next();
    postMessage(JSON.stringify(step.value));
  });`,
);
const site = await serve(folder);
const [input] = lateBoards();
const { win } = tavernJson(input, "odds --battles 8000");

test("a page needs only the import", async (t) => {
  const page = await open(t, site);
  const found = await page.evaluate(
    async ({ module, input }) => (await import(module)).odds(input, { battles: 8000 }).win,
    { module: `${site}src/browser/engine.js`, input },
  );
  assert.equal(found, win);
});

test("a tracker's worker gets a message that is sent before it has loaded", async (t) => {
  const page = await open(t, site);
  await page.evaluate((input) => {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }) => (document.title = data);
    worker.postMessage(input);
  }, input);
  await page.waitForFunction(() => document.title);
  assert.equal(JSON.parse(await page.title()).won / 8000, win);
});
