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
 * @property {{ amount: number, probability: number }[]} damage
 */

const TAVERN =
  process.env['TAVERN'] ?? fileURLToPath(new URL('../../target/release/tavern', import.meta.url));

const BATTLES = 40_000;

/**
 * `tavern odds` on one thread.
 * @param {string} text
 * @param {string[]} options
 */
export function tavernOdds(text, options) {
  const command = ['odds', '--json', '--threads', '1', ...options];
  const output = execFileSync(TAVERN, command, { input: text, maxBuffer: 1 << 28 }).toString();
  /** @type {unknown} */
  const odds = JSON.parse(`[${output.trim().split('\n').join(',')}]`);
  return /** @type {Odds[]} */ (odds);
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
