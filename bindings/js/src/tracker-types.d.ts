export { simulateBattle, TavernError } from "./types.js";
export type { BattleInput, BattleOptions, SimulationResult } from "./types.js";
