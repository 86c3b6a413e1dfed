// The reader's own tables. They are held in memory for the cells, and are neither sent nor stored.
import { button, element } from "../dom.js";
import { say } from "../words.js";
import { python } from "./python.js";

const MAX_MEGABYTES = 10;
const TABLE_SUFFIXES = [".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods"];

/** @type {Map<string, Uint8Array>} */
const held = new Map();
/** @type {FileChooser[]} */
export const choosers = [];

/**
 * Hand a file to Python, or throw before reading it.
 * @param {File} file
 * @returns {Promise<string>} its name there
 */
async function hold(file) {
  const name = file.name.normalize("NFC"); // as it would be typed
  if (!TABLE_SUFFIXES.some((suffix) => name.toLowerCase().endsWith(suffix))) throw new Error(say("Save it as .csv or .xlsx first."));
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(say("It is larger than {} MB. Keep fewer rows, or download the notebook.", MAX_MEGABYTES));
  python.setFiles(held.set(name, new Uint8Array(await file.arrayBuffer())));
  return name;
}

/** A button that takes a file, with a word on what becomes of it. */
export class FileChooser {
  #input = element("input", { type: "file", accept: TABLE_SUFFIXES.join(), hidden: "" });
  #status = element("span", { role: "status", class: "lb-status" });

  /** @param {(literal: string) => void} use gets the file's name, in quotes as Python writes it */
  constructor(use) {
    this.use = use;
    const about = say("Or drop it here: .csv or .xlsx, up to {} MB. It never leaves this browser, and is not kept after you reload or close the page.", MAX_MEGABYTES);
    const bar = element("div", { class: "lb-bar" }, this.button(), this.#input, this.#status);
    this.box = element("div", { class: "lb-files" }, bar, element("p", { class: "lb-offer" }, about));
    this.#input.addEventListener("change", async () => {
      await this.take([...(this.#input.files ?? [])]);
      this.#input.value = ""; // or the same file, once mended, could not be chosen again
    });
    if (choosers.push(this) === 1) takeDrops();
  }

  button() {
    return button(say("Choose a file"), () => this.#input.click());
  }

  /** @param {File[]} files */
  async take(files) {
    if (files.length > 1) return this.#status.replaceChildren(say("Drop one file at a time."));
    for (const file of files) {
      try {
        const literal = JSON.stringify(await hold(file));
        this.use(literal);
        this.#status.textContent = say("The cells can now read {}.", literal);
      } catch (error) {
        this.#status.textContent = say("{} was not opened.", file.name) + " " + /** @type {Error} */ (error).message;
      }
    }
  }
}

/** A file that misses its box would replace the page, or be pasted into an editor. So the nearest box takes it. */
function takeDrops() {
  /** @param {DragEvent} event */
  function take(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type !== "drop") return;
    const distance = (/** @type {FileChooser} */ { box }) => Math.abs(box.getBoundingClientRect().bottom - event.clientY);
    const nearest = choosers.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    nearest.box.scrollIntoView({ block: "nearest" });
    nearest.take([...event.dataTransfer.files]);
  }
  addEventListener("dragover", take, true);
  addEventListener("drop", take, true);
}
