// Measures battles a second, and prints tables.

import { quantile } from './statistics.js';

/**
 * Sizes a run to take about `seconds`, which also warms it up.
 * @param {(battles: number) => unknown} run
 * @param {number} seconds
 * @param {() => number} clock
 * @returns {() => number} Times one such run, in battles a second.
 */
function meter(run, seconds, clock) {
  let battles = 100;
  const rate = () => {
    const start = clock();
    run(battles);
    return (1000 * battles) / (clock() - start);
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
 * The median rate of each simulator, timed in alternation.
 * @param {((battles: number) => unknown)[]} runs
 * @param {number} rounds
 * @param {number} seconds For each run.
 * @param {() => number} [clock] In milliseconds.
 */
export function medianRates(runs, rounds, seconds, clock = () => performance.now()) {
  const meters = runs.map((run) => meter(run, seconds, clock));
  const rates = Array.from({ length: rounds }, () => meters.map((rate) => rate()));
  return runs.map((_, column) =>
    quantile(
      rates.map((round) => round[column] ?? NaN),
      0.5,
    ),
  );
}

/**
 * Prints a row of a Markdown table.
 * @param {string[]} cells
 */
export function printRow(cells) {
  console.log(`| ${cells.join(' | ')} |`);
}

/** @param {number} value */
export function whole(value) {
  return Math.round(value).toLocaleString('en-US');
}
