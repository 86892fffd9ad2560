// Firestone 1.1.755 with today's cards. It caches cards by id for the whole process, so the
// classic comparison must not be loaded beside it.

import { readFileSync } from 'node:fs';
import { load, sampleQuietly } from '../sample.js';

/** @import { Counts, Sample } from '../sample.js' */
/** @import { Input } from './lines.js' */

/** @typedef {(input: Input, battles: number) => Sample} LiveFirestone */
/** @typedef {{ initializeCardsDbFromCards(cards: unknown): void }} Service */
/** @typedef {{ inititialize(tribes?: number[], anomalies?: string[]): void }} Pools */
/** @typedef {{ CardsData: new (cards: Service, fill: boolean) => Pools }} PoolsModule */
/** @typedef {(input: object, cards: Service, pools: Pools) => Iterator<Counts, Counts>} Simulate */

/**
 * @param {string} path The cards, as tools/patch/firestone_cards.py prints them.
 * @returns {LiveFirestone}
 */
export function loadFirestone(path) {
  const data = /** @type {{ AllCardsService: new () => Service }} */ (
    load('reference-data-current')
  );
  const { CardsData } = /** @type {PoolsModule} */ (
    load('firestone-current/dist/cards/cards-data')
  );
  const { simulateBattle } = /** @type {{ simulateBattle: Simulate }} */ (
    load('firestone-current')
  );
  const cards = new data.AllCardsService();
  cards.initializeCardsDbFromCards(JSON.parse(readFileSync(path, 'utf8')));
  return (input, battles) => {
    const pools = new CardsData(cards, false);
    pools.inititialize(input.gameState.validTribes, input.gameState.anomalies);
    const options = {
      ...input.options,
      numberOfSimulations: battles,
      // This also lifts its time limit.
      hideMaxSimulationDurationWarning: true,
      intermediateResults: 0,
      includeOutcomeSamples: false,
      skipInfoLogs: true,
    };
    // It changes its input.
    const copy = { ...structuredClone(input), options };
    return sampleQuietly(battles, () => simulateBattle(copy, cards, pools).next().value);
  };
}
