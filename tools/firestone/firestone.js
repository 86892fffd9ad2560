// Two versions of Firestone's simulator, given the classic cards by hand. Its own way to load
// cards, `initializeCardsDb`, downloads them, and is never called.

import { murkEyeBonus } from './boards.js';
import { CARDS, printedKeywords, printedStats } from './cards.js';
import { knownTo2020, knownToCurrent } from './known.js';
import { load, sampleQuietly } from './sample.js';

/** @import { Board, Matchup, Minion } from './boards.js' */
/** @import { Counts, Sample } from './sample.js' */

/**
 * @typedef {object} Firestone
 * @property {string} version
 * @property {(minion: Minion) => boolean} knows Whether it has the card as the classic set does.
 * @property {string[]} heroPowers
 * @property {(matchup: Matchup, battles: number) => Sample} sample
 */

/** @typedef {{ allCards: object[], initializeCardsDbFromCards(cards: object[]): void }} Service */
/** @typedef {{ AllCardsService: new () => Service, CardIds: Record<string, string> }} ReferenceData */
/** @typedef {{ CardsData: new (cards: Service) => object }} Pools */
/**
 * @template Result
 * @typedef {{ simulateBattle(input: object, cards: Service, pools: object): Result }} Simulator
 */

/** @type {Record<string, string | undefined>} */
const ENCHANTMENTS = {
  microbots: 'BOT_312e',
  'golden microbots': 'TB_BaconUps_032e',
  plants: 'UNG_999t2e',
};

/** @type {Record<string, string | undefined>} */
const HERO_POWERS = {
  Nefarian: 'TB_BaconShop_HP_043',
  Deathwing: 'TB_BaconShop_HP_061',
  Illidan: 'TB_BaconShop_HP_069',
  "Al'Akir": 'TB_BaconShop_HP_086',
};

/**
 * The fields that either version reads of a card, for its plain and any golden form.
 * @param {(id: string) => string} rename
 */
function referenceCards(rename) {
  return CARDS.flatMap((card, number) => {
    const mechanics = card.keywords.map((word) => word.toUpperCase().replace(' ', '_'));
    if (card.ability.startsWith('death:')) mechanics.push('DEATHRATTLE');
    const race = card.tribe.toUpperCase() || undefined;
    const ids = card.goldenId ? [card.id, card.goldenId] : [card.id];
    return ids.map((id, golden) => ({
      id: rename(id),
      dbfId: 1 + 2 * number + golden,
      name: card.name,
      type: 'Minion',
      set: 'Battlegrounds',
      ...printedStats(card, golden === 1),
      techLevel: card.tier,
      cost: card.cost,
      rarity: card.legendary ? 'Legendary' : 'Common',
      race,
      races: race ? [race] : [],
      mechanics,
      premium: golden === 1,
      isBaconPool: card.pool && golden === 0,
    }));
  });
}

/**
 * Firestone's input. It adds auras to these stats itself, all but Old Murk-Eye's.
 * @param {Matchup} matchup
 * @param {number} battles
 * @param {(id: string) => string} rename
 */
function battleInput({ boards }, battles, rename) {
  let entityId = 0;
  const entity = (/** @type {Minion} */ minion) => {
    const { card, golden, extras } = minion;
    const keywords = [...printedKeywords(card, golden), ...extras];
    return {
      entityId: ++entityId,
      cardId: rename((golden ? card.goldenId : undefined) ?? card.id),
      attack: minion.attack + murkEyeBonus(minion, boards),
      health: minion.health,
      taunt: keywords.includes('taunt'),
      divineShield: keywords.includes('divine shield'),
      poisonous: keywords.includes('poisonous'),
      reborn: keywords.includes('reborn'),
      windfury: keywords.includes('windfury'),
      megaWindfury: keywords.includes('mega-windfury'),
      enchantments: extras
        .flatMap((extra) => ENCHANTMENTS[extra] ?? [])
        .map((id) => ({ cardId: rename(id), originEntityId: 0, timing: 0 })),
    };
  };
  const side = (/** @type {Board} */ { level, heroPower, minions }) => ({
    board: minions.map(entity),
    player: {
      cardId: 'TB_BaconShop_HERO_PH',
      tavernTier: level,
      hpLeft: 1000,
      heroPowerId: HERO_POWERS[heroPower ?? ''] ?? '',
      heroPowerUsed: true,
      heroPowers: [],
      questEntities: [],
    },
  });
  return {
    playerBoard: side(boards[0]),
    opponentBoard: side(boards[1]),
    gameState: { currentTurn: 1 },
    options: {
      numberOfSimulations: battles,
      maxAcceptableDuration: Number.MAX_SAFE_INTEGER,
      intermediateResults: 0,
      includeOutcomeSamples: false,
      skipInfoLogs: true,
    },
  };
}

/** @returns {Firestone} */
function firestone2020() {
  const { AllCardsService } = /** @type {ReferenceData} */ (load('reference-data-2020'));
  const { CardsData } = /** @type {Pools} */ (load('firestone-2020/dist/cards/cards-data'));
  const simulator = /** @type {Simulator<Counts>} */ (
    load('firestone-2020/dist/simulate-bgs-battle')
  );
  // It records every battle for replay, which is slow, and has no option not to.
  const { Spectator } = /** @type {{ Spectator: { prototype: Record<string, unknown> } }} */ (
    load('firestone-2020/dist/simulation/spectator/spectator')
  );
  for (const method of Object.getOwnPropertyNames(Spectator.prototype)) {
    if (/^(register|commit)/.test(method)) Spectator.prototype[method] = () => undefined;
  }
  const rename = (/** @type {string} */ id) => id;
  const [cards, pool] = [new AllCardsService(), new AllCardsService()];
  cards.allCards = referenceCards(rename);
  pool.allCards = referenceCards(rename).filter((card) => card.isBaconPool);
  const pools = new CardsData(pool);
  return {
    version: '1.1.29',
    knows: knownTo2020,
    heroPowers: Object.keys(HERO_POWERS),
    sample: (matchup, battles) =>
      sampleQuietly(battles, () =>
        simulator.simulateBattle(battleInput(matchup, battles, rename), cards, pools),
      ),
  };
}

/** @returns {Firestone} */
function firestoneCurrent() {
  const data = /** @type {ReferenceData} */ (load('reference-data-current'));
  const { CardsData } = /** @type {Pools} */ (load('firestone-current/dist/cards/cards-data'));
  const simulator = /** @type {Simulator<Iterator<Counts, Counts>>} */ (load('firestone-current'));
  const ids = new Set(Object.values(data.CardIds));
  const rename = (/** @type {string} */ id) => (ids.has(`BG_${id}`) ? `BG_${id}` : id);
  const cards = new data.AllCardsService();
  // It still summons a few tokens by their old ids.
  cards.initializeCardsDbFromCards([...referenceCards((id) => id), ...referenceCards(rename)]);
  const pools = new CardsData(cards);
  return {
    version: '1.1.755',
    knows: knownToCurrent,
    heroPowers: [],
    // With no intermediate results, the generator's first value is its last.
    sample: (matchup, battles) =>
      sampleQuietly(
        battles,
        () =>
          simulator.simulateBattle(battleInput(matchup, battles, rename), cards, pools).next()
            .value,
      ),
  };
}

export const FIRESTONES = [firestone2020(), firestoneCurrent()];

/**
 * Whether this version has every card and hero power of the matchup.
 * @param {Firestone} firestone
 * @param {Matchup} matchup
 */
export function canPlay(firestone, { boards }) {
  return boards.every(
    ({ heroPower, minions }) =>
      minions.every(firestone.knows) && (!heroPower || firestone.heroPowers.includes(heroPower)),
  );
}
