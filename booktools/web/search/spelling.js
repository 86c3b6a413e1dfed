import { literally } from "./match.js";

/**
 * A function that mends one slip in a word: a letter wrong, missing, extra, or swapped with the next.
 * Of the book's words that fit it gives the commonest, and otherwise the word itself.
 * @param {() => string[]} texts the book's, folded
 */
export function speller(texts) {
  let book = "";
  return (/** @type {string} */ word) => {
    const isLatin = /^[a-z]+$/.test(word);
    if (word.length < (isLatin ? 4 : 3)) return word;
    const letter = isLatin ? "[a-z]" : "[ァ-鿿]";
    const letters = [...word].map(literally);
    const slips = letters.flatMap((own, k) => {
      const [before, after] = [letters.slice(0, k).join(""), letters.slice(k + 1)];
      const rest = after.join("");
      return [`${before}${letter}?${rest}`, `${before}${letter}${own}${rest}`, `${before}${after[0] ?? ""}${own}${after.slice(1).join("")}`];
    });
    const edge = isLatin ? "\\b" : "";
    book ||= texts().join("\n");
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const [fit] of book.matchAll(new RegExp(`${edge}(?:${slips.join("|")})${edge}`, "g"))) counts.set(fit, (counts.get(fit) ?? 0) + 1);
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? word;
  };
}
