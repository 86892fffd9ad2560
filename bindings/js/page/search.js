// A box that finds minions and passives by name, tribe, keyword or ability.

import { make } from "./dom.js";

/** @import { Card, CardList, MinionData, Passive } from "tavern-engine" */
/** @typedef {{ minion: MinionData } | { passive: string }} Choice */
/** @typedef {{ name: string, facts: string, words: string, choice: Choice }} Found */

const MAX_RESULTS = 40;

/** @param {string} text */
const fold = (text) =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");

/**
 * @param {Card} card
 * @returns {Found}
 */
function ofCard({ name, tier, tribes, levels: [{ attack, health, keywords, abilities }] }) {
  return {
    name,
    facts: [`${attack}/${health}`, `tier ${tier}`, ...tribes, ...keywords].join(" · "),
    words: abilities.join(" "),
    choice: { minion: { card: name, attack, health } },
  };
}

/**
 * @param {Passive} passive
 * @returns {Found}
 */
function ofPassive({ name, kind, aliases, abilities }) {
  const facts = [kind ?? "passive", ...aliases].join(" · ");
  return { name, facts, words: abilities.join(" "), choice: { passive: name } };
}

/**
 * Names that begin with the query come first, and within each kind of match the pool's minions.
 * @param {CardList} list
 * @param {string} query
 * @returns {Found[]}
 */
function find({ cards, passives }, query) {
  const stats = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(query);
  if (stats) {
    const minion = { attack: Number(stats[1]), health: Number(stats[2]) };
    return [{ name: query.trim(), facts: "only stats", words: "", choice: { minion } }];
  }
  const terms = query.split(/\s+/).map(fold);
  const whole = terms.join("");
  const rank = (/** @type {Found} */ { name }) =>
    fold(name).startsWith(whole) ? 0 : fold(name).includes(whole) ? 1 : 2;
  const all = [
    ...cards.toSorted((a, b) => Number(b.pool) - Number(a.pool)).map(ofCard),
    ...passives.filter(({ abilities }) => abilities.length > 0).map(ofPassive),
  ];
  const matches = all.filter(({ name, facts, words }) => {
    const text = fold(name + facts + words);
    return terms.every((term) => text.includes(term));
  });
  return matches.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_RESULTS);
}

/**
 * @param {string} id
 * @param {() => CardList} cards
 * @param {(choice: Choice) => boolean} add False keeps what was typed.
 */
export function searchBox(id, cards, add) {
  const input = make("input", {
    id,
    role: "combobox",
    ariaLabel: "Add a card",
    ariaAutoComplete: "list",
    ariaExpanded: "false",
    placeholder: "Add a minion, a trinket, or 9/9…",
    autocomplete: "off",
    spellcheck: false,
  });
  const list = make("ul", { id: `${id}-results`, role: "listbox", ariaLabel: "Cards" });
  const nothing = make("p", { role: "status" });
  input.setAttribute("aria-controls", list.id);
  /** @type {Found[]} */
  let found = [];
  let active = 0;

  /** @param {Found[]} results */
  function show(results) {
    found = results;
    list.replaceChildren(...found.map(option));
    list.hidden = found.length === 0;
    input.ariaExpanded = String(found.length > 0);
    nothing.textContent = "";
    input.removeAttribute("aria-activedescendant");
    if (found.length > 0) activate(0);
  }

  /** @type {(result: Found, at: number) => HTMLElement} */
  const option = ({ name, facts, words }, at) =>
    make(
      "li",
      { id: `${id}-${at}`, role: "option", onclick: () => choose(at) },
      make("b", {}, name),
      " ",
      make("span", {}, facts),
      " ",
      make("small", {}, words),
    );

  /** @param {number} at */
  function activate(at) {
    active = (at + found.length) % found.length;
    for (const [place, item] of [...list.children].entries()) {
      item.ariaSelected = String(place === active);
    }
    input.setAttribute("aria-activedescendant", list.children[active].id);
    list.children[active].scrollIntoView({ block: "nearest" });
  }

  /** @param {number} at */
  function choose(at) {
    if (add(found[at].choice)) input.value = "";
    show([]);
  }

  function search() {
    show(find(cards(), input.value));
    if (found.length === 0) nothing.textContent = "No card of this set matches.";
  }

  input.oninput = input.onclick = search;
  input.onblur = () => show([]);
  // A click on the list must not take the focus, which would close it.
  list.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    const isOpen = found.length > 0;
    if (event.key === "ArrowDown" && !isOpen) search();
    else if (event.key === "ArrowDown") activate(active + 1);
    else if (event.key === "ArrowUp" && isOpen) activate(active - 1);
    else if (event.key === "Enter" && isOpen) choose(active);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  };
  show([]);
  return make("div", { className: "search" }, input, list, nothing);
}
