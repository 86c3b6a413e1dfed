// The reader's work, as docs/running-python.md describes it. Each item has a key of its own in
// localStorage, so that two tabs cannot overwrite each other's.
import { element } from "../dom.js";
import { say } from "../words.js";
import { PAGE } from "./page.js";

const WORK_FORMAT = "linbook-work";
const WORK_VERSION = 2;
const WORK_PREFIX = `${WORK_FORMAT}/1/`; // version 2 only adds kinds of item

/**
 * @param {string} key
 * @param {any} value
 */
function isWorkItem(key, value) {
  if (/^cell\/mine-\w{1,32}$/.test(key)) return Number.isFinite(value?.place) && typeof value.removed === "boolean";
  if (/^(code|undo)\//.test(key)) return ["text", "base", "page"].every((field) => typeof value?.[field] === "string");
  return key.startsWith("answer/") ? typeof value === "string" : key.startsWith("done/") && value === true;
}

/** Fires "change" when items come from elsewhere or are set here, and "unsaved" if storing fails. */
class Work extends EventTarget {
  /** @type {Map<string, any>} What could not be stored; null for an item that is removed. */
  #unsaved = new Map();
  /** @type {Window | null} The frame of shared-store.js, once it has loaded. */
  #shared = null;
  /** @type {Record<string, any>} What was set before that. */
  #early = {};

  constructor() {
    super();
    const refresh = () => this.dispatchEvent(new Event("change"));
    addEventListener("storage", refresh);
    addEventListener("pageshow", (event) => event.persisted && refresh());
    addEventListener("beforeunload", (event) => this.#unsaved.size && event.preventDefault());
  }

  /** @param {string} key */
  get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    try {
      const value = JSON.parse(localStorage.getItem(WORK_PREFIX + key) ?? "null");
      return isWorkItem(key, value) ? value : null;
    } catch {
      return null;
    }
  }

  /** @param {Record<string, any>} items null removes one */
  set(items) {
    if (this.#shared) this.#shared.postMessage(items, "*");
    else Object.assign(this.#early, items);
    this.#store(items);
  }

  /** Keep in step with static/page/shared-store.js, which says why. */
  shareBetweenFiles() {
    const frame = element("iframe", { src: `${PAGE.site}/_static/page/shared-store.html`, hidden: "" });
    addEventListener("message", ({ source, data }) => {
      if (source !== frame.contentWindow) return;
      if (this.#shared) return this.#store(data);
      this.#shared = frame.contentWindow;
      this.set({ ...this.items(), ...data, ...this.#early });
    });
    document.body.append(frame);
  }

  /** @param {Record<string, any>} items */
  #store(items) {
    for (const [key, value] of Object.entries(items)) {
      try {
        if (value === null) localStorage.removeItem(WORK_PREFIX + key);
        else localStorage.setItem(WORK_PREFIX + key, JSON.stringify(value));
        this.#unsaved.delete(key);
      } catch {
        this.#unsaved.set(key, value);
        this.dispatchEvent(new Event("unsaved"));
      }
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @returns {Record<string, any>} */
  items() {
    const keys = [...this.#unsaved.keys()];
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith(WORK_PREFIX)) keys.push(key.slice(WORK_PREFIX.length));
    } catch {
      // There is only what is unsaved.
    }
    return Object.fromEntries(keys.sort().map((key) => [key, this.get(key)]).filter(([, value]) => value !== null));
  }

  exported() {
    return { format: WORK_FORMAT, version: WORK_VERSION, items: this.items() };
  }

  /**
   * Add a file's items, or throw and change nothing.
   * @param {string} text
   * @returns {{count: number, before: Record<string, any>, undo: () => number}} `before` has what each item
   *   that changed was. `undo` spares those that have changed again, and counts them.
   */
  import(text) {
    const fault = new Error(say("this is not a file of work exported from the book."));
    let file;
    try {
      file = JSON.parse(text);
    } catch {
      throw fault;
    }
    if (file?.format !== WORK_FORMAT) throw fault;
    if (file.version > WORK_VERSION) throw new Error(say("the file is from a newer release of the book."));
    const isWhole = [1, WORK_VERSION].includes(file.version) && file.items?.constructor === Object;
    if (!isWhole || !Object.entries(file.items).every(([key, value]) => isWorkItem(key, value))) throw fault;
    const differs = (/** @type {string} */ key) => JSON.stringify(this.get(key)) !== JSON.stringify(file.items[key]);
    const before = Object.fromEntries(Object.keys(file.items).filter(differs).map((key) => [key, this.get(key)]));
    this.set(file.items);
    const undo = () => {
      // A cell's text and its place stay or go together.
      const subject = (/** @type {string} */ key) => key.slice(key.indexOf("/"));
      const spared = new Set(Object.keys(before).filter(differs).map(subject));
      this.set(Object.fromEntries(Object.entries(before).filter(([key]) => !spared.has(subject(key)))));
      return spared.size;
    };
    return { count: Object.keys(file.items).length, before, undo };
  }
}

export const work = new Work();
