// Serves a folder on the loopback address, and opens it in Chromium, which must be on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { preview } from "vite";

/** @import { BrowserContextOptions } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/**
 * It is served from a subfolder, as static hosts often do.
 * @param {string} folder
 */
export async function serve(folder) {
  const server = await preview({
    configFile: false,
    base: "/some/folder/",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0 },
  });
  after(() => server.close());
  assert(server.resolvedUrls);
  return server.resolvedUrls.local[0];
}

/**
 * Opens a page. The test fails if it reports an error or asks another origin for anything.
 * @param {TestContext} t
 * @param {string} address
 * @param {BrowserContextOptions} [options]
 */
export async function open(t, address, options) {
  const context = await browser.newContext(options);
  /** @type {string[]} */
  const faults = [];
  context.setDefaultTimeout(120_000);
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(address).origin) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(address);
  await page.waitForFunction(() => !document.body.inert);
  return page;
}
