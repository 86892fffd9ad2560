// Checks what callers pass, since WebAssembly would quietly turn any value into a number.

import { expected, TavernError } from "./error.js";

/** @typedef {[what: string, test: (value: unknown) => boolean]} Rule */
/** @typedef {Record<string, Rule>} Rules */

/** A module's memory never shrinks, so a longer text is not even copied into it. */
const MAX_CHARACTERS = 16 << 20;
const MAX_BATTLES = 1e12;
/** A module has 4 GiB at most. */
const MAX_STATES = 4e6;
const MAX_CARD_FILES = 100;

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @type {(least: number, most: number) => Rule} */
const number = (least, most) => [
  `a number from ${least}${most < Infinity ? ` to ${most}` : ""}`,
  (value) => typeof value === "number" && value >= least && value <= most,
];
/** @type {(least: number, most: number) => Rule} */
const whole = (least, most) => [
  `a whole number from ${least} to ${most}`,
  (value) => Number.isInteger(value) && number(least, most)[1](value),
];
/** @type {(...words: string[]) => Rule} */
const oneOf = (...words) => [
  `one of ${words.join(", ")}`,
  (value) => words.some((word) => word === value),
];
/** @type {Rule} */
const flag = ["true or false", (value) => typeof value === "boolean"];
const index = whole(0, Number.MAX_SAFE_INTEGER);

/** @param {unknown} value */
function isText(value) {
  return typeof value === "string" && value.length <= MAX_CHARACTERS;
}

/** @type {Rules} */
export const SET = {
  rules: ["a set's name", isText],
  cards: [
    `a list of up to ${MAX_CARD_FILES} card files' texts, of ${MAX_CHARACTERS} characters at most`,
    (value) => Array.isArray(value) && value.length <= MAX_CARD_FILES && [...value].every(isText),
  ],
  builtInCards: flag,
};
/** @type {Rules} */
export const READ = { ...SET, lenient: flag };
/** @type {Rules} */
export const ODDS = {
  ...READ,
  seed: index,
  battles: whole(1, MAX_BATTLES),
  precision: number(1e-5, 1),
  exact: flag,
  maxStates: whole(1, MAX_STATES),
};
/** @type {Rules} */
export const ORDER = { ...ODDS, objective: oneOf("win", "survive", "damage") };
/** @type {Rules} */
export const REPLAY = { ...READ, seed: index, battle: index, outcome: oneOf("win", "tie", "loss") };
/** @type {Rules} */
export const FIRESTONE = {
  ...READ,
  seed: index,
  numberOfSimulations: whole(0, MAX_BATTLES),
  maxAcceptableDuration: number(0, Infinity),
  hideMaxSimulationDurationWarning: flag,
  intermediateResults: index,
  damageConfidence: number(0, 1),
  applyIceBlock: flag,
};

/** @type {[string, string][]} */
const CONFLICTS = [
  ["battles", "precision"],
  ["battles", "exact"],
  ["precision", "exact"],
  ["battle", "outcome"],
];

/**
 * A checked copy of the options that `rules` names. Null is the same as a missing option.
 * @template {object} T
 * @param {T | null | undefined} options
 * @param {Rules} rules
 * @returns {Partial<T>}
 */
export function knownOptions(options, rules) {
  const given = options ?? {};
  if (!isObject(given)) throw expected("options", "an object", given);
  /** @type {Record<string, unknown>} */
  const known = {};
  for (const [name, [what, test]] of Object.entries(rules)) {
    const value = given[name];
    if (value === undefined || value === null) continue;
    if (!test(value)) throw expected(`options.${name}`, what, value);
    known[name] = Array.isArray(value) ? [...value] : value;
  }
  return /** @type {Partial<T>} */ (known);
}

/**
 * As `knownOptions`, but any other option is an error, and so are two that conflict.
 * @template {object} T
 * @param {T | undefined} options
 * @param {Rules} rules
 */
export function strictOptions(options, rules) {
  const known = knownOptions(options, rules);
  const stray = Object.keys(options ?? {}).find((name) => !Object.hasOwn(rules, name));
  if (stray !== undefined) {
    throw expected("options", `one of ${Object.keys(rules).join(", ")}`, stray);
  }
  /** @param {string} name */
  const has = (name) => (Reflect.get(known, name) ?? false) !== false;
  const conflict = CONFLICTS.find((names) => names.every(has));
  if (conflict) {
    const problem = `options: expected ${conflict.join(" or ")}, found both`;
    throw new TavernError({ key: "options", problem });
  }
  if (has("maxStates") && !has("exact")) {
    throw expected("options.exact", "true beside maxStates", Reflect.get(known, "exact"));
  }
  return known;
}

/**
 * A matchup as text. It has lines to speak of only if it came as text.
 * @param {unknown} matchup
 */
export function sourceOf(matchup) {
  const text = isObject(matchup) ? stringify(matchup) : matchup;
  if (typeof text !== "string") throw expected("matchup", "a text or an object", matchup);
  if (!isText(text)) throw expected("matchup", `at most ${MAX_CHARACTERS} characters`, text.length);
  return { text, hasLines: text === matchup };
}

/** @param {object} matchup */
function stringify(matchup) {
  try {
    // JSON would write NaN as null, which reads as a missing key. As a string it is refused.
    return JSON.stringify(matchup, (_, value) =>
      typeof value === "number" && !Number.isFinite(value) ? String(value) : value,
    );
  } catch (cause) {
    const problem = "matchup: expected an object that can be written as JSON, found another";
    throw new TavernError({ key: "matchup", problem }, { cause });
  }
}
