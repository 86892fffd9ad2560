import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { convert, odds, replay, simulateBattle, TavernError } from "tavern-engine";
import { lateBoards, read } from "../command.js";
import { moduleMemory } from "./inside.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

function bytesInUse() {
  collectGarbage();
  return { module: moduleMemory().buffer.byteLength, heap: process.memoryUsage().heapUsed };
}

test("memory is flat over 10,000 calls, with faults and abandoned runs among them", () => {
  const [boards, early] = [lateBoards(), read("matchups/early.txt")];
  /** @type {((seed: number) => unknown)[]} */
  const calls = [
    (seed) => {
      const options = { seed, intermediateResults: 2 };
      simulateBattle({ ...boards[seed % boards.length], options }).next();
    },
    (seed) => odds(`Turn ${seed}\n${early}`, { battles: 10, seed }),
    (seed) => replay(early, { seed }),
    (seed) => convert(boards[seed % boards.length]),
    (seed) => assert.throws(() => odds(`* Imp\nvs\nlevel -${seed + 1}`), TavernError),
  ];
  const call = (/** @type {number} */ from, /** @type {number} */ to) => {
    for (let seed = from; seed < to; seed++) calls[seed % calls.length](seed);
    return bytesInUse();
  };
  const [warm, after] = [call(0, 1000), call(1000, 11_000)];
  assert.equal(after.module, warm.module);
  assert(after.heap - warm.heap < 1 << 20, `the heap grew by ${after.heap - warm.heap} bytes`);
});
