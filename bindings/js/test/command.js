// The `tavern` command, which must be on PATH, is the measure of every figure. Paths are from the
// repository's root, where the tests are run.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** @import { BattleInput } from "tavern-engine" */

/** @param {string} path */
export const read = (path) => readFileSync(path, "utf8");

/**
 * @param {string | object} input
 * @param {string} words The arguments.
 */
export function tavern(input, words) {
  return execFileSync("tavern", words.split(" "), {
    input: typeof input === "string" ? input : JSON.stringify(input),
    encoding: "utf8",
    stdio: ["pipe", "pipe", "inherit"],
    maxBuffer: Infinity,
  });
}

/** @type {(input: string | object, words: string) => any} */
export const tavernJson = (input, words) => JSON.parse(tavern(input, `${words} --json`));

/** @returns {BattleInput[]} */
export function lateBoards() {
  const lines = read("crates/tavern-live/tests/vectors/speed.jsonl").trim().split("\n");
  return lines.map((line) => JSON.parse(line).input);
}
