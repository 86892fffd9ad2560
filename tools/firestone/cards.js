// The classic cards' printed figures. They come from the table of test vectors and not from the
// engine's own card file, so a slip in that file shows as a difference.

import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string} id
 * @property {string | undefined} goldenId Only if the game has a golden card of its own.
 * @property {number} attack
 * @property {number} health
 * @property {number} tier
 * @property {number} cost
 * @property {string} tribe
 * @property {string[]} keywords
 * @property {boolean} legendary
 * @property {boolean} pool
 * @property {string} ability
 * @property {string} golden How the golden form differs.
 */

/** @typedef {'name' | 'id' | 'tier' | 'tribe' | 'attack' | 'health' | 'keywords' | 'cost' | 'legendary' | 'pool' | 'ability' | 'golden'} Column */

/** @param {string} path From this directory. */
export function readText(path) {
  return readFileSync(new URL(path, import.meta.url), 'utf8');
}

/** @type {Record<'id' | 'golden_id', string>[]} */
const goldenIds = parse(readText('golden-ids.csv'), { columns: true });

/** @type {Record<Column, string>[]} */
const rows = parse(readText('../../crates/tavern-engine/tests/vectors/classic-cards.csv'), {
  columns: true,
});

/** @type {Card[]} */
export const CARDS = rows.map((row) => ({
  ...row,
  goldenId: goldenIds.find(({ id }) => id === row.id)?.golden_id,
  attack: Number(row.attack),
  health: Number(row.health),
  tier: Number(row.tier),
  cost: Number(row.cost),
  keywords: row.keywords.split(';').filter(Boolean),
  legendary: row.legendary === 'yes',
  pool: row.pool === 'yes',
}));

/** @param {string} name */
export function cardNamed(name) {
  const card = CARDS.find((card) => card.name === name);
  if (!card) throw new Error(`unknown card "${name}"`);
  return card;
}

/**
 * @param {Card} card
 * @param {string} tribe
 */
export function isOfTribe(card, tribe) {
  return card.tribe === tribe || card.tribe === 'all';
}

/**
 * The table has no column for the one golden card that is not doubled.
 * @param {Card} card
 * @param {boolean} golden
 */
export function printedStats({ name, attack, health }, golden) {
  if (!golden) return { attack, health };
  return name === 'Salty Looter'
    ? { attack: 6, health: 6 }
    : { attack: 2 * attack, health: 2 * health };
}

/**
 * @param {Card} card
 * @param {boolean} golden
 */
export function printedKeywords(card, golden) {
  const isMega = golden && card.golden.includes('mega-windfury');
  return card.keywords.map((word) => (isMega && word === 'windfury' ? 'mega-windfury' : word));
}
