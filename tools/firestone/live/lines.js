// Files of battles in Firestone's format, one a line.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseLines } from '../tavern.js';

/** @typedef {Record<'entityId' | 'attack' | 'health' | 'maxHealth', number>} Minion */
/** @typedef {{ board: Minion[] }} Side */
/** @typedef {{ validTribes?: number[], anomalies?: string[] }} GameState */
/** @typedef {{ playerBoard: Side, opponentBoard: Side, gameState: GameState, options?: object }} Input */
/** @typedef {Record<'win' | 'tie' | 'loss' | 'mean_damage', number>} Figures */
/** @typedef {Figures & { name: string, input: Input }} Line */

/** @param {string} name */
export function vectors(name) {
  const folder = new URL('../../../crates/tavern-live/tests/vectors/', import.meta.url);
  return fileURLToPath(new URL(name, folder));
}

/** @param {string} path */
export function readLines(path) {
  return /** @type {Line[]} */ (parseLines(readFileSync(path, 'utf8')));
}
