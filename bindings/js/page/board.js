// The editor of one side: its hero, its row of minions, and the search that adds to them.

import { element, make, redraw } from "./dom.js";
import { Minion } from "./minion.js";
import { HERO_NUMBERS, MINION_NUMBERS, numberFault, numberInput } from "./numbers.js";
import { searchBox } from "./search.js";

/** @import { BoardData, CardList, Conversion, MinionData, Side } from "tavern-engine" */
/** @import { Choice } from "./search.js" */
/** @typedef {{ problem: string, position?: number }} BoardFault */

const MAX_MINIONS = 7;
const TITLES = { first: "You", second: "Opponent" };

export class BoardEditor {
  #side;
  #cards;
  #onEdit;
  /** @type {BoardData} */
  #hero = {};
  /** @type {Minion[]} */
  #minions = [];
  /** @type {Minion | undefined} */
  #selected;
  /** @type {Minion | undefined} */
  #dragged;
  /** @type {BoardFault | undefined} */
  #fault;
  #heroNumbers = make("div", { className: "numbers" });
  #passives = make("div", { className: "passives" });
  #row = make("ol", { className: "row" });
  #form = make("div", { className: "editor", role: "group" });
  #message = make("p", { className: "fault", role: "alert" });

  /**
   * @param {Side} side
   * @param {() => CardList} cards
   * @param {(field?: string) => void} onEdit It gets the id of a field that is being typed in.
   */
  constructor(side, cards, onEdit) {
    this.#side = side;
    this.#cards = cards;
    this.#onEdit = onEdit;
    const search = searchBox(`${side}-search`, cards, (choice) => this.#add(choice));
    const title = make("h2", {}, TITLES[side]);
    const head = make(
      "div",
      { className: "hero" },
      title,
      this.#heroNumbers,
      this.#passives,
      search,
    );
    element(side, HTMLElement).append(head, this.#row, this.#message, this.#form);
  }

  /** @returns {BoardData} */
  get data() {
    return { ...this.#hero, minions: this.#minions.map(({ data }) => data) };
  }

  get names() {
    return this.#minions.map(({ name }) => name);
  }

  /** @param {BoardData} board */
  load(board) {
    const { minions = [], ...hero } = structuredClone(board);
    this.#hero = hero;
    this.#minions = minions.map((data) => new Minion(data, undefined, undefined));
    this.#selected = undefined;
    const options = { required: false, onEdit: this.#onEdit };
    this.#heroNumbers.replaceChildren(
      ...HERO_NUMBERS.map((field) =>
        numberInput(`${this.#side}-${field.key}`, hero, field, options),
      ),
    );
    this.#drawForm();
  }

  /**
   * The first number that is out of range.
   * @returns {BoardFault | undefined}
   */
  numberFault() {
    const faults = [
      { problem: numberFault(this.#hero, HERO_NUMBERS) },
      ...this.#minions.map(({ data }, position) => ({
        problem: numberFault(data, MINION_NUMBERS),
        position,
      })),
    ];
    return faults.flatMap(({ problem, ...place }) => (problem ? [{ problem, ...place }] : []))[0];
  }

  /**
   * Draws the board as the engine read it, or with a fault.
   * @param {{ shown?: Conversion["shown"][Side], fault?: BoardFault }} reading
   */
  show({ shown, fault }) {
    this.#fault = fault;
    for (const [position, minion] of this.#minions.entries()) {
      if (!shown) break;
      minion.shown = shown[position];
      minion.card = this.#cardOf(minion.data);
    }
    const place = fault?.position === undefined ? "" : `Minion ${fault.position + 1}. `;
    this.#message.textContent = fault ? place + fault.problem : "";
    this.#drawPassives();
    this.#drawRow();
  }

  /** @param {number[]} order Positions from 1. */
  reorder(order) {
    this.#minions = order.map((position) => this.#minions[position - 1]);
    this.#changed();
  }

  /** @param {MinionData} data */
  #cardOf(data) {
    return this.#cards().cards.find(({ name }) => name === data.card);
  }

  #changed() {
    this.#onEdit();
    this.#drawForm();
  }

  /** @param {Choice} choice */
  #add(choice) {
    if ("passive" in choice) {
      (this.#hero.passives ??= []).push({ name: choice.passive });
    } else if (this.#minions.length < MAX_MINIONS) {
      this.#selected = new Minion(choice.minion, this.#cardOf(choice.minion), undefined);
      this.#minions.push(this.#selected);
    } else {
      this.#message.textContent = `A board holds ${MAX_MINIONS} minions. Remove one first.`;
      return false;
    }
    this.#changed();
    return true;
  }

  /**
   * @param {Minion} minion
   * @param {number} to
   */
  #move(minion, to) {
    if (to < 0 || to >= this.#minions.length) return;
    this.#minions = this.#minions.filter((it) => it !== minion).toSpliced(to, 0, minion);
    this.#changed();
  }

  /** @param {Minion} minion */
  #remove(minion) {
    const position = this.#minions.indexOf(minion);
    this.#minions.splice(position, 1);
    if (this.#selected === minion) this.#selected = undefined;
    this.#changed();
    this.#focus(position);
  }

  /** @param {number} position The nearest tile takes the focus, or the search if there is none. */
  #focus(position) {
    const nearest = Math.max(0, Math.min(position, this.#minions.length - 1));
    const id = this.#minions.length > 0 ? `${this.#side}-tile-${nearest}` : `${this.#side}-search`;
    element(id, HTMLElement).focus();
  }

  #drawPassives() {
    const { passives = [], hand = [], counters = {}, teammate } = this.#hero;
    const chips = passives.map(({ name }, at) => {
      const onclick = () => {
        passives.splice(at, 1);
        this.#changed();
        element(`${this.#side}-search`, HTMLElement).focus();
      };
      const title =
        this.#cards()
          .passives.find((it) => it.name === name)
          ?.abilities.join(" ") ?? "";
      const properties = { className: "chip", ariaLabel: `Remove ${name}`, title, onclick };
      return make("button", properties, `${name} ×`);
    });
    const more = [
      hand.length > 0 && "a hand",
      Object.keys(counters).length > 0 && "counters",
      teammate && "a teammate",
    ].filter(Boolean);
    const note = more.length > 0 ? `Also in the text: ${more.join(", ")}` : "";
    this.#passives.replaceChildren(...chips, make("small", { className: "soft" }, note));
  }

  #drawRow() {
    const tiles = this.#minions.map((minion, position) => this.#tile(minion, position));
    const empty = make("li", { className: "empty" }, "No minions. Search for a card to add one.");
    redraw(this.#row, ...(tiles.length > 0 ? tiles : [empty]));
  }

  /**
   * @param {Minion} minion
   * @param {number} position
   */
  #tile(minion, position) {
    const properties = {
      id: `${this.#side}-tile-${position}`,
      className: this.#fault?.position === position ? "tile faulty" : "tile",
      ariaExpanded: String(minion === this.#selected),
      ariaKeyShortcuts: "Shift+ArrowLeft Shift+ArrowRight Delete",
      onclick: () => {
        this.#selected = minion === this.#selected ? undefined : minion;
        this.#drawRow();
        this.#drawForm();
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (event.key === "Delete" || event.key === "Backspace") this.#remove(minion);
        if (!step || event.altKey || event.metaKey) return;
        event.preventDefault();
        if (event.shiftKey) this.#move(minion, position + step);
        this.#focus(position + step);
      },
    };
    const item = make("li", { draggable: true }, minion.tile(properties, !this.#fault));
    item.ondragstart = () => (this.#dragged = minion);
    item.ondragend = () => (this.#dragged = undefined);
    item.ondragover = (event) => this.#dragged && event.preventDefault();
    item.ondrop = () => {
      if (this.#dragged) this.#move(this.#dragged, position);
      this.#dragged = undefined;
    };
    return item;
  }

  #drawForm() {
    const minion = this.#selected;
    this.#form.hidden = !minion;
    if (!minion) return this.#form.replaceChildren();
    const [id, position] = [`${this.#side}-minion`, this.#minions.indexOf(minion)];
    /** @type {(name: string, text: string, onclick: () => void) => HTMLElement} */
    const button = (name, text, onclick) => make("button", { id: `${id}-${name}`, onclick }, text);
    this.#form.ariaLabel = minion.name;
    redraw(
      this.#form,
      make("h3", {}, minion.name),
      ...minion.form(id, { onType: this.#onEdit, onSwitch: () => this.#changed() }),
      make(
        "div",
        { className: "moves" },
        button("left", "Move left", () => this.#move(minion, position - 1)),
        button("right", "Move right", () => this.#move(minion, position + 1)),
        button("remove", "Remove", () => this.#remove(minion)),
      ),
    );
  }
}
