// Firestone's `simulateBattle`: its generator protocol and its options.

import { FIRESTONE, isObject, knownOptions, sourceOf } from "./arguments.js";
import { expected } from "./error.js";
import { Tally } from "./tally.js";

/** @import { Combat } from "../wasm/engine.js" */
/** @import { Session } from "./session.js" */
/** @import * as Api from "./types.js" */

const ICE_BLOCK = "TB_Bacon_Secrets_12";
/** The clock is read between batches, which double while they take less than this. */
const BATCH_MILLISECONDS = 5;

/**
 * @param {Session} session
 * @param {Api.BattleInput} input
 * @returns {ReturnType<typeof Api.simulateBattle>}
 */
export function* simulate(session, input) {
  const start = performance.now();
  if (!isObject(input)) throw expected("input", "an object", input);
  const options = knownOptions(input.options, FIRESTONE);
  const source = sourceOf(input);
  /** @type {<T>(use: (combat: Combat) => T) => T} */
  const withCombat = (use) => session.withMatchup(session.glue.Combat, source, options, use);
  const seed = BigInt(options.seed ?? 0);
  // Firestone reads 0 as the default for these two.
  const battles = options.numberOfSimulations || 8000;
  const allowed = options.maxAcceptableDuration || 8000;
  const deadline = options.hideMaxSimulationDurationWarning ? Infinity : start + allowed;
  const interval = (options.intermediateResults ?? 200) || Infinity;

  const unsupported = withCombat((combat) => combat.unsupported());
  const isBlocked = (/** @type {object} */ side) => !!options.applyIceBlock && hasIceBlock(side);
  const tally = new Tally(isBlocked(input.opponentBoard), isBlocked(input.playerBoard));
  const result = () => ({
    ...tally.result(options.damageConfidence ?? 0.9),
    ...(options.lenient && { unsupported: [...unsupported] }),
  });

  for (let batch = 1; ;) {
    const from = tally.battles;
    const to = Math.min(from + batch, battles, from - (from % interval) + interval);
    const before = performance.now();
    const outcomes = withCombat((combat) => combat.sample(seed, BigInt(from), BigInt(to)));
    tally.add(outcomes, to - from);
    const now = performance.now();
    if (to === battles || now > deadline) return result();
    if (now - before < BATCH_MILLISECONDS) batch = Math.max(batch, 2 * (to - from));
    if (to % interval === 0) yield result();
  }
}

/** @param {{ player?: { secrets?: unknown }, secrets?: unknown }} side */
function hasIceBlock(side) {
  const secrets = side?.player?.secrets ?? side?.secrets;
  return Array.isArray(secrets) && secrets.some((it) => it?.cardId === ICE_BLOCK && !it.triggered);
}
