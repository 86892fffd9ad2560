// All of `tavern-engine`, as types.d.ts documents it. The entry in node/ or browser/ loads its module.

import { __wbg_reset_state, Cards, Combat, list, Matchup, Options } from "../wasm/engine.js";
import { ODDS, ORDER, READ, REPLAY, SET, strictOptions, sourceOf } from "./arguments.js";
import { Session } from "./session.js";
import { simulate } from "./simulate.js";

/** @import { Replay } from "../wasm/engine.js" */
/** @import * as Api from "./types.js" */

export { TavernError } from "./error.js";

const session = new Session({ Cards, Combat, __wbg_reset_state });

/** @type {typeof Api.simulateBattle} */
export const simulateBattle = (input) => simulate(session, input);

/** @type {typeof Api.odds} */
export function odds(matchup, options) {
  const known = strictOptions(options, ODDS);
  return ask(matchup, known, (read) => read.odds(oddsOptions(known)));
}

/** @type {typeof Api.bestOrder} */
export function bestOrder(matchup, options) {
  const { objective = "win", ...known } = strictOptions(options, ORDER);
  return ask(matchup, known, (read) => read.best_order(objective, oddsOptions(known)));
}

/** @type {typeof Api.replay} */
export function replay(matchup, options) {
  const known = strictOptions(options, REPLAY);
  return ask(matchup, known, (read) => writeReplay(read, known, (battle) => battle.json()));
}

/** @type {typeof Api.replayPage} */
export function replayPage(matchup, options) {
  const known = strictOptions(options, REPLAY);
  return session.withMatchup(Matchup, sourceOf(matchup), known, (read) =>
    writeReplay(read, known, (battle) => battle.html(read.label() ?? "Replay")),
  );
}

/** @type {typeof Api.convert} */
export function convert(matchup, options) {
  return ask(matchup, strictOptions(options, READ), (read) => read.convert());
}

/** @type {typeof Api.listCards} */
export function listCards(options) {
  return session.withCards(strictOptions(options, SET), (cards) => JSON.parse(list(cards)));
}

/**
 * The answer to a question, with the keys that every result has.
 * @param {Api.Matchup} matchup
 * @param {Api.ReadOptions} options
 * @param {(read: Matchup) => string} question Gives JSON.
 */
function ask(matchup, options, question) {
  return session.withMatchup(Matchup, sourceOf(matchup), options, (read) => {
    const label = read.label();
    return {
      ...(label !== undefined && { label }),
      ...JSON.parse(question(read)),
      ...(options.lenient && { unsupported: read.unsupported() }),
    };
  });
}

/** @param {Api.OddsOptions} options */
function oddsOptions({ seed = 0, battles, precision, exact, maxStates }) {
  if (exact) return Options.solving(BigInt(seed), maxStates);
  return Options.sampling(BigInt(seed), battles === undefined ? null : BigInt(battles), precision);
}

/**
 * @param {Matchup} read
 * @param {Api.ReplayOptions} options
 * @param {(battle: Replay) => string} write
 */
function writeReplay(read, { seed = 0, battle = 0, outcome }, write) {
  const found = outcome
    ? read.find_replay(BigInt(seed), outcome)
    : read.replay(BigInt(seed), BigInt(battle));
  const text = write(found);
  found.free();
  return text;
}
