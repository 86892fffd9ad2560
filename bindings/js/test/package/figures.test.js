// The same input and seed give what the command gives.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { bestOrder, convert, listCards, odds, replay, replayPage } from "tavern-engine";
import { lateBoards, read, tavern, tavernJson } from "../command.js";

const early = read("matchups/early.txt");
const late = read("matchups/mechs-murlocs.txt");

test("seeded odds of the classic boards and today's", () => {
  const classic = readdirSync("matchups").map((name) => read(`matchups/${name}`));
  for (const matchup of [...classic, ...lateBoards()]) {
    const expected = tavernJson(matchup, "odds --battles 2000 --seed 7");
    assert.deepEqual(odds(matchup, { battles: 2000, seed: 7 }), expected);
  }
});

test("each way to find odds", () => {
  assert.deepEqual(odds(early), tavernJson(early, "odds"));
  assert.deepEqual(odds(late), tavernJson(late, "odds"));
  assert.deepEqual(odds(late, { precision: 0.02 }), tavernJson(late, "odds --precision 0.02"));
  const seed = Number.MAX_SAFE_INTEGER;
  assert.deepEqual(odds(late, { seed }), tavernJson(late, `odds --seed ${seed}`));
  assert.deepEqual(odds(early, { exact: true }), tavernJson(early, "odds --exact"));
  const bounded = odds(late, { exact: true, maxStates: 2000 });
  assert.equal(bounded.method, "bounded");
  assert.deepEqual(bounded, tavernJson(late, "odds --exact --max-states 2000"));
});

test("card files, with and without the built-in cards", () => {
  const [file, matchup] = ["examples/lanternfen.toml", read("examples/lanternfen.txt")];
  assert.deepEqual(
    odds(matchup, { cards: [read(file)], builtInCards: false }),
    tavernJson(matchup, `odds --cards ${file} --no-built-in-cards`),
  );
  const duel = "* Alleycat\nvs\n* 2/2";
  const stronger = '[[card]]\nname = "Alleycat"\nedit = true\nattack = 5\nhealth = 5';
  assert.equal(odds(duel, { cards: [stronger] }).win, 1);
  assert.equal(odds(duel).loss, 1);
});

test("the best order", () => {
  assert.deepEqual(bestOrder(early), tavernJson(early, "optimize"));
  const upset = read("examples/upset.txt");
  assert.deepEqual(
    bestOrder(upset, { objective: "damage", battles: 2000, seed: 3 }),
    tavernJson(upset, "optimize --objective damage --battles 2000 --seed 3"),
  );
});

test("replays", () => {
  const [today] = lateBoards();
  assert.deepEqual(
    replay(today, { seed: 2, battle: 7 }),
    tavernJson(today, "replay --seed 2 --battle 7"),
  );
  assert.deepEqual(replay(late, { outcome: "loss" }), tavernJson(late, "replay --outcome loss"));
  assert.match(replayPage(`Info: <b>\n${early}`), /<h1>&#60;b&#62;<\/h1>/);
  assert.throws(() => replay("* 9/9\nvs\n* 1/1", { outcome: "loss" }), { missing: "impossible" });
});

test("conversion between the formats", () => {
  const [today] = lateBoards();
  const { data, notation } = convert(today);
  assert.deepEqual(data, JSON.parse(tavern(today, "convert --to json")));
  assert.equal(notation, tavern(today, "convert --to notation"));
  const { shown, warnings } = convert("* Dire Wolf Alpha\n* Imp\nvs\nruns 5");
  assert.deepEqual(shown.first[1], { attack: 2, health: 1, keywords: [] });
  assert.deepEqual(
    warnings.map(({ line }) => line),
    [4],
  );
});

test("the list of cards", () => {
  const { rules, cards, passives } = listCards({ rules: "2026-10" });
  const bonker = cards.find(({ name }) => name === "Bonker");
  assert.equal(rules, "2026-10");
  assert.deepEqual([bonker?.tier, bonker?.tribes, bonker?.levels[1].health], [4, ["quilboar"], 14]);
  assert.equal(passives.find(({ name }) => name === "Ice Block")?.kind, "secret");
});

test("CommonJS can require the package", () => {
  assert.equal(createRequire(import.meta.url)("tavern-engine").odds, odds);
});
