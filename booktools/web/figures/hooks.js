// All that the tools know of a figure's markup, whichever kind it is. docs/figures.md lists the hooks.
import { find, findAll } from "../dom.js";

export const allFigures = () => findAll(document, "[data-figure]");

/**
 * @template {Element} [Part=HTMLElement]
 * @param {Element} figure
 * @param {"panel" | "setting" | "readout" | "table" | "play" | "link"} name
 * @returns {Part[]}
 */
export const parts = (figure, name) => findAll(figure, `[data-part="${name}"]`);

/**
 * @param {Element} figure
 * @returns {HTMLAnchorElement | undefined} none if the figure has no controls
 */
export const linkOf = (figure) => /** @type {HTMLAnchorElement[]} */ (parts(figure, "link"))[0];

/** @param {Element} figure */
export const descriptionOf = (figure) => find(figure, '[data-part="picture"]').ariaLabel ?? "";

/**
 * The text that a screen reader gives.
 * @param {Element} part
 */
export function spoken(part) {
  const copy = /** @type {Element} */ (part.cloneNode(true));
  for (const hidden of findAll(copy, "[aria-hidden]")) hidden.remove();
  return copy.textContent;
}
