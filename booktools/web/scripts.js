// What is large loads when it is needed, as a classic script: a page on disk can fetch no file.
import { element } from "./dom.js";
import { say } from "./words.js";

/** @type {Map<string, Promise<unknown>>} */
const loaded = new Map();

/**
 * Loads a script once. After a failure it tries again.
 * @param {string} address
 */
export function loadScript(address) {
  const loading = loaded.get(address) ?? new Promise((resolve, reject) => {
    const script = element("script", { src: address });
    script.onload = resolve;
    script.onerror = () => {
      loaded.delete(address);
      reject(new Error(say("{} could not be loaded. Copy the book's whole folder.", address.replace(/^.*\/|\?.*/g, ""))));
    };
    document.head.append(script);
  });
  loaded.set(address, loading);
  return loading;
}
