// The built site, used as a player would use it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import axe from "axe-core";
import { lateBoards, read, tavernJson } from "../command.js";
import { open, serve } from "./browser.js";

/** @import { Page } from "playwright-core" */

const site = await serve("bindings/js/dist");
const today = read("examples/today.txt");
// The 1/1 should break the shield, so that the 5/1's blow counts.
const MISORDERED = "* 5/1 Alleycat\n* 1/1 Tabbycat\nvs\n* 1/5 Imp, divine shield";

/** A link as version 1 writes it. @param {string} text */
function linkTo(text) {
  const work = { text, files: [], builtInCards: true };
  return `${site}#v1.${deflateSync(JSON.stringify(work)).toString("base64url")}`;
}

/** @type {(page: Page, name: string) => ReturnType<Page["locator"]>} */
const button = (page, name) => page.getByRole("button", { name, exact: true });
const textArea = (/** @type {Page} */ page) => page.getByLabel("Matchup as text");
/** @type {(page: Page, side?: string) => Promise<string[]>} */
const names = (page, side = "first") => page.locator(`#${side} .tile b`).allTextContents();

/** @type {(page: Page, text: string) => Promise<void>} */
async function paste(page, text) {
  await textArea(page).fill(text);
  await textArea(page).blur();
}

/** The three chances, once they are up to date. @param {Page} page */
async function chances(page) {
  await page.waitForSelector('#odds[aria-busy="false"]', { state: "attached" });
  return page.locator("#chances b").allTextContents();
}

/** @type {(input: string | object, flags?: string) => string[]} */
function commandChances(input, flags = "") {
  const { win, tie, loss } = tavernJson(input, `odds ${flags}`.trim());
  return [win, tie, loss].map((chance) => `${(100 * chance).toFixed(1)}%`);
}

/** @type {(page: Page, name: string, text: string | Buffer) => Promise<void>} */
async function loadFile(page, name, text) {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.getByLabel("Card file").setInputFiles(file);
  await page.locator("summary, #file-fault", { hasText: name }).waitFor();
}

test("it opens on today's game, with the command's odds and histogram", async (t) => {
  const page = await open(t, site);
  assert.deepEqual(await chances(page), commandChances(today));
  assert.equal(
    await page.locator("#histogram li").count(),
    tavernJson(today, "odds").damage.length,
  );
});

test("both boards can be built by keyboard alone", async (t) => {
  const page = await open(t, site);
  const { keyboard } = page;
  /** @param {string} id */
  const tabTo = async (id) => {
    for (let presses = 0; presses < 100; presses++) {
      if (await page.evaluate((id) => document.activeElement?.id === id, id)) return;
      await keyboard.press("Tab");
    }
    assert.fail(`Tab never reaches #${id}`);
  };
  await chances(page);
  await tabTo("clear");
  await keyboard.press("Enter");
  await tabTo("first-level");
  await keyboard.type("3");
  await tabTo("first-search");
  await keyboard.type("tarecg\nharmless bone\nbonker\n");
  await tabTo("first-tile-0");
  await keyboard.press("Shift+ArrowRight");
  await keyboard.press("Shift+ArrowRight");
  assert.deepEqual(await names(page), ["Harmless Bonehead", "Bonker", "Tarecgosa"]);
  await keyboard.press("Delete");
  await tabTo("first-minion-attack");
  await keyboard.type("6");
  for (const id of ["golden", "taunt", "windfury"]) {
    await tabTo(`first-minion-${id}`);
    await keyboard.press("Space");
  }
  await tabTo("second-search");
  await keyboard.type("7/12\n8/9\n");

  const built = `rules 2026-10\nlevel 3\n* Harmless Bonehead
    * 8/14 golden Bonker, taunt, no windfury\nvs\n* 7/12\n* 8/9`;
  const [shown, expected] = [await textArea(page).inputValue(), built];
  assert.deepEqual(tavernJson(shown, "replay"), tavernJson(expected, "replay"));
  assert.deepEqual(await chances(page), commandChances(built));
});

test("minions can be dragged, a full board says so, and edits can be undone", async (t) => {
  const page = await open(t, site);
  await chances(page);
  const before = await names(page, "second");
  await page.dragAndDrop("#second-tile-0", "#second-tile-2");
  assert.deepEqual(await names(page, "second"), [
    before[1],
    before[2],
    before[0],
    ...before.slice(3),
  ]);
  await page.fill("#second-search", "bonker");
  await page.getByRole("option", { name: "Bonker" }).first().click();
  await page.getByText("A board holds 7 minions").waitFor();
  await button(page, "Undo").click();
  assert.equal(await textArea(page).inputValue(), today);
});

test("a tracker's JSON can be pasted, and what is not modelled is named", async (t) => {
  const page = await open(t, site);
  const [input] = lateBoards();
  const json = JSON.stringify(input, null, 1);
  await paste(page, json);
  assert.deepEqual(await chances(page), commandChances(input));
  assert.equal((await names(page)).length, 7);
  await paste(page, json.replace("BG30_125", "BG_made_up"));
  assert.match(await page.innerText("#notice"), /played as blanks: BG_made_up/);
});

test("a fault in the text shows at its place, and the text is kept", async (t) => {
  const page = await open(t, site);
  const text = "* Imp\n* Kabom Bot\nvs\n* Imp";
  await paste(page, text);
  assert.match(await page.innerText("#text .fault"), /Unknown minion .* "Kaboom Bot"/);
  assert.deepEqual(await chances(page), []);
  assert(await page.locator("#first[inert]").count(), "a board could write over the text");
  await page.waitForURL(/#v1/);
  await page.reload();
  await button(page, "Line 2, column 3").click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("o");
  await page.locator("#first:not([inert])").waitFor();
  assert.deepEqual(await chances(page), commandChances(text.replace("Kabom", "Kaboom")));
});

test("a fault in a board shows at its minion, and the edit is kept", async (t) => {
  const page = await open(t, linkTo(MISORDERED));
  await page.click("#first-tile-1");
  await page.fill("#first-minion-health", "0");
  assert.match(await page.innerText("#first .fault"), /^Minion 2\. Health: expected .* found 0$/);
  await page.fill("#second-level", "2");
  assert.equal(await page.inputValue("#first-minion-health"), "0");
  await page.fill("#first-minion-health", "9");
  assert.match(await textArea(page).inputValue(), /1\/9 Tabbycat\nvs\nlevel 2/);

  await page.getByLabel("Card set").selectOption("2026-10");
  assert.match(await page.innerText("#first .fault"), /^Minion \d\. Unknown minion/);
  assert.equal(await page.locator(".tile.faulty").count(), 1);
  await page.getByLabel("Card set").selectOption("battlegrounds");
  assert.equal((await chances(page)).length, 3);
});

test("a link carries the matchup and the user's card file", async (t) => {
  const page = await open(t, site, { permissions: ["clipboard-read", "clipboard-write"] });
  const [file, boards] = ["examples/lanternfen.toml", read("examples/lanternfen.txt")];
  const expected = commandChances(boards, `--cards ${file} --no-built-in-cards`);
  await paste(page, boards);
  await page.getByLabel("Keep the built-in cards").uncheck();
  await loadFile(page, "mine.toml", Buffer.from(`\ufeff${read(file)}`, "utf16le"));
  assert.deepEqual(await chances(page), expected);
  await button(page, "Copy link").click();
  await page.getByText("Copied.").waitFor();

  const other = await open(t, await page.evaluate(() => navigator.clipboard.readText()));
  assert.deepEqual(await chances(other), expected);
  assert.equal(await textArea(other).inputValue(), boards);
});

test("a faulty card file can be mended in place", async (t) => {
  const page = await open(t, linkTo("* Imp\nvs\n* 5/5"));
  const file = '[[card]]\nname = "Imp"\nedit = true\nattack = 9\nhelth = 9';
  await loadFile(page, "imp.toml", file);
  assert.match(await page.innerText("#files .fault"), /^Line 5, column 1/);
  await page.getByRole("textbox", { name: "imp.toml" }).fill(file.replace("helth", "health"));
  await page.locator("#chances .win", { hasText: "100.0%" }).waitFor();
  await loadFile(page, "latin.toml", Buffer.from('name = "Bär"', "latin1"));
  assert.match(await page.innerText("#file-fault"), /expected UTF-8/);
});

test("a damaged or later link says so", async (t) => {
  const page = await open(t, linkTo(today).slice(0, -20));
  await page.getByText("cut short").waitFor();
  await page.goto(`${site}#v2.abc`);
  await page.getByText("later version").waitFor();
  assert.equal((await chances(page)).length, 3);
});

test("a newer edit ends the older run's worker", async (t) => {
  const page = await open(t, site);
  await chances(page);
  const [worker] = page.workers();
  const closed = new Promise((resolve) => worker.once("close", resolve));
  await page.getByLabel("Battles").selectOption("10000000");
  await page.getByLabel("Battles").selectOption("");
  await paste(page, "* 9/9\nvs\n* 1/1");
  assert.deepEqual(await chances(page), ["100.0%", "0.0%", "0.0%"]);
  await closed;
});

test("it finds the best order, and uses it", async (t) => {
  const page = await open(t, linkTo(MISORDERED));
  assert.deepEqual(await chances(page), ["0.0%", "0.0%", "100.0%"]);
  await page.getByLabel("Aim of the best order").selectOption("survive");
  await button(page, "Find the best order").click();
  await button(page, "Use this order").click();
  assert.deepEqual(await names(page), ["Tabbycat", "Alleycat"]);
  assert.deepEqual(await chances(page), ["0.0%", "100.0%", "0.0%"]);
  await button(page, "Watch a win").click();
  await page.getByText("A win is impossible").waitFor();
});

test("it plays a win, a tie and a loss", async (t) => {
  const page = await open(t, site);
  await chances(page);
  const endings = { win: /first board wins/, tie: /tie/, loss: /second board wins/ };
  for (const [outcome, ending] of Object.entries(endings)) {
    await button(page, `Watch a ${outcome}`).press("Enter");
    const viewer = page.frameLocator("iframe");
    assert.match(await viewer.locator("header p").innerText(), ending);
    await page.waitForFunction(() => document.activeElement?.tagName === "IFRAME");
    await page.keyboard.press("ArrowRight");
    await viewer.locator(".current h2", { hasText: "Step 1 of" }).waitFor();
    // Closing the viewer takes away the frame that the key is released in.
    await page.keyboard.down("Escape");
    await page.locator(`#watch-${outcome}:focus`).waitFor();
    await page.keyboard.up("Escape");
  }
});

test("users' text stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await open(t, linkTo(`Info: ${markup}\n* ${markup}\nvs\n* 1/1`));
  await page.locator("#text .fault", { hasText: markup }).waitFor();
  await loadFile(page, `${markup}.toml`, `[[card]]\nname = "${markup}"\nattack = 3\nhealth = 3`);
  await page.click("#first-tile-0");
  await page.fill("#first-search", "onerror");
  for (const place of ["#label", "#first .tile b", "#first h3", "#first [role=option] b"]) {
    assert.equal(await page.textContent(place), markup);
  }
  assert.equal(await page.locator('img[src="x"]').count(), 0);
  await page.keyboard.press("Escape");
  await button(page, "Watch a win").click();
  assert.equal(await page.frameLocator("iframe").locator("h1").textContent(), markup);
});

for (const [width, colorScheme] of /** @type {const} */ ([
  [1200, "light"],
  [1200, "dark"],
  [320, "light"],
  [375, "dark"],
])) {
  test(`it fits and is accessible at ${width} pixels, in ${colorScheme}`, async (t) => {
    const page = await open(t, site, { viewport: { width, height: 800 }, colorScheme });
    await chances(page);
    await page.click("#first-tile-0");
    await page.fill("#second-search", "beetle");
    await page.evaluate(axe.source);
    const { overflow, rows, background, violations } = await page.evaluate(async () => ({
      overflow: document.documentElement.scrollWidth - innerWidth,
      rows: new Set(
        [...document.querySelectorAll(".tile")].map((it) => it.getBoundingClientRect().y),
      ).size,
      background: getComputedStyle(document.body).backgroundColor,
      violations: /** @type {axe.AxeResults} */ (await Reflect.get(window, "axe").run()).violations,
    }));
    assert.deepEqual([overflow, rows], [0, 2]);
    assert.equal(parseInt(background.slice(4)) > 128, colorScheme === "light");
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
      [],
    );
  });
}
