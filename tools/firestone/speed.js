// Battles a second on one thread, for `tavern` and Firestone in alternation.

import { readdirSync } from 'node:fs';
import { parseMatchups } from './boards.js';
import { readText } from './cards.js';
import { canPlay } from './firestone.js';
import { quantile } from './statistics.js';
import { tavernOdds } from './tavern.js';

/** @import { Firestone } from './firestone.js' */

const MATCHUPS = '../../matchups/';

/**
 * Sizes a run to take about `seconds`, which also warms it up.
 * @param {(battles: number) => unknown} run
 * @param {number} seconds
 * @returns {() => number} Times one such run, in battles a second.
 */
function meter(run, seconds) {
  let battles = 100;
  const rate = () => {
    const start = performance.now();
    run(battles);
    return (1000 * battles) / (performance.now() - start);
  };
  let last = rate();
  while (battles / last < seconds / 2) {
    battles *= 2;
    last = rate();
  }
  battles = Math.ceil(last * seconds);
  return rate;
}

/**
 * Prints a Markdown table of medians. The figure for `tavern` includes starting its process.
 * @param {Firestone[]} firestones
 * @param {number} rounds
 * @param {number} seconds For each run.
 */
export function compareSpeed(firestones, rounds, seconds) {
  const row = (/** @type {string[]} */ cells) => {
    console.log(`| ${cells.join(' | ')} |`);
  };
  const whole = (/** @type {number} */ value) => Math.round(value).toLocaleString('en-US');
  const head = [
    'board',
    'tavern',
    ...firestones.flatMap((f) => [`Firestone ${f.version}`, 'ratio']),
  ];
  row(head);
  row(head.map(() => '---'));
  for (const file of readdirSync(new URL(MATCHUPS, import.meta.url)).toSorted()) {
    if (!file.endsWith('.txt')) continue;
    const text = readText(MATCHUPS + file);
    const [matchup, ...others] = parseMatchups(text);
    if (!matchup || others.length > 0) throw new Error(`expected one matchup in ${file}`);
    const meters = [
      meter((battles) => tavernOdds(text, ['--battles', `${battles}`]), seconds),
      ...firestones.map((firestone) =>
        meter((battles) => firestone.sample(matchup, battles), seconds),
      ),
    ];
    const rates = Array.from({ length: rounds }, () => meters.map((rate) => rate()));
    const median = (/** @type {number} */ column) =>
      quantile(
        rates.map((round) => round[column] ?? NaN),
        0.5,
      );
    const theirs = firestones.flatMap((firestone, number) => [
      whole(median(number + 1)) + (canPlay(firestone, matchup) ? '' : ' †'),
      whole(median(0) / median(number + 1)),
    ]);
    row([file.replace(/\.txt$/, ''), whole(median(0)), ...theirs]);
  }
  console.log('\n† That version lacks a card of the board, or plays it by later rules.');
}
