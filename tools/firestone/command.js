// What the two commands share.

/**
 * @param {string} option
 * @param {string} text
 */
export function count(option, text) {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new Error(`expected a whole number from 1 for --${option}, found "${text}"`);
}

/** @param {() => number} main Gives the exit status. */
export function runCommand(main) {
  try {
    process.exitCode = main();
  } catch (error) {
    console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = 1;
  }
}
