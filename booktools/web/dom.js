// Small helpers for the document.

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
export function button(label, action) {
  const made = element("button", { type: "button", class: "lb-button" }, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * A part that the markup is known to have.
 * @template {Element} [Part=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 */
export const find = (within, selector) => /** @type {Part} */ (within.querySelector(selector));

/**
 * @template {Element} [Part=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 */
export const findAll = (within, selector) => /** @type {Part[]} */ ([...within.querySelectorAll(selector)]);

/**
 * What Python wrote as JSON in a script element; null if there is none.
 * @param {ParentNode} within
 * @param {string} selector
 */
export const readJson = (within, selector) => JSON.parse(within.querySelector(selector)?.textContent ?? "null");

/**
 * @param {string} name of the file
 * @param {BlobPart} content
 */
export function download(name, content, type = "application/octet-stream") {
  element("a", { href: URL.createObjectURL(new Blob([content], { type })), download: name }).click();
}
