// Shows one of the page's steps at a time. The address keeps the step, so a link can name one.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

const steps = [...document.querySelectorAll("section")];
const last = steps.length - 1;
const slider = element("slider", HTMLInputElement);
const spoken = element("spoken", HTMLElement);
let current = 0;

/** @type {{button: HTMLButtonElement, target: () => number}[]} */
const moves = [
  { button: element("first", HTMLButtonElement), target: () => 0 },
  { button: element("back", HTMLButtonElement), target: () => Math.max(current - 1, 0) },
  { button: element("next", HTMLButtonElement), target: () => Math.min(current + 1, last) },
  { button: element("last", HTMLButtonElement), target: () => last },
];

/** @param {number} step */
function show(step) {
  steps[current].classList.remove("current");
  current = step;
  steps[current].classList.add("current");
  slider.valueAsNumber = current;
  // A button that is really disabled would drop the keyboard's focus.
  for (const { button, target } of moves) {
    button.setAttribute("aria-disabled", String(target() === current));
  }
  const parts = steps[current].querySelectorAll("h2, .odds, .log > li");
  spoken.textContent = [...parts].map((part) => part.textContent).join(" ");
}

/** @type {number | undefined} */
let pendingAddress;

/** @param {number} step */
function go(step) {
  show(step);
  // Browsers refuse changes of address that come as fast as a held key.
  clearTimeout(pendingAddress);
  pendingAddress = window.setTimeout(() => history.replaceState(null, "", `#${step}`), 200);
}

function followAddress() {
  const named = /^#(\d+)$/.exec(location.hash);
  show(named ? Math.min(Number(named[1]), last) : 0);
}

for (const { button, target } of moves) {
  button.addEventListener("click", () => go(target()));
}
slider.addEventListener("input", () => go(slider.valueAsNumber));
window.addEventListener("hashchange", followAddress);
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const move = moves.find(({ button }) => button.getAttribute("aria-keyshortcuts") === event.key);
  if (!move) return;
  event.preventDefault();
  go(move.target());
});
followAddress();
