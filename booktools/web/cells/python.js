// Python in a worker. Nothing of it is loaded before the first cell is run.
/* global linbookLibrary, linbookRuntime */
import { loadScript } from "../scripts.js";
import { PAGE } from "./page.js";

/** @param {string} name in the runtime's folder */
export const loadPacked = (name) => loadScript(`${PAGE.site}/_static/python/${name}?v=${PAGE.runtime}`);

/**
 * @typedef {object} Job
 * @property {() => {id: string, source: string, original: string}[]} cells the one to run, last, and those above
 * @property {(event: Partial<KernelEvent>) => void} hear ends with "idle", "stopped" or "crash"
 */

class Python {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Job[]} The first is running. */
  #jobs = [];

  /** @param {Job} job */
  run(job) {
    if (this.#jobs.push(job) === 1) this.#begin();
    else job.hear({ kind: "waiting" });
  }

  /**
   * An interrupt would need headers that a disk does not send, so this ends the worker.
   * @param {Partial<KernelEvent>} event
   */
  stop(event = { kind: "stopped" }) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const job of this.#jobs.splice(0)) job.hear(event);
  }

  async #begin() {
    const [job] = this.#jobs;
    if (this.#worker) return this.#worker.postMessage({ cells: job.cells() });
    job.hear({ kind: "loading" });
    try {
      await Promise.all([loadPacked("runtime.js"), loadPacked("library.js")]);
      if (job !== this.#jobs[0]) return; // it was stopped meanwhile
      // From disk a module worker can start from a data: address, and from no other.
      const worker = new Worker(`data:text/javascript,${encodeURIComponent(linbookLibrary.worker)}`, { type: "module" });
      worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
      worker.onerror = (error) => this.stop({ kind: "crash", text: error.message });
      const files = { ...linbookRuntime, ...linbookLibrary.files };
      worker.postMessage({ files, language: document.documentElement.lang, cells: job.cells() });
      this.#worker = worker;
    } catch (error) {
      this.stop({ kind: "crash", text: /** @type {Error} */ (error).message });
    }
  }

  /** @param {KernelEvent} event */
  #hear(event) {
    if (event.kind === "crash") return this.stop(event);
    this.#jobs[0].hear(event);
    if (event.kind === "idle" && this.#jobs.shift() && this.#jobs.length) this.#begin();
  }
}

export const python = new Python();
