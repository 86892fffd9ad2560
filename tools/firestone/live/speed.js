// Battles a second on one thread, for `tavern` and Firestone in alternation.

import { medianRates, printRow, whole } from '../rates.js';
import { tavernOdds } from '../tavern.js';

/** @import { LiveFirestone } from './firestone.js' */
/** @import { Line } from './lines.js' */

/**
 * Prints a Markdown table of medians. The figure for `tavern` includes starting its process.
 * @param {Line[]} lines
 * @param {LiveFirestone} firestone
 * @param {number} rounds
 * @param {number} seconds For each run.
 */
export function compareSpeed(lines, firestone, rounds, seconds) {
  // Firestone is compiled as it runs, which the first board would otherwise pay for.
  for (const { input } of lines) firestone(input, 200);
  printRow(['board', 'tavern', 'Firestone 1.1.755', 'ratio']);
  printRow(['---', '---', '---', '---']);
  let logSum = 0;
  for (const { name, input } of lines) {
    const [ours = NaN, theirs = NaN] = medianRates(
      [
        (battles) => tavernOdds(JSON.stringify(input), ['--battles', `${battles}`]),
        (battles) => firestone(input, battles),
      ],
      rounds,
      seconds,
    );
    printRow([name, whole(ours), whole(theirs), whole(ours / theirs)]);
    logSum += Math.log(ours / theirs);
  }
  printRow(['geometric mean', '', '', whole(Math.exp(logSum / lines.length))]);
}
