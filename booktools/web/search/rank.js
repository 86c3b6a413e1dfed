// The hits for a query, best first.
import { fold, pattern } from "./match.js";
import { speller } from "./spelling.js";

const QUESTION = /^what(?: is| are|'s)(?: an?| the)? |(?:とは|って|について|の意味)(?:何か?|なに)?(?:ですか)?[?？]?$/gi;

/**
 * The function that searches this index.
 * @param {SearchIndex} index
 */
export function searcher(index) {
  const { greek, hits } = index;
  const letterNames = Object.fromEntries(Object.entries(greek).map(([name, letter]) => [letter, name]));
  const kinds = Object.entries({
    ...index.kinds,
    thm: "theorem", section: "section", "§": "section", 節: "section",
    solution: "exercise", problem: "exercise", 解答: "exercise", 演習問題: "exercise",
  });
  // Among names that fit a query equally well, the place where a term is taught comes first.
  const PREFERENCE = { term: 7, block: 3, heading: 3, figure: 0, api: 0 };

  /** @param {string} query Japanese is parted from Latin, so that L1正則化 is L1 正則化. */
  function wordsOf(query) {
    const text = fold(query.normalize("NFKC").replace(/\\ell/g, "l").replace(/(?<=\bl)[_^]\{?(?=\d)/gi, "").replace(/\^\{?\\top\}? ?/g, "^T").replace(/\^\{/g, "^"));
    const words = text.replaceAll("シキイ", "閾").match(/[ぁ-鿿々]+|[^\sぁ-鿿々,;:?!"“”、。「」()$\\{}]+/g) ?? [];
    return words
      .map((word) => word.replace(/^[.']+|[.']+$|'s$|(?<=...)ー$/g, ""))
      .filter(Boolean)
      .map((word) => word.replace(/^[a-z]+(?=\^|$)/, (name) => (Object.hasOwn(greek, name) ? greek[name] : name)));
  }

  /** @param {string} name */
  const keyOf = (name) => wordsOf(name).join("").replace(/\^|(?<=[a-z]{3})(s|ing)$/g, "");

  /** @param {string} word */
  const matcher = (word) => new RegExp(Object.hasOwn(letterNames, word) ? `${word}|${pattern(letterNames[word])}` : pattern(word));

  /** @param {string[]} words */
  const phrase = (words) => new RegExp(words.map((word) => `(?:${matcher(word).source})`).join("(?:'s)? ?"));

  const folded = hits.map((hit) => ({
    hit,
    title: fold(hit.title),
    names: hit.names.map((name) => ({ text: fold(name), key: keyOf(name) })),
    passages: hit.passages.map((passage) => ({ passage, text: fold(passage[1]) })),
  }));

  /**
   * Hits with all the words in a name, which rank by how much of it they are, or else in a passage.
   * @param {string} query
   * @param {RegExp[]} words
   * @returns {Found[]}
   */
  function containing(query, words) {
    const key = keyOf(query);
    const together = phrase(wordsOf(query));
    /** @param {string} text */
    const holds = (text) => words.every((word) => word.test(text));
    return folded.flatMap(({ hit, title, names, passages }) => {
      const named = names.filter((name) => name.key === key || (key.length > 4 && name.key.startsWith(key)) || holds(name.text));
      const fitting = passages.filter(({ text }) => holds(`${title} ${text}`));
      const exact = fitting.filter(({ text }) => together.test(text));
      if (named.length) {
        const share = Math.max(...named.map((name) => Math.min(1, key.length / name.key.length)));
        const own = named[0] === names[0] ? 0.1 : 0;
        return { hit, words, passage: hit.passages[0], named: true, score: 10 + 10 * share + PREFERENCE[hit.kind] + own };
      }
      const best = exact[0] ?? fitting.find(({ text }) => holds(text)) ?? fitting[0];
      const score = 1 + Math.min(exact.length, 3) + (hit.kind === "api" ? 0 : 0.5);
      return best ? { hit, words, passage: best.passage, named: hit.kind === "term", score } : [];
    });
  }

  /** @param {string} query */
  function byWords(query) {
    const key = keyOf(query);
    if (!key) return [];
    const synonyms = folded
      .filter(({ hit, names }) => hit.kind === "term" && names.some((name) => name.key === key))
      .flatMap(({ hit }) => hit.names)
      .flatMap((name) => containing(name, [phrase(wordsOf(name))]))
      .map((found) => ({ ...found, score: found.score / 2 }));
    return [...containing(query, wordsOf(query).map(matcher)), ...synonyms];
  }

  /**
   * "Theorem 2.5", "thm 2.5", "2.5" or "2.5 節": what has that number, then what mentions it.
   * @param {string} query
   * @returns {Found[] | undefined} nothing if the query is not of this kind
   */
  function byNumber(query) {
    const [, before, number, after] = fold(query.normalize("NFKC")).match(/^(\D*?)[. ]*((?:\d+|\ba)\.\d+(?:\.\d+|[a-z])?)\b[. ]*(.*)$/) ?? [];
    const word = after === "節" ? after : before;
    const kind = word && kinds.find(([name]) => fold(name).startsWith(word))?.[1];
    if (!number || (word ? !kind : after)) return undefined;
    const within = kind === "exercise" || kind === "figure" ? "(?:\\.\\d+)?" : ""; // "Exercise 3.1" asks for all those of the section
    const label = new RegExp(`^[^\\d(]*${pattern(number).replace("(?![", `${within}(?![`)}`);
    // Results share one counter, so "Theorem 2.4" can only mean Definition 2.4.
    const blocks = kind === "section" || kind === "figure" ? [] : folded.filter(({ hit, title }) => hit.kind === "block" && label.test(title) && (!within || hit.anchor.startsWith(kind ?? "")));
    const figures = kind && kind !== "figure" ? [] : folded.filter(({ hit, title }) => hit.kind === "figure" && label.test(title));
    const sections = kind && kind !== "section" ? [] : folded.filter(({ title }) => title.startsWith(`${number} `));
    const found = [...blocks, ...figures, ...sections].flatMap(({ hit, title }) => {
      const name = title.match(label)?.[0] ?? "";
      const words = [new RegExp(pattern(name))];
      const mentions = hit.kind === "block" || hit.kind === "figure" ? containing(name, words) : [];
      return [{ hit, words, passage: hit.passages[0], named: true, score: 100 }, ...mentions];
    });
    return found.length || kind ? found : undefined;
  }

  /** @param {string} query */
  function find(query) {
    const found = (byNumber(query) ?? byWords(query)).sort((a, b) => b.score - a.score);
    const seen = new Set();
    return found.filter(({ hit }) => !seen.has(hit) && seen.add(hit));
  }

  const respell = speller(() => folded.flatMap(({ names, passages }) => [...names, ...passages].map(({ text }) => text)));

  /**
   * The hits, and the spelling that found them if that typed found none.
   * @param {string} typed
   */
  return (typed) => {
    const query = typed.trim().replace(QUESTION, "") || typed.trim();
    const found = find(query);
    if (found.length) return { found, respelt: "" };
    const respelt = wordsOf(query).map((word) => (find(word).length ? word : respell(word))).join(" ");
    return { found: /\d/.test(query) ? [] : find(respelt), respelt };
  };
}
