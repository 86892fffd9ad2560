// What the user asks for beyond the odds: the best order, and replays.

import { capitalised, element, make } from "./dom.js";
import { percent, VERDICTS } from "./odds.js";
import { Runner } from "./runner.js";

/** @import { BestOrder, Objective, ReadOptions } from "tavern-engine" */
/** @typedef {{ text: string, options: ReadOptions, names: string[] }} Subject */

const answer = element("answer", HTMLElement);
const viewer = element("viewer", HTMLDialogElement);
const orderButton = element("order", HTMLButtonElement);

export class Advice {
  #runner = new Runner();
  /** @type {Subject | undefined} */
  #subject;
  #reorder;

  /** @param {(order: number[]) => void} reorder It gets positions from 1. */
  constructor(reorder) {
    this.#reorder = reorder;
    orderButton.onclick = () => this.#findOrder();
    for (const outcome of VERDICTS) {
      const button = element(`watch-${outcome}`, HTMLButtonElement);
      button.onclick = () => this.#watch(outcome, button);
    }
  }

  /**
   * Drops whatever was asked about the matchup before.
   * @param {Subject} [subject] There is none while the matchup has a fault.
   */
  setSubject(subject) {
    this.#subject = subject;
    this.#stop();
    for (const button of document.querySelectorAll(".actions button")) {
      button.toggleAttribute("disabled", !subject);
    }
  }

  #stop() {
    this.#runner.cancel();
    answer.replaceChildren();
  }

  /**
   * @param {string} doing
   * @param {HTMLElement} origin Where the keyboard goes back to.
   */
  #showWaiting(doing, origin) {
    const onclick = () => {
      this.#stop();
      origin.focus();
    };
    answer.replaceChildren(
      make("progress", { ariaLabel: doing }),
      make("p", {}, doing),
      make("button", { onclick }, "Cancel"),
    );
  }

  #findOrder() {
    if (!this.#subject) return;
    const { text, options, names } = this.#subject;
    const objective = /** @type {Objective} */ (element("objective", HTMLSelectElement).value);
    this.#showWaiting("Trying the orders of your board…", orderButton);
    this.#runner.run("bestOrder", text, { ...options, objective }, (reply) => {
      if ("problem" in reply) showProblem(reply.problem);
      else this.#showOrder(reply.value, names);
    });
  }

  /**
   * @param {BestOrder} best
   * @param {string[]} names
   */
  #showOrder(best, names) {
    const orders = `${best.orders.toLocaleString("en")} order${best.orders === 1 ? "" : "s"}`;
    const caveat = best.cut_short ? " The battles are long, so some orders were left out." : "";
    if (!best.improved) {
      const verdict = best.proven ? "none is better than yours" : "none is clearly better";
      answer.replaceChildren(make("p", {}, `Of ${orders}, ${verdict}.${caveat}`));
      return;
    }
    const points = `${(100 * best.gain).toFixed(1)} points`;
    const gain = {
      win: `wins ${percent(best.after.win)}, up from ${percent(best.before.win)}`,
      survive: `adds ${points} to your chance to survive`,
      damage: `adds ${best.gain.toFixed(2)} to the mean damage`,
    }[best.objective];
    const onclick = () => {
      this.#reorder(best.order);
      orderButton.focus();
    };
    answer.replaceChildren(
      make(
        "p",
        {},
        make("b", {}, `The best of ${orders} ${gain}: `),
        `${best.order.map((position) => names[position - 1]).join(" → ")}.${caveat}`,
      ),
      make("button", { className: "primary", onclick }, "Use this order"),
    );
  }

  /**
   * @param {(typeof VERDICTS)[number]} outcome
   * @param {HTMLElement} button
   */
  #watch(outcome, button) {
    if (!this.#subject) return;
    const { text, options } = this.#subject;
    this.#showWaiting(`Looking for a ${outcome}…`, button);
    this.#runner.run("replayPage", text, { ...options, outcome }, (reply) => {
      if ("problem" in reply) return showProblem(reply.problem);
      answer.replaceChildren();
      showReplay(reply.value, button);
    });
  }
}

/** @param {string} problem */
function showProblem(problem) {
  answer.replaceChildren(make("p", {}, `${capitalised(problem)}.`));
}

/**
 * @param {string} html
 * @param {HTMLElement} origin
 */
function showReplay(html, origin) {
  const src = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  const frame = make("iframe", { title: "Replay", src });
  frame.onload = () => {
    frame.contentWindow?.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") viewer.close();
    });
    frame.contentWindow?.focus();
  };
  element("save", HTMLAnchorElement).href = src;
  element("frame", HTMLElement).replaceChildren(frame);
  viewer.onclose = () => {
    frame.remove();
    URL.revokeObjectURL(src);
    origin.focus();
  };
  viewer.showModal();
}
