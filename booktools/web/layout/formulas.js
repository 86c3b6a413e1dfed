import { findAll } from "../dom.js";

const SMALLEST = 0.8; // of its size: a formula that is still too wide scrolls

/** Shrinks each displayed formula that is too wide for its column. All are measured before any is changed. */
export function fitFormulas() {
  const boxes = findAll(document, "div.math:has(> math)");
  const scales = boxes.map((box) => {
    const natural = box.children[0].getBoundingClientRect().width / Number(box.style.getPropertyValue("--lb-scale") || 1);
    return Math.max(SMALLEST, Math.min(1, Math.floor((100 * box.offsetWidth) / natural - 0.5) / 100));
  });
  boxes.forEach((box, k) => scales[k] && box.style.setProperty("--lb-scale", `${scales[k]}`)); // a folded one has no size
}
