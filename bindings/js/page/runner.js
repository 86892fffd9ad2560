/** @import { Job, Tasks } from "./worker.js" */

/**
 * @template T
 * @typedef {{ value: T } | { problem: string }} Reply
 */
/** @typedef {{ job: Job, answer(reply: Reply<unknown>): void }} Request */

/** A cancelled job may run this much longer, since a new worker has to load the cards again. */
const GRACE_MILLISECONDS = 250;

/** Runs one job at a time in a worker. A newer job cancels the older, which is never answered. */
export class Runner {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Request | undefined} */
  #wanted;
  /** @type {Request | undefined} */
  #running;
  /** @type {number | undefined} */
  #grace;

  /**
   * @template {keyof Tasks} Task
   * @param {Task} task
   * @param {string} text
   * @param {NonNullable<Parameters<Tasks[Task]>[1]>} options
   * @param {(reply: Reply<ReturnType<Tasks[Task]>>) => void} answer
   */
  run(task, text, options, answer) {
    this.cancel();
    this.#wanted = { job: { task, text, options }, answer };
    if (!this.#running) this.#startWanted();
  }

  cancel() {
    this.#wanted = undefined;
    if (!this.#running) return;
    this.#grace ??= window.setTimeout(() => {
      this.#endWorker();
      this.#startWanted();
    }, GRACE_MILLISECONDS);
  }

  #startWanted() {
    clearTimeout(this.#grace);
    this.#grace = undefined;
    this.#running = this.#wanted;
    if (this.#running) (this.#worker ??= this.#newWorker()).postMessage(this.#running.job);
  }

  #newWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#finish(data);
    worker.onerror = ({ message }) => {
      this.#endWorker();
      this.#finish({ problem: `the engine could not run: ${message ?? "it did not load"}` });
    };
    return worker;
  }

  #endWorker() {
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }

  /** @param {Reply<unknown>} reply */
  #finish(reply) {
    const answered = this.#running === this.#wanted ? this.#wanted : undefined;
    if (answered) this.#wanted = undefined;
    this.#startWanted();
    answered?.answer(reply);
  }
}
