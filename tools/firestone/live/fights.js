// Holds the set against real fights: can it give each result, and make each recorded attack?

import { readFileSync } from 'node:fs';
import { printRow } from '../rates.js';
import { parseLines, tavern, tavernOdds } from '../tavern.js';

/**
 * @typedef {object} Fight
 * @property {string} key
 * @property {import('./lines.js').Input} input
 * @property {'win' | 'tie' | 'loss'} result
 * @property {number} damage Signed, and capped if the input says so.
 * @property {[side: number, attacker: number, target: number][]} [attacks] From 0.
 */

/** @param {Fight} fight */
function attacksLine({ attacks = [] }) {
  const words = attacks.map(([side, attacker, target]) =>
    side === 0 ? `${attacker + 1}>${target + 1}` : `${target + 1}<${attacker + 1}`,
  );
  return `Attacks: ${words.join(' ')}`;
}

/**
 * How many of the fight's attacks some battle makes, and whether the search was complete.
 * @param {Fight} fight
 */
function follow(fight) {
  const boards = tavern(['convert', '--to', 'notation'], JSON.stringify(fight.input));
  const output = tavern(['check', '--json'], `${boards}\n${attacksLine(fight)}\n`);
  const [check] = /** @type {{ followed: number, possible: boolean | null }[]} */ (
    parseLines(output)
  );
  if (!check) throw new Error(`tavern gave no finding for ${fight.key}`);
  return check;
}

/**
 * Prints a Markdown table, and the totals.
 * @param {string} path
 * @returns {boolean} Whether every result came up.
 */
export function checkFights(path) {
  const fights = /** @type {Fight[]} */ (parseLines(readFileSync(path, 'utf8')));
  const percent = (/** @type {number} */ chance) => `${(100 * chance).toFixed(2)}%`;
  const total = { results: 0, damages: 0, records: 0, whole: 0, attacks: 0, followed: 0 };
  printRow(['fight', 'result', 'its chance', 'with that damage', 'attacks followed']);
  printRow(['---', '---', '---', '---', '---']);
  for (const fight of fights) {
    const [odds] = tavernOdds(JSON.stringify(fight.input), ['--battles', '200000']);
    if (!odds) throw new Error(`tavern gave no odds for ${fight.key}`);
    const exactly = odds.damage.find(({ amount }) => amount === fight.damage)?.probability ?? 0;
    total.results += Number(odds[fight.result] > 0);
    total.damages += Number(exactly > 0);
    let attacks = '';
    if (fight.attacks) {
      const { followed, possible } = follow(fight);
      attacks = `${followed} of ${fight.attacks.length}${possible === null ? ', undecided' : ''}`;
      total.records += 1;
      total.whole += Number(possible === true);
      total.attacks += fight.attacks.length;
      total.followed += followed;
    }
    printRow([fight.key, fight.result, percent(odds[fight.result]), percent(exactly), attacks]);
  }
  console.log(`\n${total.results} of ${fights.length} results came up, ${total.damages} with their damage`);
  console.log(`${total.whole} of ${total.records} fights are followed to the end`);
  console.log(`${total.followed} of ${total.attacks} attacks are followed`);
  return total.results === fights.length;
}
