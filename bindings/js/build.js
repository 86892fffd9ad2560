// Compiles both modules, and writes them with their glue to wasm/.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const MODULES = { engine: "tavern_js.wasm", tracker: "examples/tracker.wasm" };

/** @param {string[]} args */
function cargo(...args) {
  return execFileSync("cargo", args, {
    cwd: import.meta.dirname,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}

cargo(
  "build",
  "--package=tavern-js",
  "--lib",
  "--examples",
  `--target=${TARGET}`,
  "--profile=wasm",
);
const { target_directory } = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1"));
for (const [name, file] of Object.entries(MODULES)) {
  const args = [join(target_directory, TARGET, "wasm", file), "wasm", name];
  // Unoptimised, since building the tool takes far longer than running it.
  cargo("run", "--package=tavern-js-glue", "--config=profile.dev.opt-level=0", "--", ...args);
}
