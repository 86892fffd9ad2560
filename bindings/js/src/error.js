/** @import { TavernError as Declared } from "./types.js" */
/** @typedef {Omit<Declared, keyof Error>} Fault */

export class TavernError extends Error {
  name = "TavernError";

  /**
   * @param {Fault} fault
   * @param {ErrorOptions} [options]
   */
  constructor(fault, options) {
    const { file, line, column, problem, hint } = fault;
    const place = [
      file === undefined ? "" : `cards[${file}]: `,
      line === undefined ? "" : `line ${line}, column ${column}: `,
    ];
    super(`${place.join("")}${problem}${hint ? ` (${hint})` : ""}`, options);
    Object.assign(this, fault);
  }
}

/**
 * @param {string} key
 * @param {string} what
 * @param {unknown} found
 */
export function expected(key, what, found) {
  return new TavernError({ key, problem: `${key}: expected ${what}, found ${describe(found)}` });
}

/** @param {unknown} value */
function describe(value) {
  switch (typeof value) {
    case "string":
      return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
    case "number":
    case "boolean":
      return String(value);
    case "undefined":
      return "nothing";
    case "object":
      return value === null ? "null" : Array.isArray(value) ? "a list" : "an object";
    default:
      return `a ${typeof value}`;
  }
}
