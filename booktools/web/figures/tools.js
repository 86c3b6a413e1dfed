// The row of buttons under each figure.
import { button, element } from "../dom.js";
import { say } from "../words.js";
import { copy } from "./clipboard.js";
import { allFigures, descriptionOf, linkOf } from "./hooks.js";
import { presentFigure } from "./present.js";
import { saveFigure } from "./save.js";

/** @param {Element} figure */
function iframeCode(figure) {
  const src = new URL(`figures/${figure.id}.html${linkOf(figure)?.search ?? ""}`, location.href).href;
  const title = descriptionOf(figure);
  return element("iframe", { src, title, width: "100%", height: "560", style: "border: 0", allow: "fullscreen; clipboard-write", loading: "lazy" }).outerHTML;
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
