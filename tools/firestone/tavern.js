// Runs the `tavern` command.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { writeMatchup } from './boards.js';

/** @import { Matchup } from './boards.js' */

/**
 * The keys of `tavern odds --json` that the harness reads.
 * @typedef {object} Odds
 * @property {'exact' | 'sampled' | 'bounded'} method
 * @property {number | null} battles
 * @property {number} win
 * @property {number} tie
 * @property {number} loss
 * @property {number} unfinished
 * @property {number} mean_damage
 * @property {string[]} [unsupported]
 * @property {{ amount: number, probability: number }[]} damage
 */

const TAVERN =
  process.env['TAVERN'] ?? fileURLToPath(new URL('../../target/release/tavern', import.meta.url));

const BATTLES = 40_000;

/**
 * What the command prints.
 * @param {string[]} args
 * @param {string} input
 */
export function tavern(args, input) {
  return execFileSync(TAVERN, args, { input, maxBuffer: 1 << 28 }).toString();
}

/**
 * The JSON value on each line.
 * @param {string} text
 */
export function parseLines(text) {
  const lines = text.split('\n').filter((line) => line.trim());
  return lines.map((line) => /** @type {unknown} */ (JSON.parse(line)));
}

/**
 * `tavern odds` on one thread.
 * @param {string} text
 * @param {string[]} options
 */
export function tavernOdds(text, options) {
  const output = tavern(['odds', '--json', '--threads', '1', ...options], text);
  return /** @type {Odds[]} */ (parseLines(output));
}

/**
 * Exact odds where they are cheap, and otherwise those of 40,000 battles.
 * @param {Matchup} matchup
 * @param {string[]} options
 */
export function ourOdds(matchup, options = []) {
  const text = writeMatchup(matchup);
  let [odds] = tavernOdds(text, options);
  if (odds?.method !== 'exact') [odds] = tavernOdds(text, [...options, '--battles', `${BATTLES}`]);
  if (!odds) throw new Error(`tavern gave no odds for:\n${text}`);
  return odds;
}
