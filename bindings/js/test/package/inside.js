// Parts of the package that it does not export.

const entry = import.meta.resolve("tavern-engine");
const glue = await import(new URL("../../wasm/engine.js", entry).href);

export const { Tally } = await import(new URL("../tally.js", entry).href);

/**
 * Once the module is loaded, `initSync` only gives its exports.
 * @returns {WebAssembly.Memory}
 */
export const moduleMemory = () => glue.initSync().memory;
