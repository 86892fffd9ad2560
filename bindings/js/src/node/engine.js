// It awaits nothing, so that `require` can load it too.

import { readFileSync } from "node:fs";
import { initSync } from "../../wasm/engine.js";

initSync({ module: readFileSync(new URL("../../wasm/engine_bg.wasm", import.meta.url)) });

export * from "../engine.js";
