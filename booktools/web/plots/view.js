// A cell's plot: its picture, its sliders, its text alternative and its Save button.
/* global linbookPlots */
import { loadPacked } from "../cells/python.js";
import { button, download, element } from "../dom.js";
import { say } from "../words.js";

/** @param {Panel} panel */
function described({ title, x, y, marks, legend }) {
  const names = { line: say("lines"), dot: say("points"), rect: say("bars"), area: say("a band"), link: say("line segments"), rule: say("reference lines"), image: say("an image") };
  const kinds = Object.entries(names).filter(([kind]) => marks.some((mark) => mark.kind === kind)).map(([, name]) => name);
  const span = (/** @type {Side} */ { label, labels, limits }) => `${label?.text ?? ""} (${labels?.slice(0, 12).join(", ") ?? say("from {} to {}", ...limits.map((end) => linbookPlots.numeral(end, 4)))})`.trim();
  const entries = legend?.entries.map(({ text }) => text).join(", ");
  return [title?.text, say("Plot of {}. Horizontal axis: {}. Vertical axis: {}.", kinds.join(", "), span(x), span(y)), entries && say("Legend: {}.", entries)].filter(Boolean).join(" ");
}

/** @param {Scene["controls"][number]} control */
function sliderOf({ label, texts, start }) {
  const input = element("input", { type: "range", min: "0", max: `${texts.length - 1}`, value: `${start}`, "aria-label": label });
  const value = element("span", { class: "lb-value", style: `min-width: ${Math.max(...texts.map((text) => text.length))}ch` });
  const tell = () => (input.ariaValueText = value.textContent = texts[input.valueAsNumber]);
  input.addEventListener("input", tell);
  tell();
  return { input, label, texts, row: element("div", { class: "lb-control lb-slider" }, element("span", { class: "lb-label" }, label), input, value) };
}

/** @param {Scene} scene */
export function plotView(scene) {
  const sliders = scene.controls.map(sliderOf);
  const frame = () => scene.frames[sliders.reduce((index, { input, texts }) => index * texts.length + input.valueAsNumber, 0)];
  const notes = () => [
    frame().panels.some(({ isThinned }) => isThinned) && say("Only a sample of the points is drawn. The notebook draws them all."),
    frame().panels.some(({ legend }) => legend?.isMoved) && say("In the page, a legend goes beneath its plot."),
  ].filter(Boolean).join(" ");
  const description = () => [scene.title?.text, scene.description, ...frame().panels.map(described)].filter(Boolean).join(" ");
  const [picture, readout, note] = [element("div"), element("div", { class: "lb-readout", role: "status" }), element("span")];
  const controls = sliders.length ? [element("div", { class: "lb-controls" }, ...sliders.map(({ row }) => row))] : [];
  const box = element("div", { class: "lb-plot" }, picture, ...controls, readout, element("p", { class: "lb-offer" }, button(say("Save as SVG"), save), " ", note));

  function save() {
    const numbers = [...sliders.map(({ label, input }) => [label, input.ariaValueText]), ...frame().readout].map((pair) => pair.join(": "));
    const svg = linbookPlots.draw(scene, frame().panels, { room: 1200, isDark: false, foot: [numbers.join("; "), notes()].filter(Boolean).join("\n") });
    const [title, paper] = ["title", "rect"].map((tag) => document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries({ width: "100%", height: "100%", fill: "#fff" })) paper.setAttribute(name, value);
    title.textContent = description();
    svg.prepend(title, paper);
    download("plot.svg", new XMLSerializer().serializeToString(svg), "image/svg+xml");
  }

  let drawnFor = "";
  function render() {
    const view = { room: box.clientWidth, isDark: document.documentElement.dataset.theme === "dark" };
    const key = JSON.stringify([view, sliders.map(({ input }) => input.value)]);
    if (!box.isConnected) watchers.forEach((watcher) => watcher.disconnect());
    if (!view.room || key === drawnFor) return;
    drawnFor = key;
    const svg = linbookPlots.draw(scene, frame().panels, view);
    svg.ariaLabel = description();
    picture.replaceChildren(svg);
    readout.replaceChildren(...frame().readout.map(([label, text]) => element("span", {}, `${label} `, element("b", {}, text))));
    note.textContent = notes();
  }

  const [resizing, theming] = [new ResizeObserver(() => requestAnimationFrame(render)), new MutationObserver(render)];
  const watchers = [resizing, theming];
  loadPacked("plots.js").then(() => {
    resizing.observe(box);
    theming.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    box.addEventListener("input", render);
    render();
  }).catch((error) => box.replaceChildren(element("pre", { class: "lb-error" }, error.message)));
  return box;
}
