// What running any version of Firestone's simulator takes.

import { createRequire } from 'node:module';
import { seeded } from './random.js';

/** @typedef {Record<'battles' | 'win' | 'tie' | 'loss' | 'meanDamage', number>} Sample */
/** @typedef {Record<'won' | 'lost' | 'damageWon' | 'damageLost', number>} Counts */

/**
 * Loaded untyped: the packages' own types want whole cards, of which the simulator reads little.
 * @type {(name: string) => unknown}
 */
export const load = createRequire(import.meta.url);

/**
 * Runs Firestone with seeded chance and without its logging.
 * @param {number} battles
 * @param {() => Counts} run
 * @returns {Sample}
 */
export function sampleQuietly(battles, run) {
  const { console: loud } = globalThis;
  const { random } = Math;
  const mute = () => undefined;
  globalThis.console = { ...loud, log: mute, warn: mute, debug: mute, time: mute, timeEnd: mute };
  Math.random = seeded(1);
  try {
    const { won, lost, damageWon, damageLost } = run();
    return {
      battles,
      win: won / battles,
      // Version 1.1.29 leaves stalemates out of its own count of ties.
      tie: (battles - won - lost) / battles,
      loss: lost / battles,
      meanDamage: (damageWon - damageLost) / battles,
    };
  } finally {
    globalThis.console = loud;
    Math.random = random;
  }
}
