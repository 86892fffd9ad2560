// The control for the cards' boards: the same board, without what it is meant to test.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cardNamed } from './cards.js';
import { ourOdds } from './tavern.js';

/** @import { Matchup } from './boards.js' */
/** @import { Card } from './cards.js' */

/**
 * A card file that takes away the card's ability or, if it has none, its keywords.
 * @param {Card} card
 */
function blankCard({ name, tier, cost, attack, health, tribe, keywords, ability }) {
  const fields = { name, tier, cost, attack, health, keywords: ability ? keywords : [] };
  const entries = Object.entries(tribe ? { ...fields, tribe } : fields);
  return ['[[card]]', ...entries.map(([key, value]) => `${key} = ${JSON.stringify(value)}`)].join(
    '\n',
  );
}

/**
 * Our odds if the thing in the label did nothing, or undefined for a card that is only stats.
 * @param {Matchup} matchup Labelled with a card, a hero power or an attachment of its first board.
 */
export function controlOdds(matchup) {
  const [first, second] = matchup.boards;
  const { label } = matchup;
  if (first.heroPower === label || first.minions.some(({ extras }) => extras.includes(label))) {
    const minions = first.minions.map((minion) => ({
      ...minion,
      extras: minion.extras.filter((extra) => extra !== label),
    }));
    return ourOdds({ ...matchup, boards: [{ level: first.level, minions }, second] });
  }
  const card = cardNamed(label.replace(/^golden /, ''));
  if (!card.ability && card.keywords.length === 0) return undefined;
  const directory = mkdtempSync(join(tmpdir(), 'firestone-'));
  try {
    const file = join(directory, 'blank.toml');
    writeFileSync(file, blankCard(card));
    return ourOdds(matchup, ['--cards', file]);
  } finally {
    rmSync(directory, { recursive: true });
  }
}
