// Bad input gets an error that says where, and leaves the package fit for the next call.

import assert from "node:assert/strict";
import { test } from "node:test";
import { convert, listCards, odds, replay, simulateBattle, TavernError } from "tavern-engine";
import { lateBoards, read } from "../command.js";
import { moduleMemory } from "./inside.js";

const DUEL = "* 2/2\nvs\n* 1/1";
/** @type {any[]} */
const JUNK = [null, true, -1, 0.5, 2 ** 31, 1e300, NaN, "", "\ud800<b>", [], [[]], {}, 1n, () => 0];

/**
 * Fails if the call throws anything but a refusal of its input.
 * @param {() => unknown} call
 * @returns {number} 1 if it was refused.
 */
function refusals(call) {
  try {
    call();
    return 0;
  } catch (error) {
    if (!(error instanceof TavernError) || error.problem === "the engine stopped") throw error;
    return 1;
  }
}

test("an error has its place", () => {
  assert.throws(() => odds("* Imp\n* Kabom Bot\nvs"), {
    name: "TavernError",
    message: 'line 2, column 3: unknown minion "Kabom Bot" (did you mean "Kaboom Bot"?)',
    line: 2,
    column: 3,
  });
  assert.throws(() => odds("* Bonker\nvs"), { hint: /rules 2026-10/ });
  assert.throws(() => odds({ first: {}, second: { minions: [{ card: "Imp" }, { card: "?" }] } }), {
    key: "second.minions[1].card",
    message: /^second/,
  });
  const board = [{ cardId: "BG20_100", attack: 1, health: "7" }];
  assert.throws(() => simulateBattle({ playerBoard: { board }, opponentBoard: {} }).next(), {
    key: "playerBoard.board[0].health",
  });
  assert.throws(() => listCards({ cards: ["", "\n[[card]\n"] }), { file: 1, line: 2 });
});

test("a bad option is refused by name", () => {
  /** @type {[object, RegExp][]} */
  const cases = [
    [{ battles: 0 }, /options\.battles: expected a whole number from 1 .*, found 0/],
    [{ battles: "100" }, /options\.battles: .* found "100"/],
    [{ seed: -1 }, /options\.seed/],
    [{ seed: 2 ** 53 }, /options\.seed/],
    [{ battels: 5 }, /expected one of .*battles.*, found "battels"/],
    [{ battles: 5, exact: true }, /battles or exact, found both/],
    [{ maxStates: 5 }, /options\.exact/],
    [{ exact: true, maxStates: 1e9 }, /options\.maxStates/],
    [{ rules: "nope" }, /options\.rules: expected one of battlegrounds/],
    [{ cards: "[[card]]" }, /options\.cards: expected a list/],
  ];
  for (const [options, message] of cases) assert.throws(() => odds(DUEL, options), { message });
});

test("no value is taken for a matchup or misread in one", () => {
  /** @type {Record<string, unknown>} */
  const circle = {};
  circle.first = circle;
  const notANumber = { first: { minions: [{ card: "Imp", attack: NaN }] }, second: {} };
  const texts = ["[".repeat(100_000), " ".repeat(17 << 20)];
  for (const junk of [...JUNK, ...texts, undefined, circle, notANumber]) {
    assert.throws(() => odds(junk), TavernError);
    assert.throws(() => simulateBattle(junk).next(), TavernError);
  }
});

test("junk in any place of a tracker's input never stops the engine", () => {
  const input = { ...lateBoards()[0], options: { numberOfSimulations: 2 } };
  let refused = 0;
  (function visit(/** @type {any} */ parent) {
    for (const [key, value] of Object.entries(parent)) {
      if (typeof value === "object") visit(value);
      if (parent === input.options || value === input.options) continue;
      for (const junk of JUNK) {
        parent[key] = junk;
        refused += refusals(() => simulateBattle(input).next());
      }
      parent[key] = value;
    }
  })(input);
  assert(refused > 500, `${refused} refusals`);
});

test("nor does a damaged text or card file", () => {
  const pieces = ["", "\n", "=", '"', "é\u0301", "4294967296", "-2147483648", "[", "/0", "\0"];
  /** @type {(text: string, use: (damaged: string) => unknown) => void} */
  const damage = (text, use) => {
    let refused = 0;
    for (let turn = 0; turn < 400; turn++) {
      const at = (turn * 7919) % text.length;
      const piece = pieces[turn % pieces.length];
      refused += refusals(() => use(text.slice(0, at) + piece + text.slice(at + (turn % 3))));
    }
    assert(refused > 0 && refused < 400, `${refused} refusals`);
  };
  const { notation, data } = convert(lateBoards()[1]);
  damage(notation, (text) => replay(text));
  damage(JSON.stringify(data), (text) => odds(text, { battles: 2 }));
  const boards = read("examples/lanternfen.txt");
  damage(read("examples/lanternfen.toml"), (text) =>
    odds(boards, { cards: [text], builtInCards: false, battles: 2 }),
  );
});

test("a call that runs out of stack midway does not poison the next", () => {
  const late = read("matchups/mechs-murlocs.txt");
  const ask = () => odds(`${late}\n# ${Math.random()}`, { battles: 20 });
  const expected = ask();
  const before = moduleMemory();
  // On the way back from an overflow, each call has a little more stack than the last.
  /** @type {() => unknown} */
  const dive = () => {
    try {
      return dive();
    } catch {
      return ask();
    }
  };
  assert.deepEqual(dive(), expected);
  assert.notEqual(moduleMemory(), before, "no call was stopped midway");
  assert.deepEqual(ask(), expected);
});
