import init, { initSync } from "../../wasm/tracker.js";
import { load } from "./load.js";

await load(new URL("../../wasm/tracker_bg.wasm", import.meta.url), init, initSync);

export * from "../tracker.js";
