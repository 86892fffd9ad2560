// A text that the engine reads, with its faults and warnings shown at their places.

import { make, sentence } from "./dom.js";

/** @typedef {{ problem: string, hint?: string, line?: number, column?: number }} Remark */

const PAUSE_MILLISECONDS = 200;
/** How many characters of a line show on each side of a fault. */
const CONTEXT = 30;

export class TextField {
  #area;
  #fault = make("div", { className: "fault", role: "alert" });
  #warnings = make("div", { className: "warning", role: "status" });
  /** @type {number | undefined} */
  #pause;

  /**
   * @param {string} label
   * @param {(text: string) => void} onEdit It is called when typing pauses, or the focus leaves.
   */
  constructor(label, onEdit) {
    this.#area = make("textarea", { ariaLabel: label, rows: 14, spellcheck: false, wrap: "off" });
    const report = () => {
      if (this.#pause === undefined) return;
      clearTimeout(this.#pause);
      this.#pause = undefined;
      onEdit(this.#area.value);
    };
    this.#area.oninput = () => {
      clearTimeout(this.#pause);
      this.#pause = window.setTimeout(report, PAUSE_MILLISECONDS);
    };
    this.#area.onblur = report;
    this.element = make("div", {}, this.#area, this.#fault, this.#warnings);
  }

  /** @param {string} text */
  set text(text) {
    if (this.#area.value !== text) this.#area.value = text;
  }

  /**
   * @param {Remark | undefined} fault
   * @param {Remark[]} warnings
   */
  show(fault, warnings) {
    this.#area.ariaInvalid = String(fault !== undefined);
    this.#fault.replaceChildren(...(fault ? [this.#remark(fault)] : []));
    this.#warnings.replaceChildren(...warnings.map((warning) => this.#remark(warning)));
  }

  /** @param {Remark} remark */
  #remark(remark) {
    const { line, column = 1 } = remark;
    if (line === undefined) return make("p", {}, sentence(remark));
    const lines = this.#area.value.split("\n");
    const characters = [...(lines[line - 1] ?? "")];
    const before = characters.slice(0, column - 1);
    const lineStart = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    const offset = lineStart + before.join("").length;
    const onclick = () => {
      this.#area.setSelectionRange(offset, offset);
      this.#area.focus();
    };
    return make(
      "p",
      {},
      make("button", { className: "place", onclick }, `Line ${line}, column ${column}`),
      ` ${sentence(remark)}`,
      make(
        "code",
        {},
        before.slice(-CONTEXT).join(""),
        make("mark", {}, characters[column - 1] ?? " "),
        characters.slice(column, column + CONTEXT).join(""),
      ),
    );
  }
}
