// Python in a worker. Nothing of it is loaded until the reader reaches for a cell.
/* global linbookLibrary, linbookRuntime */
import { loadScript } from "../scripts.js";
import { PAGE } from "./page.js";

/** @param {string} name in the runtime's folder */
export const loadPacked = (name) => loadScript(`${PAGE.site}/_static/python/${name}?v=${PAGE.runtime}`);

/**
 * @typedef {object} Job
 * @property {() => {cells?: SentCell[], path?: string}} request the cell to run, last, with those above; or a name to complete
 * @property {(event: Partial<KernelEvent>) => void} hear ends with "idle", "stopped" or "crash"
 */

class Python {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Job[]} The first is running. */
  #jobs = [];

  /** @type {Map<string, Uint8Array>} The reader's files, which cells find in their working folder. */
  #files = new Map();
  #areFilesSent = false;
  #hasStarted = false;
  /** Counts the changes of those files. */
  filesVersion = 0;

  /** @param {Map<string, Uint8Array>} files */
  setFiles(files) {
    [this.#files, this.#areFilesSent] = [new Map(files), false];
    this.filesVersion += 1;
  }

  /** @param {Job} job */
  run(job) {
    if (this.#jobs.push(job) === 1) this.#begin();
    else job.hear({ kind: this.#hasStarted ? "waiting" : "loading" });
  }

  /** @param {SentCell[]} cells to run unseen, if Python has yet to start */
  prepare(cells) {
    if (!this.#worker && !this.#jobs.length) this.run({ request: () => ({ cells }), hear() {} });
  }

  /**
   * The names that may follow, say, "lb."; none while Python is stopped.
   * @param {string} path
   * @returns {Promise<string[]>}
   */
  namesAfter(path) {
    if (!this.#worker && !this.#jobs.length) return Promise.resolve([]);
    return new Promise((resolve) => {
      this.run({ request: () => ({ path }), hear: ({ kind, names }) => kind === "waiting" || kind === "loading" || resolve(names ?? []) });
    });
  }

  /**
   * An interrupt would need headers that a disk does not send, so this ends the worker.
   * @param {Partial<KernelEvent>} event
   */
  stop(event = { kind: "stopped" }) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#areFilesSent = this.#hasStarted = false;
    for (const job of this.#jobs.splice(0)) job.hear(event);
  }

  async #begin() {
    const [job] = this.#jobs;
    if (this.#worker) return this.#worker.postMessage(this.#message(job));
    job.hear({ kind: "loading" });
    try {
      await Promise.all([loadPacked("runtime.js"), loadPacked("library.js")]);
      if (job !== this.#jobs[0]) return; // it was stopped meanwhile
      // From disk a module worker can start from a data: address, and from no other.
      const worker = new Worker(`data:text/javascript,${encodeURIComponent(linbookLibrary.worker)}`, { type: "module" });
      worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
      worker.onerror = (error) => this.stop({ kind: "crash", text: error.message });
      const packed = { ...linbookRuntime, ...linbookLibrary.files };
      worker.postMessage({ packed, language: document.documentElement.lang, ...this.#message(job) });
      this.#worker = worker;
    } catch (error) {
      this.stop({ kind: "crash", text: /** @type {Error} */ (error).message });
    }
  }

  /** @param {Job} job */
  #message(job) {
    const files = this.#areFilesSent ? undefined : this.#files;
    this.#areFilesSent = true;
    return { files, ...job.request() };
  }

  /** @param {KernelEvent} event */
  #hear(event) {
    if (event.kind === "crash") return this.stop(event);
    this.#hasStarted = true;
    this.#jobs[0].hear(event);
    if (event.kind === "idle" && this.#jobs.shift() && this.#jobs.length) this.#begin();
  }
}

export const python = new Python();
