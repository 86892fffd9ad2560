// Battles a second on one thread, for `tavern` and Firestone in alternation.

import { readdirSync } from 'node:fs';
import { parseMatchups } from './boards.js';
import { readText } from './cards.js';
import { canPlay } from './firestone.js';
import { medianRates, printRow, whole } from './rates.js';
import { tavernOdds } from './tavern.js';

/** @import { Firestone } from './firestone.js' */

const MATCHUPS = '../../matchups/';

/**
 * Prints a Markdown table of medians. The figure for `tavern` includes starting its process.
 * @param {Firestone[]} firestones
 * @param {number} rounds
 * @param {number} seconds For each run.
 */
export function compareSpeed(firestones, rounds, seconds) {
  const head = [
    'board',
    'tavern',
    ...firestones.flatMap((f) => [`Firestone ${f.version}`, 'ratio']),
  ];
  printRow(head);
  printRow(head.map(() => '---'));
  for (const file of readdirSync(new URL(MATCHUPS, import.meta.url)).toSorted()) {
    if (!file.endsWith('.txt')) continue;
    const text = readText(MATCHUPS + file);
    const [matchup, ...others] = parseMatchups(text);
    if (!matchup || others.length > 0) throw new Error(`expected one matchup in ${file}`);
    const medians = medianRates(
      [
        (battles) => tavernOdds(text, ['--battles', `${battles}`]),
        ...firestones.map((f) => (/** @type {number} */ battles) => f.sample(matchup, battles)),
      ],
      rounds,
      seconds,
    );
    const median = (/** @type {number} */ column) => medians[column] ?? NaN;
    const theirs = firestones.flatMap((firestone, number) => [
      whole(median(number + 1)) + (canPlay(firestone, matchup) ? '' : ' †'),
      whole(median(0) / median(number + 1)),
    ]);
    printRow([file.replace(/\.txt$/, ''), whole(median(0)), ...theirs]);
  }
  console.log('\n† That version lacks a card of the board, or plays it by later rules.');
}
