/* exported element, button, download */

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
function button(label, action) {
  const made = element("button", { type: "button", class: "lb-button" }, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {string} name of the file
 * @param {unknown} data to be saved as JSON
 */
function download(name, data) {
  const file = new Blob([JSON.stringify(data, null, 1)], { type: "application/octet-stream" });
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}
