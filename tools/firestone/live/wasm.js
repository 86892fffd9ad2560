// The npm package against Firestone in this one process, through the call that a tracker makes.

import { medianRates, printRow, whole } from '../rates.js';
import { load } from '../sample.js';

/** @import { Counts } from '../sample.js' */
/** @import { LiveFirestone } from './firestone.js' */
/** @import { Line } from './lines.js' */

/** @typedef {Counts & { tied: number }} Result */
/** @typedef {{ simulateBattle(input: object): Iterator<Result, Result> }} Package */

/** The size of a tracker's run. Ours reads its input and yields its results anew for each. */
const BATTLES_A_CALL = 8000;

/** In milliseconds, with that of the threads that compile and collect garbage. */
function cpuTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Prints a Markdown table of medians, in battles a second of CPU time.
 * @param {Line[]} lines
 * @param {LiveFirestone} firestone
 * @param {number} rounds
 * @param {number} seconds For each run.
 */
export function comparePackage(lines, firestone, rounds, seconds) {
  const engine = /** @type {Package} */ (load('../../bindings/js/src/node/tracker.js'));
  let seed = 0;

  /** @type {(input: Line['input'], battles: number) => void} */
  const simulate = (input, battles) => {
    for (let left = battles; left > 0; left -= BATTLES_A_CALL) {
      const numberOfSimulations = Math.min(left, BATTLES_A_CALL);
      const options = { ...input.options, numberOfSimulations, seed: seed++ };
      const steps = engine.simulateBattle({ ...input, options });
      let step = steps.next();
      while (!step.done) step = steps.next();
      const played = step.value.won + step.value.tied + step.value.lost;
      if (played !== numberOfSimulations) throw new Error(`a run stopped at ${played} battles`);
    }
  };

  // Both are compiled as they run, which the first board would otherwise pay for.
  for (const { input } of lines) {
    simulate(input, BATTLES_A_CALL);
    firestone(input, 200);
  }
  printRow(['board', 'tavern-engine', 'Firestone 1.1.755', 'ratio']);
  printRow(['---', '---', '---', '---']);
  let logs = 0;
  for (const { name, input } of lines) {
    const [ours = NaN, theirs = NaN] = medianRates(
      [
        (battles) => {
          simulate(input, battles);
        },
        (battles) => firestone(input, battles),
      ],
      rounds,
      seconds,
      cpuTime,
    );
    logs += Math.log(ours / theirs);
    printRow([name, whole(ours), whole(theirs), whole(ours / theirs)]);
  }
  printRow(['geometric mean', '', '', whole(Math.exp(logs / lines.length))]);
}
