// The numbers that can be typed into a board. One that is out of range is kept, and reported.

import { make } from "./dom.js";

const MAX_STAT = 2 ** 31 - 1;

/** @typedef {{ key: "attack" | "health" | "level", label: string, min: number, max: number }} Field */
/** @typedef {Partial<Record<Field["key"], number>>} Holder */

/** @type {Field[]} */
export const MINION_NUMBERS = [
  { key: "attack", label: "Attack", min: 0, max: MAX_STAT },
  { key: "health", label: "Health", min: 1, max: MAX_STAT },
];
/** @type {Field[]} */
export const HERO_NUMBERS = [
  { key: "level", label: "Tavern tier", min: 0, max: 1000 },
  { key: "health", label: "Hero health", min: 1, max: 2 ** 32 - 1 },
];

/**
 * What is wrong with the first of these numbers that is out of range.
 * @param {Holder} holder
 * @param {Field[]} fields
 */
export function numberFault(holder, fields) {
  for (const { key, label, min, max } of fields) {
    const value = holder[key];
    if (value === undefined || (Number.isInteger(value) && value >= min && value <= max)) continue;
    const range = `a whole number from ${min} to ${max.toLocaleString("en")}`;
    return `${label}: expected ${range}, found ${Number.isNaN(value) ? "no number" : value}`;
  }
}

/**
 * @param {string} id
 * @param {Holder} holder
 * @param {Field} field
 * @param {{ required: boolean, onEdit: (id: string) => void }} options
 */
export function numberInput(id, holder, { key, label, min, max }, { required, onEdit }) {
  const input = make("input", { id, type: "number", min: `${min}`, max: `${max}`, required });
  input.valueAsNumber = holder[key] ?? NaN;
  input.oninput = () => {
    holder[key] = input.value === "" && input.validity.valid ? undefined : input.valueAsNumber;
    onEdit(id);
  };
  return make("label", {}, label, input);
}
