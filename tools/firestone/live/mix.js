// New boards, mixed from the parts of known ones, for a comparison that nobody has tuned to.

import { seeded } from '../random.js';

/** @import { LiveFirestone } from './firestone.js' */
/** @import { Input, Line, Side } from './lines.js' */

const TRIAL_BATTLES = 40;
const BATTLES = 2000;

/**
 * Prints lines that `agree` reads. Each side is a known one, with its hero, in which two minions
 * are replaced and the order is shuffled. The weaker side then grows until the odds are open.
 * @param {Line[]} known
 * @param {LiveFirestone} firestone
 * @param {number} boards
 * @param {number} seed
 */
export function printMixedBoards(known, firestone, boards, seed) {
  const random = seeded(seed);
  /** @type {<T>(items: T[]) => T} */
  const pick = (items) => {
    const item = items[Math.floor(random() * items.length)];
    if (item === undefined) throw new Error('there is nothing to mix');
    return structuredClone(item);
  };
  const sides = known.flatMap(({ input }) => [input.playerBoard, input.opponentBoard]);
  const minions = sides.flatMap((side) => side.board);

  /** @param {number} offset Keeps the two sides' entity ids apart. */
  const mixedSide = (offset) => {
    const side = pick(sides);
    for (const place of [random(), random()].map((at) => Math.floor(at * side.board.length))) {
      const entityId = side.board[place]?.entityId;
      if (entityId) side.board[place] = { ...pick(minions), entityId };
    }
    const keyed = side.board.map((minion) => ({ minion, key: random() }));
    side.board = keyed.toSorted((a, b) => a.key - b.key).map(({ minion }) => minion);
    return offsetIds(side, offset);
  };

  for (let number = 1; number <= boards; ) {
    const { gameState } = pick(known).input;
    const input = { playerBoard: mixedSide(0), opponentBoard: mixedSide(1000), gameState };
    if (!balance(input, firestone)) continue;
    const { meanDamage, ...sample } = firestone(input, BATTLES);
    const name = `mixed-${seed}-${number++}`;
    console.log(JSON.stringify({ name, input, ...sample, mean_damage: meanDamage }));
  }
}

/**
 * @param {Side} side
 * @param {number} offset
 */
function offsetIds(side, offset) {
  const onBoard = side.board.map(({ entityId }) => entityId);
  /** @type {(key: string, value: unknown) => unknown} */
  const move = (key, value) => {
    if (typeof value !== 'number') return value;
    const isId = /entityId$/i.test(key) || (key === 'info' && onBoard.includes(value));
    return isId ? value + offset : value;
  };
  /** @type {unknown} */
  const moved = JSON.parse(JSON.stringify(side), move);
  return /** @type {Side} */ (moved);
}

/**
 * @param {Input} input
 * @param {LiveFirestone} firestone
 * @returns {boolean} Whether the odds came to be open.
 */
function balance(input, firestone) {
  for (let round = 0; round < 12; round++) {
    const { win, loss } = firestone(input, TRIAL_BATTLES);
    if (Math.max(win, loss) < 0.9) return true;
    for (const minion of (win > loss ? input.opponentBoard : input.playerBoard).board) {
      const extra = Math.ceil(minion.health / 5);
      minion.attack += Math.ceil(minion.attack / 5);
      minion.health += extra;
      minion.maxHealth += extra;
    }
  }
  return false;
}
