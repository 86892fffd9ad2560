// It awaits nothing, so that `require` can load it too.

import { readFileSync } from "node:fs";
import { initSync } from "../../wasm/tracker.js";

initSync({ module: readFileSync(new URL("../../wasm/tracker_bg.wasm", import.meta.url)) });

export * from "../tracker.js";
