// The row of buttons under each figure, and the one that presents a statement, a proof or a cell.
import { button, element, findAll } from "../dom.js";
import { say } from "../words.js";
import { copy } from "./clipboard.js";
import { allFigures, descriptionOf, linkOf } from "./hooks.js";
import { presentFigure, presentText } from "./present.js";
import { saveFigure } from "./save.js";

/** @param {Element} figure */
function iframeCode(figure) {
  const src = new URL(`figures/${figure.id}.html${linkOf(figure)?.search ?? ""}`, location.href).href;
  const title = descriptionOf(figure);
  return element("iframe", { src, title, width: "100%", height: "560", style: "border: 0", allow: "fullscreen; clipboard-write", loading: "lazy" }).outerHTML;
}

export function offerPresenting() {
  for (const block of findAll(document, ".lb-block:not(.lb-aims, .lb-try, .lb-caption), div.cell:has(> .cell_input):not(:has([data-figure]))")) {
    const icon = element("i", { class: "fa-solid fa-expand", "aria-hidden": "true" });
    const present = element("button", { type: "button", class: "lb-present", title: say("Present"), "aria-label": say("Present") }, icon);
    present.addEventListener("click", () => presentText(block, present));
    block.append(present);
  }
}

export function addTools() {
  for (const figure of allFigures()) {
    const link = linkOf(figure);
    link?.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      copy(link.href, link);
    });
    const present = button(say("Present"), () => presentFigure(figure, present));
    const save = button(say("Save as SVG"), () => saveFigure(figure));
    const embed = button(say("Embed"), () => copy(iframeCode(figure), embed));
    present.name = "present";
    embed.name = "embed";
    embed.title = say("Copy the iframe code that shows this view in another page");
    figure.append(element("div", { class: "lb-tools" }, present, save, embed, link ?? ""));
  }
}
