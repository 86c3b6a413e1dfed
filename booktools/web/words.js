// The interface's words. A Japanese page carries booktools/locale/ja.json.
import { readJson } from "./dom.js";

/** @type {Record<string, string>} */
const catalogue = readJson(document, "#lb-words") ?? {};

/**
 * The text in the page's language, with each {} filled in turn.
 * @param {string} english a literal: the tests find the texts in the source
 * @param {(string | number)[]} values
 */
export function say(english, ...values) {
  return (catalogue[english] ?? english).replaceAll("{}", () => String(values.shift()));
}
