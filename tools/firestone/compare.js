// The comparisons of odds.

import { parseMatchups, writeMatchup } from './boards.js';
import { readText } from './cards.js';
import { controlOdds } from './control.js';
import { canPlay } from './firestone.js';
import { randomMatchup } from './random.js';
import { agrees, mean, quantile } from './statistics.js';
import { ourOdds } from './tavern.js';

/** @import { Firestone } from './firestone.js' */
/** @import { Sample } from './sample.js' */
/** @import { Odds } from './tavern.js' */

/** @param {number} share */
const percent = (share) => (100 * share).toFixed(1);

/**
 * @param {Odds} ours
 * @param {Sample} theirs
 */
function figures(ours, theirs) {
  const both = [{ ...ours, meanDamage: mean(ours, (damage) => damage) }, theirs].map(
    ({ win, tie, loss, meanDamage }) =>
      `${[win, tie, loss].map(percent).join('/')}, damage ${meanDamage.toFixed(2)}`,
  );
  return `ours ${both.join('; theirs ')}`;
}

/**
 * One board for each card. It fails unless the boards that differ are just those with a recorded
 * cause, and every board that agrees would differ without its card's ability.
 * @param {Firestone} firestone
 * @param {number} battles
 */
export function compareCards(firestone, battles) {
  const matchups = parseMatchups(readText('card-boards.txt')).filter((m) => canPlay(firestone, m));
  const counts = { agree: 0, controlled: 0, differ: 0, faults: 0 };
  for (const matchup of matchups) {
    const [ours, theirs] = [ourOdds(matchup), firestone.sample(matchup, battles)];
    const cause = matchup.causes.get(firestone.version);
    let fault;
    if (agrees(ours, theirs)) {
      const control = controlOdds(matchup);
      counts.agree += 1;
      counts.controlled += Number(control !== undefined);
      if (cause) fault = `agrees, in spite of: ${cause}`;
      else if (control && agrees(control, theirs)) fault = 'agrees even without its ability';
    } else {
      counts.differ += 1;
      console.log(`${matchup.label}: ${figures(ours, theirs)}${cause ? `\n    ${cause}` : ''}`);
      if (!cause) fault = 'differs, and no cause is recorded';
    }
    if (fault) console.log(`FAULT: ${matchup.label} ${fault}`);
    counts.faults += Number(fault !== undefined);
  }
  console.log(
    `Firestone ${firestone.version}, ${matchups.length} boards: ${counts.agree} agree ` +
      `(${counts.controlled} with a control), ${counts.differ} differ, ${counts.faults} faults\n`,
  );
  return counts.faults === 0;
}

/**
 * The rate of agreement on random boards of the cards that this version has.
 * @param {Firestone} firestone
 * @param {number} battles
 * @param {number} boards
 * @param {boolean} verbose Whether to print each board that differs.
 */
export function compareRandom(firestone, battles, boards, verbose) {
  const results = Array.from({ length: boards }, (_, seed) => {
    const matchup = randomMatchup(firestone.knows, seed);
    const [ours, theirs] = [ourOdds(matchup), firestone.sample(matchup, battles)];
    const agree = agrees(ours, theirs);
    if (verbose && !agree) console.log(`# ${figures(ours, theirs)}\n${writeMatchup(matchup)}====`);
    const gaps = [ours.win - theirs.win, ours.tie - theirs.tie, ours.loss - theirs.loss];
    const isOpen = Math.max(ours.win, ours.tie, ours.loss) < 0.95;
    return { agree, isOpen, gap: Math.max(...gaps.map(Math.abs)) };
  });
  const groups = { all: results, 'no result above 95%': results.filter(({ isOpen }) => isOpen) };
  for (const [name, group] of Object.entries(groups)) {
    const agreed = group.filter(({ agree }) => agree).length;
    const gaps = group.map(({ gap }) => gap);
    console.log(
      `# Firestone ${firestone.version}, ${name}: ${agreed} of ${group.length} agree ` +
        `(${percent(agreed / group.length)}%); widest gap in points, median ` +
        `${percent(quantile(gaps, 0.5))}, 95th percentile ${percent(quantile(gaps, 0.95))}`,
    );
  }
}

/**
 * The matchups of a file.
 * @param {Firestone} firestone
 * @param {number} battles
 * @param {string} text
 */
export function compareText(firestone, battles, text) {
  for (const [number, matchup] of parseMatchups(text).entries()) {
    let result = 'has a card or hero power that this version lacks';
    if (canPlay(firestone, matchup)) {
      const [ours, theirs] = [ourOdds(matchup), firestone.sample(matchup, battles)];
      result = `${agrees(ours, theirs) ? 'agrees' : 'differs'}: ${figures(ours, theirs)}`;
    }
    console.log(`Firestone ${firestone.version}, ${matchup.label || number + 1} ${result}`);
  }
}
