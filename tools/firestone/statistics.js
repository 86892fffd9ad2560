// The test of whether Firestone's battles could have come from our odds.

/** @import { Sample } from './sample.js' */
/** @import { Odds } from './tavern.js' */

/** The most often that two simulators with the same rules are said to differ on a board. */
const FALSE_ALARMS = 0.001;

/** What is compared, each as a function of a battle's signed damage. */
const FIGURES = {
  win: (/** @type {number} */ damage) => Number(damage > 0),
  tie: (/** @type {number} */ damage) => Number(damage === 0),
  loss: (/** @type {number} */ damage) => Number(damage < 0),
  meanDamage: (/** @type {number} */ damage) => damage,
};

/**
 * @param {Odds} odds
 * @param {(damage: number) => number} figure
 */
export function mean(odds, figure) {
  return odds.damage.reduce(
    (sum, { amount, probability }) => sum + figure(amount) * probability,
    0,
  );
}

/**
 * Whether each of Firestone's four figures lies within Bernstein's bound of ours. Unlike a normal
 * approximation, that bound holds for rare outcomes too.
 * @param {Odds} ours
 * @param {Sample} theirs
 */
export function agrees(ours, theirs) {
  const names = /** @type {(keyof typeof FIGURES)[]} */ (Object.keys(FIGURES));
  const surprise = Math.log((2 * names.length) / FALSE_ALARMS);
  const isExact = ours.method === 'exact';
  const noise = 1 / theirs.battles + (isExact ? 0 : 1 / Number(ours.battles));
  return names.every((name) => {
    const figure = FIGURES[name];
    const centre = mean(ours, figure);
    const variance = mean(ours, (damage) => (figure(damage) - centre) ** 2);
    // A sample may have missed a rare outcome, so it is allowed a reach of at least 1.
    const reaches = ours.damage.map(({ amount }) => Math.abs(figure(amount) - centre));
    const skew = (Math.max(isExact ? 0 : 1, ...reaches) * surprise * noise) / 3;
    const bound = skew + Math.sqrt(skew ** 2 + 2 * variance * surprise * noise);
    return Math.abs(theirs[name] - centre) <= bound + 1e-9;
  });
}

/**
 * @param {number[]} values
 * @param {number} share 0.5 for the median.
 */
export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))] ?? NaN;
}
