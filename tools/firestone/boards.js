// Matchups as data, and the strict part of the board notation that the harness reads and writes.

import { CARDS, isOfTribe, printedStats } from './cards.js';

/** @import { Card } from './cards.js' */

/**
 * @typedef {object} Minion
 * @property {Card} card
 * @property {boolean} golden
 * @property {number} attack Without auras.
 * @property {number} health Without auras.
 * @property {string[]} extras Added keywords and attachments.
 */

/** @typedef {{ level: number, heroPower?: string, minions: Minion[] }} Board */

/**
 * @typedef {object} Matchup
 * @property {string} label
 * @property {[Board, Board]} boards
 * @property {Map<string, string>} causes By Firestone version, why it is known to differ.
 */

export const EXTRAS = [
  ...['taunt', 'divine shield', 'poisonous', 'windfury', 'reborn'],
  ...['microbots', 'golden microbots', 'plants'],
];

/** @type {Record<string, [tribe: string, attack: number, health: number] | undefined>} */
const TRIBE_AURAS = {
  'Murloc Warleader': ['murloc', 2, 0],
  'Southsea Captain': ['pirate', 1, 1],
  Siegebreaker: ['demon', 1, 0],
  "Mal'Ganis": ['demon', 2, 2],
};

/**
 * @param {Card} card
 * @param {boolean} golden
 * @returns {Minion}
 */
export function freshMinion(card, golden) {
  return { card, golden, ...printedStats(card, golden), extras: [] };
}

/**
 * The attack that Old Murk-Eye gives itself, or 0 for any other card.
 * @param {Minion} minion
 * @param {Board[]} boards
 */
export function murkEyeBonus(minion, boards) {
  if (minion.card.name !== 'Old Murk-Eye') return 0;
  const murlocs = boards.flatMap((b) => b.minions).filter((m) => isOfTribe(m.card, 'murloc'));
  return (murlocs.length - 1) * (minion.golden ? 2 : 1);
}

/**
 * Turns written stats into stats without auras.
 * @param {Minion} minion
 * @param {Board[]} boards
 */
function removeAuras(minion, boards) {
  const friends = boards.find((board) => board.minions.includes(minion))?.minions ?? [];
  minion.attack -= murkEyeBonus(minion, boards);
  minion.attack -= 2 * boards.filter((board) => board.heroPower === 'Deathwing').length;
  for (const [position, source] of friends.entries()) {
    const factor = source.golden ? 2 : 1;
    const aura = TRIBE_AURAS[source.card.name];
    const isNeighbour = Math.abs(position - friends.indexOf(minion)) === 1;
    if (aura && source !== minion && isOfTribe(minion.card, aura[0])) {
      minion.attack -= aura[1] * factor;
      minion.health -= aura[2] * factor;
    } else if (source.card.name === 'Dire Wolf Alpha' && isNeighbour) {
      minion.attack -= factor;
    }
  }
}

/**
 * @param {string} text What follows the bullet and any written stats.
 * @returns {Minion}
 */
function parseMinion(text) {
  const rest = text.replace(/^golden /, '');
  const card = CARDS.find(({ name }) => `${rest},`.startsWith(`${name},`));
  if (!card) throw new Error(`expected a card's exact name, found "${rest}"`);
  const minion = freshMinion(card, rest !== text);
  for (const buff of rest.slice(card.name.length).split(', ').slice(1)) {
    const stats = /^([+-]\d+)\/([+-]\d+)$/.exec(buff);
    if (stats) {
      minion.attack += Number(stats[1]);
      minion.health += Number(stats[2]);
    } else if (EXTRAS.includes(buff)) {
      minion.extras.push(buff);
    } else {
      throw new Error(`expected "+A/+H" or one of ${EXTRAS.join(', ')}; found "${buff}"`);
    }
  }
  return minion;
}

/**
 * @param {string} text
 * @returns {Matchup}
 */
function parseMatchup(text) {
  /** @type {[Board, Board]} */
  const boards = [
    { level: 0, minions: [] },
    { level: 0, minions: [] },
  ];
  /** @type {Matchup} */
  const matchup = { label: '', boards, causes: new Map() };
  const written = [];
  let board = boards[0];
  for (const line of text.split('\n').map((line) => line.trim())) {
    const [word = '', ...words] = line.split(' ');
    const rest = words.join(' ');
    const [, version, cause] = /^# ([\d.]+) differs: (.+)/.exec(line) ?? [];
    if (version && cause) matchup.causes.set(version, cause);
    else if (word === 'Info:') matchup.label = rest;
    else if (line === 'vs') board = boards[1];
    else if (word === 'level') board.level = Number(rest);
    else if (word === 'hp') board.heroPower = rest;
    else if (word === '*') {
      const [stats = '', attack, health] = /^(\d+)\/(\d+) /.exec(rest) ?? [];
      const minion = parseMinion(rest.slice(stats.length));
      if (stats) {
        const fresh = freshMinion(minion.card, minion.golden);
        minion.attack += Number(attack) - fresh.attack;
        minion.health += Number(health) - fresh.health;
        written.push(minion);
      }
      board.minions.push(minion);
    } else if (!['', '#', 'board', 'health'].includes(word)) {
      throw new Error(`expected a line that the harness reads, found "${line}"`);
    }
  }
  if (board !== boards[1]) throw new Error(`expected "vs" in this matchup:\n${text}`);
  for (const minion of written) removeAuras(minion, boards);
  return matchup;
}

/** @param {string} text Matchups that each state both boards. */
export function parseMatchups(text) {
  const sections = text.split(/^={3,}\s*$/m).filter((section) => section.trim());
  return sections.map(parseMatchup);
}

/** @param {Minion} minion */
function writeMinion({ card, golden, attack, health, extras }) {
  const fresh = freshMinion(card, golden);
  const changes = [attack - fresh.attack, health - fresh.health];
  const buff = changes.map((change) => `${change < 0 ? '' : '+'}${change}`).join('/');
  const buffs = changes.some(Boolean) ? [buff, ...extras] : extras;
  return [`* ${golden ? 'golden ' : ''}${card.name}`, ...buffs].join(', ');
}

/** @param {Matchup} matchup */
export function writeMatchup({ label, boards }) {
  const sides = boards.flatMap(({ level, heroPower, minions }, side) => [
    side === 0 ? 'board' : 'vs',
    ...(level ? [`level ${level}`] : []),
    ...(heroPower ? [`hp ${heroPower}`] : []),
    ...minions.map(writeMinion),
  ]);
  return [`Info: ${label}`, ...sides, ''].join('\n');
}
