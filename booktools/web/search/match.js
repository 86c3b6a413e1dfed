// What counts as the same word, on the search page and in the page that a hit opens.
import { element } from "../dom.js";

/**
 * The text without differences of case, width, accent, dash, kana or -ise/-ize.
 * Each character keeps its position, so a match here is a match in the original.
 * @param {string} text
 */
export function fold(text) {
  return text
    .replace(/[^ -~ぁ-鿿]/g, (character) => character.normalize("NFKD")[0])
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60))
    .replace(/[-‐–—−・]/g, " ")
    .replace(/(?<=[iy])z/g, "s")
    .replaceAll("’", "'")
    .replaceAll("ł", "l")
    .replaceAll("疑", "擬");
}

/** @param {string} text */
export const literally = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/**
 * A word of a folded query. It may be the start of a longer one, unless it is short or a number,
 * and a plural's s or the ending of -ise may differ. Japanese, without spaces, matches anywhere.
 * @param {string} word
 */
export function pattern(word) {
  // A formula such as x^tx may have spaces, and the index marks a raised letter in its own way.
  if (word.includes("^")) return `(?<![a-z])${[...word.replaceAll("^", "")].map(literally).join("[ ˆˬ]?")}`;
  const literal = literally(word);
  const start = /^\d/.test(word) ? "(?<![a-z\\d.])" : /^[a-z]/.test(word) ? "(?<![a-z])" : "";
  if (/\d[a-z]?$|^[a-z]{1,2}$/.test(word)) return `${start}${literal}(?![a-z\\d]|\\.\\d)`;
  return start + literal.replace(/(?<=[a-z]{4}is)(e[ds]?|ing|ation)$/, "(?:e|ing|ation)").replace(/(?<=[a-z]{2}[a-rt-z])s$/, "(?:s|\\b)");
}

/**
 * The text in pieces, with each match in a mark.
 * @param {string} text
 * @param {string} pattern
 * @param {(text: string) => (Node | string)[]} draw
 */
export function marked(text, pattern, draw = (piece) => [piece]) {
  const pieces = [];
  let done = 0;
  for (const match of fold(text).matchAll(new RegExp(pattern, "g"))) {
    pieces.push(...draw(text.slice(done, match.index)));
    done = match.index + match[0].length;
    pieces.push(element("mark", { class: "lb-match" }, ...draw(text.slice(match.index, done))));
  }
  return [...pieces, ...draw(text.slice(done))];
}
