// Opens replay pages in Chromium, as a user would. `tavern` and `chromium` must be on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));
assert(executablePath, "expected chromium on PATH");

const folder = mkdtempSync(join(tmpdir(), "replay-"));
const browser = await chromium.launch({ executablePath });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Writes the page for these boards, and gives its address.
 * @param {string} name
 * @param {string} boards
 * @param {string[]} options
 */
function replay(name, boards, ...options) {
  const file = join(folder, `${name}.html`);
  execFileSync("tavern", ["replay", "--html", file, ...options], {
    input: boards,
    stdio: ["pipe", "ignore", "inherit"],
  });
  return pathToFileURL(file).href;
}

/**
 * Opens a page. The test fails if the page reports an error or asks for anything else.
 * @param {TestContext} t
 * @param {string} address
 * @param {BrowserContextOptions} [options]
 */
async function open(t, address, options) {
  const page = await browser.newPage(options);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/**
 * The text of each visible match.
 * @param {Page} page
 * @param {string} selector
 */
const shown = (page, selector) => page.locator(`${selector}:visible`).allTextContents();

// The first board begins, and its 3/3 kills the 1/1. It then wins if that minion is attacked, as it
// is here. A win has odds of 1/8 at the start, and 1/2 after one step.
const pair = "* 3/3 Alleycat\n* 1/1 Tabbycat\n";
const mirror = replay("mirror", `${pair}vs\n${pair}`, "--choices", "0,1,0");

test("buttons step both ways, and each step has its boards, odds and events", async (t) => {
  const page = await open(t, mirror);
  /** @param {string} name */
  const click = (name) => page.getByRole("button", { name }).click();
  assert.deepEqual(await shown(page, "h2"), ["Step 0 of 2"]);
  assert.deepEqual(await shown(page, ".odds b"), ["win 12.5%", "tie 75.0%", "loss 12.5%"]);
  assert(await page.getByRole("button", { name: "Back" }).isDisabled());

  await click("Next");
  assert.deepEqual(await shown(page, ".odds b"), ["win 50.0%", "tie 50.0%", "loss 0.0%"]);
  assert.deepEqual(await shown(page, ".first .attacker .health"), ["2 health"]);
  assert.deepEqual(await shown(page, ".second .dead b"), ["Tabbycat"]);
  assert.match((await page.getByRole("status").textContent()) ?? "", /Tabbycat #3 dies/);

  await click("End");
  assert.deepEqual(await shown(page, ".first .row li:not(.dead) b"), ["Tabbycat"]);
  assert.deepEqual(await shown(page, ".ending"), ["The first board wins and deals 1 damage."]);
  await click("Back");
  assert.deepEqual(await shown(page, "h2"), ["Step 1 of 2"]);
  await click("Start");
  assert.deepEqual(await shown(page, ".second .health"), ["3 health", "1 health"]);
});

test("keys move one step and stop at the ends, wherever the focus is", async (t) => {
  const page = await open(t, mirror);
  const keys = ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "End", "Home"];
  for (const focus of ["body", "#slider", "#next"]) {
    await page.focus(focus);
    let visited = "";
    for (const key of keys) {
      await page.keyboard.press(key);
      visited += (await shown(page, "h2")).map((heading) => heading.split(" ")[1]);
    }
    assert.equal(visited, "0122120");
  }
});

test("the slider picks a step, and the address keeps it", async (t) => {
  const page = await open(t, `${mirror}#999`);
  assert.deepEqual(await shown(page, "h2"), ["Step 2 of 2"]);
  await page.getByRole("slider").fill("1");
  await page.waitForURL(/#1$/);
  await page.reload();
  assert.deepEqual(await shown(page, "h2"), ["Step 1 of 2"]);
});

test("without scripts every step shows", async (t) => {
  const page = await open(t, mirror, { javaScriptEnabled: false });
  assert.equal((await shown(page, "h2")).length, 3);
});

test("card names and labels stay text", async (t) => {
  const name = `</script></title><u id="x">&lt;'<!--`;
  const cards = join(folder, "cards.toml");
  writeFileSync(cards, `[[card]]\nname = ${JSON.stringify(name)}\nid = "odd"\nattack = 1\nhealth = 1\n`);
  const address = replay("names", `Info: ${name}\n* odd\nvs\n* odd\n`, "--cards", cards);
  const page = await open(t, address);
  await page.keyboard.press("End");
  assert.equal(await page.title(), name);
  assert.deepEqual(await shown(page, "h1"), [name]);
  assert.deepEqual(await shown(page, ".row b"), [name, name]);
  assert((await shown(page, ".log li")).includes(`${name} #0 dies.`));
  assert.equal(await page.locator("u").count(), 0);
});

test("a battle of 2,000 steps opens at its end", async (t) => {
  const row = "* 1/2000000000 Alleycat\n".repeat(7);
  const page = await open(t, `${replay("endless", `${row}vs\n${row}`)}#2000`);
  assert.deepEqual(await shown(page, ".ending"), ["The battle hits a limit, and is unfinished."]);
});

test("each board stays on one row, even when the dead and their summons crowd it", async (t) => {
  const boards = `${"* 12/1 Rat Pack, taunt\n".repeat(6)}* 100/100 golden Righteous Protector
    vs\nhp Nefarian\n${"* 10/10 Kangor's Apprentice, poisonous\n".repeat(7)}`;
  const address = replay("crowded", boards);
  for (const width of [320, 390, 800]) {
    const page = await open(t, address, { viewport: { width, height: 740 } });
    for (const tiles of [7, 13]) {
      assert.equal(await page.locator(".first .row li:visible").count(), tiles);
      for (const row of await page.locator(".row:visible").all()) {
        const boxes = await row.locator("li").evaluateAll((all) => all.map((tile) => tile.getBoundingClientRect()));
        assert.equal(new Set(boxes.map((box) => box.top)).size, 1, `at ${width}px`);
        assert(boxes.every((box) => box.left >= 0 && box.right <= width));
      }
      await page.keyboard.press("ArrowRight");
    }
  }
});

test("the page passes axe's checks in both themes, and fits a phone", async (t) => {
  const boards = `* golden Kaboom Bot, taunt\n* Righteous Protector\n* 2/9 Maexxna\n* Mecharoo
    vs\nlevel 3\n* Rat Pack, taunt\n* Dire Wolf Alpha\n* golden Bronze Warden`;
  const address = `${replay("varied", boards)}#1`;
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    const page = await open(t, address, { colorScheme, viewport: { width: 360, height: 740 } });
    await page.evaluate(axe.source);
    /** @type {axe.AxeResults} */
    const { violations } = await page.evaluate("axe.run({ preload: false })");
    assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
});
