// All of `tavern-engine/firestone`. The entry in node/ or browser/ loads its module.

import * as glue from "../wasm/tracker.js";
import { Session } from "./session.js";
import { simulate } from "./simulate.js";

export { TavernError } from "./error.js";

const session = new Session(glue);

/** @type {typeof import("./types.js").simulateBattle} */
export const simulateBattle = (input) => simulate(session, input);
