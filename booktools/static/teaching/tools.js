/* global element, button, say, JAPANESE, presentFigure, FigureFile, linbookCopy */
// The row of buttons under each figure.

Object.assign(JAPANESE, {
  "Present": "全画面表示",
  "Save as SVG": "SVG で保存",
  "Embed": "埋め込み",
  "Copy the iframe code that shows this view in another page": "この表示を別のページに埋め込む iframe のコードをコピーする",
});

addEventListener("DOMContentLoaded", () => {
  for (const figure of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".lb-figure, .lb-playground"))) {
    const link = /** @type {HTMLAnchorElement | null} */ (figure.querySelector(".lb-link, .pg-link"));

    function iframeCode() {
      const src = new URL(`figures/${figure.id}.html${link?.search ?? ""}`, location.href).href;
      const title = figure.querySelector(".lb-panels, .pg-stage")?.getAttribute("aria-label") ?? "";
      return element("iframe", { src, title, width: "100%", height: "560", style: "border: 0", allow: "fullscreen; clipboard-write", loading: "lazy" }).outerHTML;
    }

    const present = button(say("Present"), () => presentFigure(figure, present));
    const save = button(say("Save as SVG"), () => FigureFile.save(figure));
    const embed = button(say("Embed"), () => linbookCopy(iframeCode(), embed));
    present.name = "present";
    embed.name = "embed";
    embed.title = say("Copy the iframe code that shows this view in another page");
    figure.append(element("div", { class: "lb-tools" }, present, save, embed, link ?? ""));
  }
});
