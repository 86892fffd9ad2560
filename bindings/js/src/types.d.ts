/**
 * Odds, best orders and replays of auto-battler combat. Every function is synchronous, and throws
 * a {@link TavernError} for bad input. Nothing needs setting up or freeing.
 * @module
 */

/** Board notation, the engine's JSON or Firestone's JSON. JSON may be text or an object. */
export type Matchup = string | MatchupData | BattleInput;

export type Side = "first" | "second";
export type Verdict = "win" | "tie" | "loss";
export type Objective = "win" | "survive" | "damage";
export type Interval = [low: number, high: number];

/** The odds of the first board: exact if that is cheap, and otherwise from 10,000 battles. */
export function odds(matchup: Matchup, options?: OddsOptions): Odds;

/** The best order for the first board. */
export function bestOrder(matchup: Matchup, options?: OrderOptions): BestOrder;

/** One battle, event by event. */
export function replay(matchup: Matchup, options?: ReplayOptions): Replay;

/** One battle as a web page that loads nothing else, with the odds at each step. */
export function replayPage(matchup: Matchup, options?: ReplayOptions): string;

/** Checks a matchup, and writes it both as notation and as data. */
export function convert(matchup: Matchup, options?: ReadOptions): Conversion;

/** What a card set holds. */
export function listCards(options?: SetOptions): CardList;

/**
 * Firestone's function of this name. It yields the running result and returns the final one.
 * @param cards Ignored, since the cards are built in.
 * @param cardsData Ignored.
 */
export function simulateBattle(
  input: BattleInput,
  cards?: unknown,
  cardsData?: unknown,
): Generator<SimulationResult, SimulationResult, void>;

/** Input that cannot be used. The next call is not affected. */
export class TavernError extends Error {
  private constructor();
  /** What is wrong. The message is this with its place and hint. */
  readonly problem: string;
  /** How to mend it. */
  readonly hint?: string;
  /** The line in a text, from 1. */
  readonly line?: number;
  /** The column in characters, from 1. */
  readonly column?: number;
  /** The option or the key at fault, such as `playerBoard.board[2].health`. */
  readonly key?: string;
  /** The index in the option `cards` of the file at fault. */
  readonly file?: number;
  /** The ids that the set does not know or does not model. */
  readonly unsupported?: string[];
  /** Why there is no replay with the outcome asked for. `impossible` is proven. */
  readonly missing?: "impossible" | "not_found";
}

export interface SetOptions {
  /** `battlegrounds`, `2026-10`, `live`, `described` or `reference`. It overrides the matchup's. */
  rules?: string;
  /** The texts of TOML card files, which add or replace cards in turn. */
  cards?: readonly string[];
  /** False keeps the set's rules, with only the cards of `cards`. */
  builtInCards?: boolean;
}

export interface ReadOptions extends SetOptions {
  /** Plays what a live set does not know or model as a blank, and lists it under `unsupported`. */
  lenient?: boolean;
}

export interface OddsOptions extends ReadOptions {
  /** A whole number from 0, which is the default. */
  seed?: number;
  /** Samples exactly this many battles, and never solves. */
  battles?: number;
  /** Samples until each 95% interval reaches at most this far each way. */
  precision?: number;
  /** Solves exactly, and past the budget gives proven bounds. */
  exact?: boolean;
  /** The budget of `exact`. The default of 2,000,000 takes up to 1 GiB. */
  maxStates?: number;
}

export interface OrderOptions extends OddsOptions {
  /** What to make as large as it can be. The default is `win`. */
  objective?: Objective;
}

export interface ReplayOptions extends ReadOptions {
  seed?: number;
  /** Which battle of the seed's run, from 0, which is the default. */
  battle?: number;
  /** In place of `battle`: finds a battle that ends so, however rare. */
  outcome?: Verdict;
}

/** What every result repeats of its matchup. */
export interface Labelled {
  label?: string;
  /** The ids that were played as blanks. It is there only with `lenient`. */
  unsupported?: string[];
}

/** The keys of `tavern odds --json`. Chances are from 0 to 1. */
export interface Odds extends Labelled {
  version: 1;
  method: "exact" | "sampled" | "bounded";
  battles: number | null;
  seed: number | null;
  win: number;
  tie: number;
  loss: number;
  /** The share of battles that hit a limit, or that the solver left unresolved. */
  unfinished: number;
  win_interval: Interval;
  tie_interval: Interval;
  loss_interval: Interval;
  /** From the most damage taken, which is negative, to the most dealt. */
  damage: { amount: number; probability: number }[];
  mean_damage: number;
  mean_damage_dealt: number | null;
  mean_damage_taken: number | null;
  /** Null unless the second hero's health is given. */
  lethal_dealt: number | null;
  lethal_taken: number | null;
  lethal_dealt_interval: Interval | null;
  lethal_taken_interval: Interval | null;
  limits: { limit: string; probability: number }[];
  /** Whether the battles were so long that fewer were sampled than usual. */
  cut_short: boolean;
  /** The chance of a result as good as each real one. */
  actual?: { score: number; at_least: number; at_least_interval: Interval }[];
  /** Sampled odds, beside bounded ones. */
  estimate?: Odds;
  /** What the figures follow from: counts of battles if sampled, and otherwise chances. */
  weights: {
    outcomes: { score: number; damage: number; weight: number; stalemate?: true; lethal?: true }[];
    unfinished: number;
    limits?: Record<string, number>;
  };
}

/** The keys of `tavern optimize --json`. */
export interface BestOrder extends Labelled {
  objective: Objective;
  /** The minions' original positions, from 1, in their new order. */
  order: number[];
  /** If false, the given order is kept. */
  improved: boolean;
  /** Whether every order was solved exactly. */
  proven: boolean;
  /** How many distinct orders there are. */
  orders: number;
  cut_short: boolean;
  gain: number;
  gain_interval: Interval;
  before: Odds;
  after: Odds;
}

/** The keys of `tavern replay --json`. */
export interface Replay extends Labelled {
  version: 1;
  seed: number | null;
  battle: number | null;
  choices: number[] | null;
  /** Null if the battle is unfinished. */
  outcome: Outcome | null;
  cut_short?: true;
  heroes?: [first: string, second: string];
  steps: { events: BattleEvent[] }[];
}

export interface Outcome {
  verdict: Verdict;
  /** Negative if taken. */
  damage: number;
  stalemate: boolean;
  score?: number;
  lethal?: true;
}

/** A minion as an event leaves it, with auras. */
export interface Fighter {
  id: number;
  card: string;
  golden: boolean;
  level?: number;
  attack: number;
  health: number;
  max_health: number;
  keywords: string[];
}

/** Later releases may add types. Numbers such as `attacker` and `source` are minions' ids. */
export type BattleEvent =
  | { type: "deployed"; side: Side; position: number; minion: Fighter; carries?: string[] }
  | { type: "summoned"; side: Side; position: number; minion: Fighter }
  | { type: "began" | "passed"; side: Side }
  | { type: "hero_power"; side: Side; name: string | null }
  | { type: "attacked"; attacker: number; target: number }
  | { type: "damaged"; minion: Fighter; amount: number; source: number | null }
  | { type: "shield_lost" | "changed"; minion: Fighter }
  | { type: "blocked" | "destroyed" | "died"; id: number }
  | { type: "triggered"; id: number; trigger: string }
  | { type: "passive_triggered"; side: Side; name: string | null; trigger: string }
  | { type: "teammate_entered"; side: Side; hero: string }
  | { type: "ended"; outcome: Outcome | null };

export interface MatchupData {
  version?: 1;
  rules?: string;
  label?: string;
  /** Whether stats and counters include auras. */
  from_screen?: boolean;
  first: BoardData;
  second: BoardData;
  attacks?: { side: Side; attacker: number; target: number }[];
  actual?: number[];
}

export interface BoardData {
  minions?: MinionData[];
  level?: number;
  health?: number;
  damage_cap?: number;
  older?: boolean;
  passives?: { name: string; numbers?: Record<string, number>; remembered?: MinionData[] }[];
  hand?: MinionData[];
  counters?: Record<string, number>;
  lobby?: string[];
  teammate?: BoardData;
}

/** What is left out is as the card has it. */
export interface MinionData {
  /** A name or an id. A minion with none is only stats. */
  card?: string;
  golden?: boolean;
  level?: number;
  attack?: number;
  health?: number;
  damage?: number;
  keywords?: Record<string, boolean>;
  numbers?: Record<string, number>;
  attachments?: {
    name: string;
    golden?: boolean;
    numbers?: Record<string, number>;
    count?: number;
  }[];
  aimed?: boolean;
}

export interface Conversion extends Labelled {
  data: MatchupData & { rules: string };
  notation: string;
  /** Each side's minions as the battle begins, with auras. */
  shown: Record<Side, Pick<Fighter, "attack" | "health" | "keywords">[]>;
  warnings: Warning[];
}

/** Something that was read, but probably not as it was meant. */
export interface Warning {
  problem: string;
  hint?: string;
  line: number;
  column: number;
}

export interface CardList {
  rules: string;
  cards: Card[];
  passives: Passive[];
  /** Those of each card file. */
  warnings: Warning[][];
}

export interface Card {
  name: string;
  id: string | null;
  tier: number;
  tribes: string[];
  /** Whether random summons can bring it. */
  pool: boolean;
  /** The plain form, the golden one, and any beyond. Abilities are in words. */
  levels: { attack: number; health: number; keywords: string[]; abilities: string[] }[];
}

/** A hero power, a trinket, a secret or the like. */
export interface Passive {
  name: string;
  id: string | null;
  kind: string | null;
  aliases: string[];
  abilities: string[];
}

/** Firestone's `BgsBattleInfo`. It is never changed. */
export interface BattleInput {
  readonly playerBoard: object;
  readonly opponentBoard: object;
  readonly playerTeammateBoard?: object | null;
  readonly opponentTeammateBoard?: object | null;
  readonly gameState?: object | null;
  readonly options?: BattleOptions | null;
}

/** Firestone's options, with a `seed` and those of {@link ReadOptions}. Others are ignored. */
export interface BattleOptions extends Readonly<Omit<ReadOptions, "builtInCards">> {
  /** The default is 8,000. */
  readonly numberOfSimulations?: number;
  /** The run stops early after this many milliseconds. The default is 8,000. */
  readonly maxAcceptableDuration?: number;
  /** As in Firestone, it lifts the time limit. */
  readonly hideMaxSimulationDurationWarning?: boolean;
  /** The battles between yields, or 0 for none. The default is 200. */
  readonly intermediateResults?: number;
  /** The upper quantile of the damage ranges. The default is 0.9. */
  readonly damageConfidence?: number;
  readonly applyDamageCap?: boolean;
  /** A hero with Ice Block takes no damage. */
  readonly applyIceBlock?: boolean;
  readonly validTribes?: readonly number[];
  /** Ignored: there are no `outcomeSamples`. Use {@link replay}. */
  readonly includeOutcomeSamples?: boolean;
  /** Ignored: nothing is logged. */
  readonly skipInfoLogs?: boolean;
  readonly seed?: number;
}

/** Firestone's result, without `outcomeSamples`. */
export interface SimulationResult {
  won: number;
  tied: number;
  lost: number;
  wonLethal: number;
  lostLethal: number;
  wonPercent: number;
  tiedPercent: number;
  lostPercent: number;
  wonLethalPercent: number;
  lostLethalPercent: number;
  /** The sum over all wins. */
  damageWon: number;
  damageLost: number;
  averageDamageWon: number;
  averageDamageLost: number;
  damageWonRange: { min: number; max: number } | null;
  damageLostRange: { min: number; max: number } | null;
  /** Always empty. */
  damageWons: number[];
  damageLosts: number[];
  /** How many battles hit a limit, if any did. The other figures leave them out. */
  unfinished?: number;
  /** The ids that were played as blanks. It is there only with `lenient`. */
  unsupported?: string[];
}
