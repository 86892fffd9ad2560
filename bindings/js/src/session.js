// Calls into a module. It holds the last card set and the last matchup, and nothing else, so
// callers have nothing to free and a generator may be abandoned.

import { TavernError } from "./error.js";

/** @import { Cards } from "../wasm/engine.js" */
/** @import { ReadOptions, SetOptions } from "./types.js" */
/** @typedef {Pick<typeof import("../wasm/engine.js"), "Cards" | "Combat" | "__wbg_reset_state">} Glue */
/** @typedef {{ free(): void }} Handle */

/** Holds the object that was last made, for as long as the same one is asked for. */
class Latest {
  /** @type {{ key: unknown[], value: Handle } | undefined} */
  #held;

  /**
   * @template {Handle} T
   * @param {unknown[]} key Equal keys must make the same type.
   * @param {() => T} make
   */
  get(key, make) {
    const held = this.#held;
    if (held?.key.length === key.length && held.key.every((part, at) => part === key[at])) {
      return /** @type {T} */ (held.value);
    }
    const value = make();
    this.#held = { key, value };
    held?.value.free();
    return value;
  }
}

export class Session {
  #cards = new Latest();
  #matchup = new Latest();
  /** It stays true if a call is stopped midway, as by running out of stack or memory. */
  #isMidCall = false;

  /** @param {Glue} glue */
  constructor(glue) {
    this.glue = glue;
  }

  /**
   * @template T
   * @param {SetOptions} options
   * @param {(cards: Cards) => T} use It must not keep the set.
   */
  withCards(options, use) {
    return this.#guarded(() => use(this.#load(options)), true);
  }

  /**
   * @template {Handle} Read
   * @template T
   * @param {{ new (text: string, cards: Cards, lenient: boolean): Read, rules_of(text: string): string }} Reader
   * @param {{ text: string, hasLines: boolean }} source
   * @param {ReadOptions} options
   * @param {(matchup: Read) => T} use It must not keep the matchup.
   */
  withMatchup(Reader, { text, hasLines }, options, use) {
    const { rules, cards = [], builtInCards, lenient = false } = options;
    const read = () =>
      new Reader(text, this.#load({ ...options, rules: rules ?? Reader.rules_of(text) }), lenient);
    const key = [Reader, text, rules, builtInCards, lenient, ...cards];
    return this.#guarded(() => use(this.#matchup.get(key, read)), hasLines);
  }

  /** @param {SetOptions} options */
  #load({ rules, cards = [], builtInCards = true }) {
    const load = () => this.glue.Cards.load(rules, builtInCards, [...cards]);
    return this.#cards.get([rules, builtInCards, ...cards], load);
  }

  /**
   * @template T
   * @param {() => T} call
   * @param {boolean} hasLines False if the caller never saw the matchup's text.
   */
  #guarded(call, hasLines) {
    if (this.#isMidCall) {
      [this.#cards, this.#matchup] = [new Latest(), new Latest()];
      this.glue.__wbg_reset_state();
    }
    this.#isMidCall = true;
    try {
      const result = call();
      this.#isMidCall = false;
      return result;
    } catch (cause) {
      // The module throws its own faults as strings of JSON, after tidying up.
      if (typeof cause !== "string") {
        const hint = "it may have run out of memory or stack, and starts afresh at the next call";
        throw new TavernError({ problem: "the engine stopped", hint }, { cause });
      }
      this.#isMidCall = false;
      const { line, column, ...fault } = JSON.parse(cause);
      const isPlaced = line !== undefined && (hasLines || fault.file !== undefined);
      throw new TavernError(isPlaced ? { ...fault, line, column } : fault);
    }
  }
}
