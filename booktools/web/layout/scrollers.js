// A box that scrolls sideways says on which side there is more. Only such a box is a stop for Tab.
import { findAll } from "../dom.js";
import { fitFormulas } from "./formulas.js";

const BOXES = "div.math, pre, .pst-scrollable-table-container";

/** @param {Element} box */
const sidesWithMore = ({ scrollLeft, scrollWidth, clientWidth }) =>
  `${scrollLeft > 1 ? "left" : ""} ${scrollWidth - clientWidth - scrollLeft > 1 ? "right" : ""}`.trim();

/** @param {HTMLElement[]} boxes */
const mark = (boxes) => {
  const sides = boxes.map(sidesWithMore); // all are measured first, so that the page is laid out once
  boxes.forEach((box, k) => {
    if (sides[k]) box.dataset.more = sides[k];
    else delete box.dataset.more;
    box.tabIndex = sides[k] ? 0 : -1;
  });
};

const markAll = () => {
  fitFormulas();
  mark(findAll(document, BOXES));
};

let timer = 0;
const markSoon = () => {
  clearTimeout(timer);
  timer = setTimeout(markAll, 100);
};

export function markScrollers() {
  markAll();
  addEventListener("resize", markSoon);
  document.addEventListener("toggle", markSoon, true);
  document.addEventListener("scroll", ({ target }) => target instanceof HTMLElement && target.matches(BOXES) && mark([target]), true);
  new MutationObserver(markSoon).observe(document.body, { childList: true, characterData: true, subtree: true });
}
