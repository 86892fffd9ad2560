// One minion of a board: its tile, and the form that edits it.

import { capitalised, make } from "./dom.js";
import { MINION_NUMBERS, numberInput } from "./numbers.js";

/** @import { Card, Conversion, MinionData } from "tavern-engine" */

/** Those that can be switched. Any other that a minion has shows on its tile. */
const KEYWORDS = [
  "taunt",
  "divine shield",
  "reborn",
  "windfury",
  "mega-windfury",
  "venomous",
  "poisonous",
  "stealth",
  "cleave",
];

export class Minion {
  /**
   * @param {MinionData} data It is edited in place.
   * @param {Card | undefined} card
   * @param {Conversion["shown"]["first"][number] | undefined} shown As the engine last read it.
   */
  constructor(data, card, shown) {
    this.data = data;
    this.card = card;
    this.shown = shown;
  }

  get name() {
    return this.data.card ?? "Minion";
  }

  get #form() {
    return this.card?.levels[(this.data.level ?? (this.data.golden ? 2 : 1)) - 1];
  }

  get #keywords() {
    const usual = this.shown?.keywords ?? this.#form?.keywords ?? [];
    const all = { ...Object.fromEntries(usual.map((name) => [name, true])), ...this.data.keywords };
    return Object.keys(all).filter((name) => all[name]);
  }

  /**
   * @param {Partial<HTMLButtonElement>} properties
   * @param {boolean} isSound Whether the board was read, so that its stats with auras are known.
   */
  tile(properties, isSound) {
    const { attack, health } = (isSound && this.shown) || this.data;
    const keywords = this.#keywords;
    /** @type {(name: string, value: number | undefined) => HTMLElement} */
    const stat = (name, value) =>
      make(
        "span",
        { className: name },
        Number.isFinite(value) ? String(value) : "?",
        make("i", { className: "spoken" }, ` ${name} `),
      );
    const tile = make(
      "button",
      properties,
      make("b", {}, this.data.golden && make("i", { className: "spoken" }, "Golden "), this.name),
      " ",
      make("small", {}, keywords.join(", ")),
      " ",
      stat("attack", attack),
      stat("health", health),
    );
    tile.classList.toggle("golden", this.data.golden === true);
    tile.classList.toggle("taunt", keywords.includes("taunt"));
    tile.classList.toggle("shield", keywords.includes("divine shield"));
    return tile;
  }

  /**
   * @param {string} id What its controls' ids begin with.
   * @param {{ onType: (id: string) => void, onSwitch: () => void }} listeners
   */
  form(id, { onType, onSwitch }) {
    const { data } = this;
    /** @type {(name: string, checked: boolean, set: (on: boolean) => void) => HTMLElement} */
    const toggle = (name, checked, set) => {
      const input = make("input", { id: `${id}-${name.replace(" ", "-")}`, type: "checkbox" });
      input.checked = checked;
      input.onchange = () => {
        set(input.checked);
        onSwitch();
      };
      return make("label", { className: "chip" }, input, capitalised(name));
    };
    const numbers = MINION_NUMBERS.map((field) =>
      numberInput(`${id}-${field.key}`, data, field, { required: true, onEdit: onType }),
    );
    const switches = KEYWORDS.map((name) =>
      toggle(name, this.#keywords.includes(name), (on) => {
        data.keywords = { ...data.keywords, [name]: on };
      }),
    );
    if (this.card) switches.unshift(toggle("golden", !!data.golden, (on) => this.#gild(on)));
    const attachments = (data.attachments ?? []).map(({ name }) => `With ${name}.`);
    const words = [...(this.#form?.abilities ?? []), ...attachments];
    return [
      make("div", { className: "numbers" }, ...numbers, make("small", {}, "without auras")),
      make("div", { className: "switches" }, ...switches),
      make("p", { className: "soft" }, words.join(" ")),
    ];
  }

  /**
   * Buffs stay, so the stats change by as much as the printed ones do.
   * @param {boolean} golden
   */
  #gild(golden) {
    const before = this.#form;
    Object.assign(this.data, { golden, level: undefined });
    const after = this.#form;
    if (!before || !after) return;
    const { attack = before.attack, health = before.health } = this.data;
    this.data.attack = Math.max(0, attack + after.attack - before.attack);
    this.data.health = Math.max(1, health + after.health - before.health);
  }
}
