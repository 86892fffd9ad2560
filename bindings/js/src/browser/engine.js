import init, { initSync } from "../../wasm/engine.js";
import { load } from "./load.js";

await load(new URL("../../wasm/engine_bg.wasm", import.meta.url), init, initSync);

export * from "../engine.js";
