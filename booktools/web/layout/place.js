// Keeps the reader's place through Back, a reload and a switch of edition. The figures' settings
// go into the address, where the figures read them. The rest goes into the history entry.
import { findArticle } from "./theme.js";

/** @typedef {{ at: number, open: number[] }} Place `at` counts landmarks, with a fraction. */
const PAUSE_MS = 200; // browsers limit how often the history may be rewritten
const READING_LINE = 80; // pixels from the top: just under the header
const CARRIED = "place"; // in the switch's address: at, the count of landmarks, and the open folds

export function keepPlace() {
  const article = findArticle();
  if (!article) return;
  // Both editions have the same of these, in the same order.
  const landmarks = [...article.querySelectorAll("h1, h2, h3, .lb-block, div.cell, details")];
  const folds = [...article.querySelectorAll("details")];
  const twin = /** @type {HTMLAnchorElement | null} */ (document.querySelector("a.lb-twin"));

  const edges = () => [...landmarks.map((mark) => mark.getBoundingClientRect().top), article.getBoundingClientRect().bottom];

  /** @returns {Place} */
  function currentPlace() {
    const tops = edges();
    const k = tops.slice(0, -1).findLastIndex((top) => top <= READING_LINE);
    const at = k < 0 || scrollY === 0 ? 0 : k + Math.min((READING_LINE - tops[k]) / (tops[k + 1] - tops[k]), 0.9999);
    return { at, open: folds.flatMap((fold, i) => (fold.open ? [i] : [])) };
  }

  /** @param {number} at */
  function scrollToPlace(at) {
    const [top, next] = edges().slice(Math.floor(at));
    scrollTo({ top: at && scrollY + top + (at % 1) * (next - top) - READING_LINE, behavior: "instant" });
  }

  /** The address's query, with the settings of each figure that is not as it opens. */
  function currentQuery() {
    const query = new URLSearchParams(location.search);
    query.delete(CARRIED);
    for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[data-opening]"))) {
      for (const key of [...query.keys()]) if (key.startsWith(`${link.hash.slice(1)}.`)) query.delete(key);
      if (link.search !== link.dataset.opening) new URLSearchParams(link.search).forEach((value, key) => query.set(key, value));
    }
    return query;
  }

  /** @returns {Place | undefined} */
  function carriedPlace() {
    const [at, count, ...open] = new URLSearchParams(location.search).get(CARRIED)?.split("_").map(Number) ?? [];
    return count === landmarks.length && at >= 0 && at < count ? { at, open } : undefined;
  }

  /** @type {Place | undefined} Where to go once the formulas have their size. */
  let wanted = history.state?.place ?? carriedPlace();
  let [timer, isSettled] = [0, false];

  function remember() {
    clearTimeout(timer);
    const place = { ...currentPlace(), ...(!isSettled && wanted && { at: wanted.at }) };
    const [address, query] = [new URL(location.href), currentQuery()];
    address.search = `${query}`;
    history.replaceState({ ...history.state, place }, "", address);
    query.set(CARRIED, [place.at.toFixed(4), landmarks.length, ...place.open].join("_"));
    if (twin) twin.search = `${query}`;
  }

  function rememberSoon() {
    clearTimeout(timer);
    timer = setTimeout(remember, PAUSE_MS);
  }

  if (wanted) folds.forEach((fold, i) => (fold.open = Boolean(wanted?.open.includes(i))));
  // Typesetting changes the height of everything above the place. A reader who has set off stays.
  for (const type of ["wheel", "touchmove", "keydown"]) addEventListener(type, () => (isSettled = true), { once: true, passive: true });
  new MutationObserver(() => {
    if (!isSettled && wanted) scrollToPlace(wanted.at);
    else if (!isSettled) document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
    [wanted, isSettled] = [undefined, true];
    rememberSoon();
  }).observe(document.documentElement, { attributeFilter: ["data-typeset"] });

  for (const type of ["input", "change", "toggle", "scroll", "click", "keyup"]) addEventListener(type, rememberSoon, true);
  addEventListener("beforeunload", remember);
  // Back within a page. The browser would go to the entry's anchor, which the reader may have left far behind.
  addEventListener("popstate", ({ state }) => state?.place && requestAnimationFrame(() => scrollToPlace(state.place.at)));
  addEventListener(
    "click",
    ({ target }) => {
      const link = target instanceof Element && target.closest("a[href]");
      if (!(link instanceof HTMLAnchorElement)) return;
      remember();
      // Without the query, a link within this page would load it afresh.
      if (link.pathname === location.pathname && link.hash && !link.search) link.href = link.hash;
    },
    true,
  );
}
