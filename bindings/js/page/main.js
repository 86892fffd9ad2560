// Keeps the boards, the text, the card files and the address in step. The engine reads each edit
// here at once, and the slow work goes to workers.

import { convert, listCards, TavernError } from "tavern-engine";
import { Advice } from "./advice.js";
import { BoardEditor } from "./board.js";
import { CardFiles } from "./card-files.js";
import { capitalised, element, make, sentence } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { fromFragment, toFragment } from "./link.js";
import { showOdds, showOddsFault, showOddsPending } from "./odds.js";
import { Runner } from "./runner.js";
import { TextField } from "./text-field.js";

/** @import { CardList, Conversion, MatchupData } from "tavern-engine" */
/** @import { Work } from "./link.js" */
/** @typedef {"text" | "boards"} Source */

const SIDES = /** @type {const} */ (["first", "second"]);
const ADDRESS_MILLISECONDS = 300;
const MAX_UNDOS = 200;

const rules = element("rules", HTMLSelectElement);
const battles = element("battles", HTMLSelectElement);
const examples = element("examples", HTMLSelectElement);
const builtIn = element("built-in", HTMLInputElement);
const undoButton = element("undo", HTMLButtonElement);
const notice = element("notice", HTMLElement);

/** @type {Work} */
let work = { text: [...EXAMPLES.values()][0], files: [], builtInCards: true };
/** @type {Work[]} */
const earlier = [];
/** @type {string | undefined} What is typed in one field is undone at once. */
let lastField;
/** @type {Source} Whichever was edited last. The other follows it. */
let source = "text";
/** @type {Partial<MatchupData>} What the matchup has besides its set and boards. */
let record = {};
/** @type {CardList} */
let cards = { rules: "", cards: [], passives: [], warnings: [] };
/** @type {Work["files"] | undefined} */
let listedFiles;
let listedBuiltIn = true;
let isSound = false;
/** @type {number | undefined} */
let pendingAddress;

const oddsRunner = new Runner();
const editBoards = (/** @type {string | undefined} */ field) => edit({}, "boards", field);
const boards = {
  first: new BoardEditor("first", () => cards, editBoards),
  second: new BoardEditor("second", () => cards, editBoards),
};
const advice = new Advice((order) => boards.first.reorder(order));
const cardFiles = new CardFiles((files, field) => edit({ files }, source, field));
const textField = new TextField("Matchup as text", (text) => edit({ text }, "text", "text"));

function setOptions() {
  return { cards: work.files.map(({ text }) => text), builtInCards: work.builtInCards };
}

function readOptions() {
  return { ...setOptions(), lenient: true };
}

/**
 * @param {Partial<Work>} change
 * @param {Source} edited
 * @param {string} [field]
 */
function edit(change, edited, field) {
  if (field === undefined || field !== lastField) earlier.push(work);
  earlier.splice(0, earlier.length - MAX_UNDOS);
  [work, source, lastField] = [{ ...work, ...change }, edited, field];
  update();
  saveInAddress();
}

/** @param {Work} next */
function replaceWork(next) {
  [work, source, lastField] = [next, "text", undefined];
  builtIn.checked = work.builtInCards;
  cardFiles.load(work.files);
  update();
}

function update() {
  notice.textContent = "";
  undoButton.ariaDisabled = String(earlier.length === 0);
  const read = source === "text" ? readText() : readBoards();
  isSound = read !== undefined;
  textField.text = work.text;
  if (!read) {
    oddsRunner.cancel();
    advice.setSubject();
    return;
  }
  for (const side of SIDES) boards[side].show({ shown: read.shown[side] });
  const blanks = read.unsupported?.join(", ");
  const caution = blanks ? [{ problem: `not modelled, and played as blanks: ${blanks}` }] : [];
  textField.show(undefined, [...caution, ...read.warnings]);
  cardFiles.show(undefined, cards.warnings);
  notice.textContent = caution.map(sentence).join();
  element("label", HTMLElement).textContent = read.label ?? "";
  lockBoards(false);
  advice.setSubject({ text: work.text, options: readOptions(), names: boards.first.names });
  findOdds();
}

function readText() {
  textField.text = work.text;
  const read = tryRead(work.text);
  if (!read) return;
  const { first, second, rules: name, ...rest } = read.data;
  [record, rules.value] = [rest, name];
  boards.first.load(first);
  boards.second.load(second);
  return read;
}

function readBoards() {
  const faults = SIDES.map((side) => boards[side].numberFault());
  if (faults.some(Boolean)) {
    SIDES.forEach((side, at) => boards[side].show({ fault: faults[at] }));
    showOddsFault("Mend the board to see its odds.");
    return;
  }
  const [first, second] = SIDES.map((side) => boards[side].data);
  const read = tryRead({ ...record, rules: rules.value, first, second });
  if (read) work = { ...work, text: read.notation };
  return read;
}

/**
 * @param {string | MatchupData} matchup
 * @returns {Conversion | undefined} Nothing if it has a fault, which is then shown.
 */
function tryRead(matchup) {
  try {
    // The search needs the new set's cards even if the boards have some of another.
    if (typeof matchup !== "string") listSet(rules.value);
    const read = convert(matchup, readOptions());
    listSet(read.data.rules);
    return read;
  } catch (error) {
    if (!(error instanceof TavernError)) throw error;
    showFault(error);
  }
}

/** @param {string} name */
function listSet(name) {
  const { files, builtInCards } = work;
  if (cards.rules === name && listedFiles === files && listedBuiltIn === builtInCards) return;
  cards = listCards({ ...setOptions(), rules: name });
  [listedFiles, listedBuiltIn] = [files, builtInCards];
}

/** @param {TavernError} error */
function showFault(error) {
  const culprit = error.file === undefined ? source : "file";
  cardFiles.show(error, []);
  textField.show(culprit === "text" ? error : undefined, []);
  lockBoards(culprit === "text");
  const [, faultySide = "first", position] =
    /^(first|second)(?:\.minions\[(\d+)\])?/.exec(error.key ?? "") ?? [];
  const fault = {
    problem: sentence({ ...error, problem: error.problem.replace(`${error.key}: `, "") }),
    position: position === undefined ? undefined : Number(position),
  };
  for (const side of SIDES) {
    boards[side].show({ fault: culprit === "boards" && side === faultySide ? fault : undefined });
  }
  const place = { text: "the text below", boards: "the board", file: "the card file below" };
  showOddsFault(`Mend ${place[culprit]} to see the odds.`);
}

/**
 * While the text has a fault, editing a board would write over it.
 * @param {boolean} isLocked
 */
function lockBoards(isLocked) {
  rules.disabled = isLocked;
  for (const side of SIDES) element(side, HTMLElement).inert = isLocked;
}

function findOdds() {
  showOddsPending();
  const options = { ...readOptions(), battles: Number(battles.value) || undefined };
  oddsRunner.run("odds", work.text, options, (reply) => {
    if ("value" in reply) showOdds(reply.value);
    else showOddsFault(capitalised(reply.problem));
  });
}

/** The address always holds the work, so that reloading loses nothing. */
function saveInAddress() {
  clearTimeout(pendingAddress);
  pendingAddress = window.setTimeout(writeAddress, ADDRESS_MILLISECONDS);
}

async function writeAddress() {
  history.replaceState(null, "", await toFragment(work));
}

async function followAddress() {
  clearTimeout(pendingAddress);
  try {
    replaceWork(location.hash.length > 1 ? await fromFragment(location.hash) : work);
  } catch (error) {
    replaceWork(work);
    notice.textContent = `This link cannot be read: ${error instanceof Error ? error.message : ""}.`;
  }
}

element("text", HTMLElement).append(textField.element);
examples.append(...Array.from(EXAMPLES.keys(), (name) => make("option", {}, name)));
examples.onchange = () => {
  const text = EXAMPLES.get(examples.value);
  examples.value = "";
  if (text) edit({ text }, "text");
};
rules.onchange = () => edit({}, "boards");
battles.onchange = () => isSound && findOdds();
builtIn.onchange = () => edit({ builtInCards: builtIn.checked }, source);
element("clear", HTMLElement).onclick = () => {
  edit({ text: `rules ${rules.value}\nboard\nvs\n` }, "text");
};
undoButton.onclick = () => {
  const previous = earlier.pop();
  if (!previous) return;
  replaceWork(previous);
  saveInAddress();
};
element("share", HTMLElement).onclick = async () => {
  await writeAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    notice.textContent = "Copied. The link carries the whole matchup, with your card files.";
  } catch {
    notice.textContent = "The browser would not copy it. The link is in the address bar.";
  }
};
addEventListener("hashchange", () => {
  earlier.push(work);
  followAddress();
});
await followAddress();
