// Seeded chance, and random matchups.

import { EXTRAS, freshMinion } from './boards.js';
import { CARDS } from './cards.js';

/** @import { Board, Matchup, Minion } from './boards.js' */
/** @import { Card } from './cards.js' */

/**
 * Numbers from 0 up to 1: a Weyl sequence through MurmurHash3's finaliser.
 * @param {number} seed
 * @returns {() => number}
 */
export function seeded(seed) {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/**
 * Two boards of 2 to 7 minions that differ in size by at most one. Of the minions drawn, a tenth
 * are golden if they can be, half have up to +3/+3, and a fifth have a keyword or an attachment.
 * @param {(minion: Minion) => boolean} isAllowed
 * @param {number} seed
 * @returns {Matchup}
 */
export function randomMatchup(isAllowed, seed) {
  const random = seeded(seed);
  const below = (/** @type {number} */ count) => Math.floor(random() * count);

  /** @returns {Minion} */
  function randomMinion() {
    for (;;) {
      const card = /** @type {Card} */ (CARDS[below(CARDS.length)]);
      // Most cards have no ability, and boards of those say little.
      if (!card.ability && below(3) > 0) continue;
      const minion = freshMinion(card, below(10) === 0 && card.goldenId !== undefined);
      if (below(2) === 0) {
        minion.attack += below(4);
        minion.health += below(4);
      }
      const extra = EXTRAS[below(5 * EXTRAS.length)];
      if (extra) minion.extras.push(extra);
      if (isAllowed(minion)) return minion;
    }
  }

  const size = 2 + below(5);
  /** @returns {Board} */
  const board = () => ({
    level: 1 + below(6),
    minions: Array.from({ length: size + below(2) }, randomMinion),
  });
  return { label: `random ${seed}`, boards: [board(), board()], causes: new Map() };
}
