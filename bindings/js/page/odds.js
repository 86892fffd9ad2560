// The odds panel: the three chances, the figures and the histogram of damage.

import { capitalised, element, make } from "./dom.js";

/** @import { Odds } from "tavern-engine" */

export const VERDICTS = /** @type {const} */ (["win", "tie", "loss"]);

const panel = element("odds", HTMLElement);
const fault = element("odds-fault", HTMLElement);

/**
 * Only what is impossible or certain shows as 0 or 100.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  if (chance < 1 - 1e-12 && chance >= 0.9995) return ">99.9%";
  return `${(100 * chance).toFixed(1)}%`;
}

/** Dims the figures, which are those of an earlier edit. */
export function showOddsPending() {
  panel.ariaBusy = "true";
  fault.textContent = "";
}

/** @param {string} problem */
export function showOddsFault(problem) {
  panel.ariaBusy = "false";
  panel.classList.add("stale");
  fault.textContent = problem;
  element("chances", HTMLElement).textContent = "No odds yet";
}

/** @param {Odds} odds */
export function showOdds(odds) {
  panel.ariaBusy = "false";
  panel.classList.remove("stale");
  element("chances", HTMLElement).replaceChildren(
    ...VERDICTS.map((verdict) =>
      make(
        "span",
        { className: verdict },
        make("b", {}, percent(odds[verdict])),
        ` ${capitalised(verdict)} `,
      ),
    ),
  );
  element("shares", HTMLElement).replaceChildren(
    ...VERDICTS.map((verdict) => {
      const share = make("span", { className: verdict });
      share.style.width = `${100 * odds[verdict]}%`;
      return share;
    }),
  );
  element("figures", HTMLElement).replaceChildren(...figures(odds));
  element("method", HTMLElement).textContent = method(odds);
  element("histogram", HTMLElement).replaceChildren(...bars(odds.damage));
}

/** @param {Odds} odds */
function figures(odds) {
  const lethal = (/** @type {number | null} */ chance) => chance !== null && percent(chance);
  const all = {
    "Win damage": odds.mean_damage_dealt?.toFixed(1),
    "You kill": lethal(odds.lethal_dealt),
    "Loss damage": odds.mean_damage_taken?.toFixed(1),
    "You die": lethal(odds.lethal_taken),
  };
  return Object.entries(all).flatMap(([name, value]) =>
    value ? [make("div", {}, make("dt", {}, name), make("dd", {}, value))] : [],
  );
}

/** @param {Odds} odds */
function method(odds) {
  const unfinished = odds.unfinished > 0 ? ` ${percent(odds.unfinished)} never finish.` : "";
  if (odds.battles === null) return `Exact: every battle was followed.${unfinished}`;
  const intervals = [odds.win_interval, odds.tie_interval, odds.loss_interval];
  const margin = Math.max(...intervals.map(([low, high]) => 50 * (high - low)));
  const battles = odds.battles.toLocaleString("en");
  return `From ${battles} battles: ±${margin.toPrecision(1)} points at 95% confidence.${unfinished}`;
}

/** @param {Odds["damage"]} damage */
function bars(damage) {
  const MAX_LABELS = 16;
  const tallest = Math.max(...damage.map(({ probability }) => probability));
  const stride = Math.ceil(damage.length / MAX_LABELS);
  const origin = Math.max(
    0,
    damage.findIndex(({ amount }) => amount >= 0),
  );
  return damage.map(({ amount, probability }, at) => {
    const verdict = VERDICTS[1 - Math.sign(amount)];
    const size = Math.abs(amount);
    const words = { win: `Deal ${size}`, tie: "Tie", loss: `Take ${size}` }[verdict];
    const title = `${words}: ${percent(probability)}`;
    const bar = make("i");
    bar.style.height = `${(100 * probability) / tallest}%`;
    return make(
      "li",
      { className: verdict, title },
      bar,
      (at - origin) % stride === 0 && make("small", { ariaHidden: "true" }, String(size)),
      make("span", { className: "spoken" }, title),
    );
  });
}
