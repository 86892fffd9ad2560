// How many boards of a file have the odds that Firestone gives them.

import { basename } from 'node:path';
import { tavernOdds } from '../tavern.js';
import { readLines } from './lines.js';

/** @import { LiveFirestone } from './firestone.js' */
/** @import { Figures } from './lines.js' */

/**
 * Within 5 points on each outcome, and 1 on the mean damage.
 * @param {Figures} ours
 * @param {Figures} theirs
 */
function agrees(ours, theirs) {
  const gap = (/** @type {keyof Figures} */ key) => Math.abs(ours[key] - theirs[key]);
  return Math.max(gap('win'), gap('tie'), gap('loss')) <= 0.05 && gap('mean_damage') <= 1;
}

/** @param {Figures} figures */
function show({ win, tie, loss, mean_damage }) {
  const shares = [win, tie, loss].map((share) => (100 * share).toFixed(1));
  return `${shares.join(' / ')}, damage ${mean_damage.toFixed(2)}`;
}

/**
 * Prints each miss, and the rate of agreement with the figures that the file holds.
 * @param {string} path
 * @param {number} battles
 * @param {LiveFirestone} [firestone] To tell a miss from the noise in the file's figures.
 */
export function compareOdds(path, battles, firestone) {
  const lines = readLines(path);
  const text = lines.map((line) => JSON.stringify(line.input)).join('\n');
  const results = tavernOdds(text, ['--lenient', '--battles', `${battles}`]);
  let [agreed, unfinished] = [0, 0];
  for (const [number, line] of lines.entries()) {
    const ours = results[number];
    if (!ours) throw new Error(`tavern gave no odds for ${line.name}`);
    if (ours.unfinished > 0) unfinished += 1;
    if (ours.unsupported?.length) {
      console.log(`${line.name}: unsupported ${ours.unsupported.join(', ')}`);
    } else if (agrees(ours, line)) {
      agreed += 1;
    } else {
      console.log(`${line.name}: ours ${show(ours)}; Firestone's ${show(line)}`);
      if (!firestone) continue;
      const sample = firestone(line.input, battles);
      const again = { ...sample, mean_damage: sample.meanDamage };
      console.log(`  run again: ${show(again)}${agrees(ours, again) ? ', which agrees' : ''}`);
    }
  }
  const rate = ((100 * agreed) / lines.length).toFixed(1);
  console.log(`${basename(path)}: ${agreed} of ${lines.length} agree (${rate}%)`);
  console.log(`${unfinished} have an unfinished battle\n`);
}
