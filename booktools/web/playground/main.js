// The entry point of the playground, which goes with the library: into a page, or to anywidget.
import { find, findAll } from "../dom.js";
import { activate } from "./controls.js";

// Only a playground in a page has an id.
for (const root of findAll(document, ".lb-playground[id]:not(.pg-live)")) activate(/** @type {PlaygroundForm} */ (root));

export default {
  /**
   * anywidget calls the returned function when the view is removed.
   * @param {{ model: { get: (name: string) => string }, el: HTMLElement }} view
   */
  render({ model, el }) {
    el.innerHTML = model.get("markup");
    return activate(find(el, "form"));
  },
};
