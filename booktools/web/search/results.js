// The search page: hits appear as the reader types, and the query stays in the address.
/* global SEARCH_INDEX */
import { button, element } from "../dom.js";
import { say } from "../words.js";
import { fold, marked } from "./match.js";
import { searcher } from "./rank.js";

const AT_A_TIME = 30;
const EXCERPT = document.documentElement.lang === "ja" ? 120 : 240;

/** @param {string} text with the marks for subscripts and superscripts of booktools/source/plain_maths.py */
const withScripts = (text) =>
  text.split(/((?:ˬ.)+|(?:ˆ.)+)/).map((piece, k) => {
    const plain = piece.replace(/[ˬˆ]/g, "");
    return k % 2 ? element(piece[0] === "ˬ" ? "sub" : "sup", {}, plain) : plain;
  });

/**
 * @param {string} text
 * @param {RegExp} word
 */
function excerpt(text, word) {
  const at = fold(text).search(word);
  const start = at < EXCERPT * 0.7 ? 0 : at - EXCERPT / 4;
  let shown = text.slice(start, start + EXCERPT);
  if (start > 0) shown = shown.replace(/^([!-~]* )?/, "…");
  if (start + EXCERPT < text.length) shown = shown.replace(/( [!-~]*)?$/, "…");
  return shown;
}

/** @param {Found} result */
function item({ hit, words, passage: [number, text] = ["", ""], named }) {
  const { folder, pages } = SEARCH_INDEX;
  const mark = words.map((word) => word.source).join("|");
  const query = new URLSearchParams(named || !number ? { mark } : { mark, passage: number });
  const address = `${folder}/${hit.page}.html?${query}#${hit.anchor}`;
  const kind = hit.kind === "term" ? say("Term") : hit.kind === "figure" ? say("Figure") : "";
  const where = element("p", { class: "lb-where" }, kind && `${kind} · `, say("In {}", pages[hit.page]));
  if (hit.entry) where.append(" · ", element("a", { href: `${folder}/glossary.html#${hit.entry}` }, pages.glossary));
  return element(
    "li",
    {},
    element("a", { href: address }, ...marked(hit.title, mark, withScripts)),
    where,
    element("p", {}, ...marked(excerpt(text, words[0]), mark, withScripts)),
  );
}

export function showResults() {
  const field = /** @type {HTMLInputElement} */ (document.querySelector(".lb-search input"));
  if (!field) return;
  const searchBook = searcher(SEARCH_INDEX);
  const [summary, list] = document.querySelectorAll("#search-results > *");
  /** @type {Found[]} */
  let found = [];

  const more = button(say("Show more"), () => {
    const first = list.children.length;
    show(first + AT_A_TIME);
    list.children[first].querySelector("a")?.focus();
  });

  /** @param {number} count kept in the history, so that Back returns to as long a list */
  function show(count) {
    list.replaceChildren(...found.slice(0, count).map(item));
    more.hidden = found.length <= count;
    history.replaceState({ ...history.state, count }, "", `?${new URLSearchParams({ q: field.value })}`);
    for (const twin of document.querySelectorAll("a.lb-twin")) /** @type {HTMLAnchorElement} */ (twin).search = location.search;
  }

  function search(count = AT_A_TIME) {
    const query = field.value.trim();
    const answer = searchBook(query);
    found = answer.found;
    if (!query) summary.textContent = say("Search for a term, a result such as Theorem 2.5, a function, or any words of the text.");
    else if (!found.length) summary.textContent = say("Nothing was found for “{}”.", query);
    else if (answer.respelt) summary.textContent = say("Nothing was found for “{}”. These are the places for “{}”.", query, answer.respelt);
    else summary.textContent = found.length > 1 ? say("{} places found.", found.length) : say("1 place found.");
    show(count);
  }

  list.after(more);
  field.addEventListener("input", () => search());
  field.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("a")?.focus();
  });
  field.value = new URLSearchParams(location.search).get("q") ?? "";
  search(history.state?.count);
  field.focus({ preventScroll: true });
}
