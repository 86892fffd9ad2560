// The user's own card files: loading, editing and removing them.

import { element, make } from "./dom.js";
import { TextField } from "./text-field.js";

/** @import { TavernError, Warning } from "tavern-engine" */
/** @import { CardFile } from "./link.js" */

const MAX_BYTES = 4 << 20;

export class CardFiles {
  /** @type {readonly CardFile[]} */
  #files = [];
  /** @type {TextField[]} */
  #fields = [];
  #list = element("files", HTMLElement);
  #input = element("file", HTMLInputElement);
  #onEdit;

  /** @param {(files: readonly CardFile[], field?: string) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.#input.onchange = () => this.#open();
  }

  /** @param {readonly CardFile[]} files */
  load(files) {
    this.#files = files;
    this.#fields = files.map(({ name, text }, at) => {
      const field = new TextField(name, (edited) => {
        this.#files = this.#files.with(at, { name, text: edited });
        this.#onEdit(this.#files, `file-${at}`);
      });
      field.text = text;
      return field;
    });
    this.#list.replaceChildren(...files.map((_, at) => this.#entry(at)));
  }

  /**
   * @param {TavernError | undefined} fault
   * @param {Warning[][]} warnings
   */
  show(fault, warnings) {
    for (const [at, field] of this.#fields.entries()) {
      const own = fault?.file === at ? fault : undefined;
      field.show(own, warnings[at] ?? []);
      if (own || warnings[at]?.length) this.#list.children[at].setAttribute("open", "");
    }
  }

  /** @param {number} at */
  #entry(at) {
    const { name } = this.#files[at];
    const onclick = () => {
      this.#change(this.#files.toSpliced(at, 1));
      this.#input.focus();
    };
    const remove = make("button", { onclick, ariaLabel: `Remove ${name}` }, "Remove");
    return make("details", {}, make("summary", {}, name), this.#fields[at].element, remove);
  }

  /** @param {readonly CardFile[]} files */
  #change(files) {
    this.load(files);
    this.#onEdit(files);
  }

  /** A file takes the place of an earlier one of its name. */
  async #open() {
    const chosen = [...(this.#input.files ?? [])];
    const problems = [];
    this.#input.value = "";
    for (const file of chosen) {
      try {
        const opened = { name: file.name, text: await readText(file) };
        const at = this.#files.findIndex(({ name }) => name === file.name);
        this.#change(at < 0 ? [...this.#files, opened] : this.#files.with(at, opened));
      } catch (error) {
        problems.push(`${file.name}: ${error instanceof Error ? error.message : error}.`);
      }
    }
    element("file-fault", HTMLElement).textContent = problems.join(" ");
  }
}

/**
 * Unlike `File.text`, a `FileReader` follows the byte-order mark of UTF-16.
 * @param {File} file
 */
async function readText(file) {
  if (file.size > MAX_BYTES) {
    throw new Error(`expected at most ${MAX_BYTES >> 20} MiB, found ${file.size} bytes`);
  }
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  if (typeof reader.result !== "string") throw new Error("it could not be read");
  if (reader.result.includes("\uFFFD")) throw new Error("expected UTF-8 or UTF-16, found neither");
  return reader.result;
}
