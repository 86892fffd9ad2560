// Runs the engine's slow calls off the page's thread.

import { bestOrder, odds, replayPage, TavernError } from "tavern-engine";

const tasks = { odds, bestOrder, replayPage };

/** @typedef {typeof tasks} Tasks */
/** @typedef {{ task: keyof Tasks, text: string, options: object }} Job */

addEventListener("message", (/** @type {MessageEvent<Job>} */ { data }) => {
  try {
    postMessage({ value: tasks[data.task](data.text, data.options) });
  } catch (error) {
    if (!(error instanceof TavernError)) throw error;
    postMessage({ problem: error.message });
  }
});
