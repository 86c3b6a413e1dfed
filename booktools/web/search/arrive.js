// In the page that a hit opens: unfold the passage, mark the words, and bring them into view.
import { marked } from "./match.js";

/**
 * @param {Element} place
 * @param {string} pattern
 */
function markMatches(place, pattern) {
  const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    if (!text.parentElement?.closest(".math, svg, script, style, form")) text.replaceWith(...marked(text.data, pattern));
  }
}

export function markArrival() {
  const address = new URL(location.href);
  const mark = address.searchParams.get("mark");
  const number = Number(address.searchParams.get("passage") ?? NaN);
  const target = document.getElementById(decodeURIComponent(address.hash.slice(1)));
  const place = document.querySelector(`[data-passage="${number}"]`) ?? target;
  if (!mark || !place) return;

  // Reloading the page, going Back to it or sharing its address is not another search.
  address.searchParams.delete("mark");
  address.searchParams.delete("passage");
  history.replaceState(history.state, "", address);

  const shown = place.matches("section") ? place.querySelector("h1, h2, h3") ?? place : place;
  markMatches(shown, mark);
  shown.classList.add("lb-found"); // the match may be a formula, or a synonym
  const reveal = () => {
    for (const fold of document.querySelectorAll("details:has(.lb-found)")) fold.setAttribute("open", "");
    if (place !== target) (shown.querySelector("mark") ?? shown).scrollIntoView({ block: "center" });
  };
  reveal();
  // Once the formulas are typeset the page goes to its anchor, and the passage may be far below that.
  const typeset = new MutationObserver(() => requestAnimationFrame(reveal));
  typeset.observe(document.documentElement, { attributeFilter: ["data-typeset"] });
  for (const type of ["wheel", "touchmove", "keydown"]) addEventListener(type, () => typeset.disconnect(), { passive: true });
}
