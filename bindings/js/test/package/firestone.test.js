// `simulateBattle`, as a deck tracker calls it.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as engine from "tavern-engine";
import { simulateBattle } from "tavern-engine/firestone";
import { lateBoards, tavernJson } from "../command.js";
import { Tally } from "./inside.js";

/** @import { BattleInput, BattleOptions, Odds } from "tavern-engine" */

/**
 * @param {BattleInput} input
 * @param {BattleOptions} [options]
 */
function run(input, options) {
  const steps = simulateBattle({ ...input, options }, { cards: "ignored" }, null);
  const yielded = [];
  let step = steps.next();
  for (; !step.done; step = steps.next()) yielded.push(step.value);
  return { yielded, final: step.value };
}

/** A tier 1 minion that does nothing in combat. */
const plain = (/** @type {number} */ attack, /** @type {number} */ health) => ({
  cardId: "BG20_100",
  attack,
  health,
});

/** A sure win for 7: a tavern of tier 6, and one survivor of tier 1. */
const rout = (opponent = {}) => ({
  playerBoard: { player: { tavernTier: 6, hpLeft: 30 }, board: [plain(9, 9)] },
  opponentBoard: { player: { tavernTier: 2, hpLeft: 7, ...opponent }, board: [plain(1, 1)] },
  gameState: { currentTurn: 2, numberOfPlayersAlive: 8 },
});

test("the result has Firestone's keys, but for outcomeSamples", () => {
  assert.deepEqual(run(rout(), { includeOutcomeSamples: true, skipInfoLogs: true }).final, {
    won: 8000,
    tied: 0,
    lost: 0,
    wonLethal: 8000,
    lostLethal: 0,
    wonPercent: 100,
    tiedPercent: 0,
    lostPercent: 0,
    wonLethalPercent: 100,
    lostLethalPercent: 0,
    damageWon: 56_000,
    damageLost: 0,
    averageDamageWon: 7,
    averageDamageLost: 0,
    damageWonRange: { min: 7, max: 7 },
    damageLostRange: null,
    damageWons: [],
    damageLosts: [],
  });
});

test("its figures are those of the command's battles", () => {
  for (const input of lateBoards()) {
    const { final } = run(input, { numberOfSimulations: 1500, seed: 5, damageConfidence: 0.75 });
    /** @type {Odds} */
    const { weights } = tavernJson(input, "odds --battles 1500 --seed 5");
    const battles = weights.outcomes.flatMap((it) => Array.from({ length: it.weight }, () => it));
    for (const [sign, key, Key] of /** @type {const} */ ([
      [1, "won", "Won"],
      [-1, "lost", "Lost"],
    ])) {
      const own = battles.filter(({ damage }) => Math.sign(damage) === sign);
      const damage = own.map((it) => Math.abs(it.damage)).sort((a, b) => a - b);
      const [min, max] = [0.25, 0.75].map((share) => damage[Math.floor(share * own.length)]);
      const sum = damage.reduce((a, b) => a + b, 0);
      assert.equal(final[key], own.length);
      assert.equal(final[`${key}Lethal`], own.filter(({ lethal }) => lethal).length);
      assert.equal(final[`${key}Percent`], Math.round(own.length / 1.5) / 10);
      assert.equal(final[`damage${Key}`], sum);
      assert.equal(final[`averageDamage${Key}`], own.length && sum / own.length);
      assert.deepEqual(final[`damage${Key}Range`], own.length > 0 ? { min, max } : null);
    }
    assert.equal(final.tied, 1500 - final.won - final.lost);
    assert(Math.abs(final.wonPercent + final.tiedPercent + final.lostPercent - 100) < 0.02);
  }
});

test("both entries give the same result", () => {
  const input = { ...lateBoards()[0], options: { intermediateResults: 0 } };
  assert.deepEqual(engine.simulateBattle(input).next(), simulateBattle(input).next());
});

test("a rare result shows as 0.01, and its opposite as 99.9", () => {
  const tally = new Tally(false, false);
  tally.add(Float64Array.of(-3, 1, 1, 5, 0, 7999), 8000);
  const { wonPercent, lostPercent, lostLethalPercent, damageLostRange } = tally.result(1);
  assert.deepEqual([wonPercent, lostPercent, lostLethalPercent], [99.9, 0.01, 0.01]);
  assert.deepEqual(damageLostRange, { min: 3, max: 3 });
});

test("it yields the running result at each interval", () => {
  const played = (/** @type {BattleOptions} */ options) =>
    run(rout(), options).yielded.map(({ won }) => won);
  assert.equal(played({}).length, 39);
  assert.deepEqual(played({ numberOfSimulations: 700 }), [200, 400, 600]);
  assert.deepEqual(played({ numberOfSimulations: 9, intermediateResults: 3 }), [3, 6]);
  assert.deepEqual(played({ intermediateResults: 0 }), []);
});

test("runs can be interleaved and cancelled, and leave their input alone", () => {
  const inputs = lateBoards()
    .slice(0, 2)
    .map((input) => ({ ...input, options: { numberOfSimulations: 600 } }));
  const before = structuredClone(inputs);
  const runs = inputs.map((input) => simulateBattle(input));
  const thirds = [1, 2, 3].map(() => runs.map((steps) => steps.next().value));
  assert.deepEqual(
    thirds[2],
    inputs.map((input) => run(input, input.options).final),
  );
  assert.deepEqual(inputs, before);

  const cancelled = simulateBattle(inputs[0]);
  cancelled.return(cancelled.next().value);
  assert.deepEqual(cancelled.next(), { done: true, value: undefined });
});

test("the time limit ends a run, unless it is lifted", (t) => {
  let now = 0;
  t.mock.method(performance, "now", () => (now += 1));
  const { won } = run(rout(), { maxAcceptableDuration: 10 }).final;
  assert(won > 0 && won < 200, `${won} battles`);
  const lifted = { maxAcceptableDuration: 10, hideMaxSimulationDurationWarning: true };
  assert.equal(run(rout(), lifted).final.won, 8000);
});

test("the cap and Ice Block lower the damage only when asked to", () => {
  const damage = (/** @type {BattleInput} */ input, /** @type {BattleOptions} */ options) => {
    const { won, averageDamageWon, wonLethal } = run(input, options).final;
    return [won, averageDamageWon, wonLethal];
  };
  const guarded = rout({ secrets: [{ cardId: "TB_Bacon_Secrets_12" }] });
  assert.deepEqual(damage(rout(), { applyDamageCap: true }), [8000, 5, 0]);
  assert.deepEqual(damage(guarded, {}), [8000, 7, 0]);
  assert.deepEqual(damage(guarded, { applyIceBlock: true }), [8000, 0, 0]);
  assert.deepEqual(damage(rout(), { applyIceBlock: true }), [8000, 7, 8000]);
});

test("an unknown card is an error, or with lenient a listed blank", () => {
  const input = rout();
  input.playerBoard.board[0].cardId = "BG_made_up";
  assert.throws(() => run(input), { name: "TavernError", unsupported: ["BG_made_up"] });
  const { won, unsupported } = run(input, { lenient: true }).final;
  assert.deepEqual([won, unsupported], [8000, ["BG_made_up"]]);
});

test("battles that never end are counted apart", () => {
  const wall = { board: [plain(1, 1_000_000)] };
  const { final } = run({ playerBoard: wall, opponentBoard: wall }, { numberOfSimulations: 10 });
  assert.deepEqual([final.unfinished, final.tied, final.tiedPercent], [10, 0, 0]);
});
