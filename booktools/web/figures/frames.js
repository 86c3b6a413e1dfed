// Moves the figures whose frames linbook/interactive/page.py has drawn in advance.
import { strFromU8, strToU8, unzlibSync } from "fflate";
import { element, find, findAll, readJson } from "../dom.js";
import { followAddress, linkedStop, queryOf } from "./address.js";
import { Grip, frameOf } from "./drag.js";

/**
 * @typedef {object} FrameData
 * @property {{ name: string, values: (number | string)[], texts: string[], start: number }[]} controls
 * @property {number[][][]} frames for each setting and panel, the pieces to show
 * @property {[label: string, text: string][][]} readouts
 * @property {import("./drag.js").Handle[]} [handles]
 */

const PLAY_INTERVAL_MS = 160;

/**
 * A function that shows a list of pieces in a layer, and touches only those that differ.
 * @param {Element} layer
 * @param {(piece: number) => string} markupOf
 * @param {number[]} shown at first
 */
function painter(layer, markupOf, shown) {
  return (/** @type {number[]} */ wanted) => {
    while (layer.children.length > wanted.length) layer.lastChild?.remove();
    wanted.forEach((piece, k) => {
      if (k === layer.children.length) layer.insertAdjacentHTML("beforeend", markupOf(piece));
      else if (piece !== shown[k]) layer.children[k].outerHTML = markupOf(piece);
    });
    shown = wanted;
  };
}

/**
 * @param {Element} row that holds a slider and its Play button
 * @param {Element} readout
 * @param {() => void} show
 */
function addPlayer(row, readout, show) {
  /** @type {HTMLInputElement} */
  const slider = find(row, "input");
  const button = find(row, "button");
  let timer = 0;
  const atEnd = () => slider.value === slider.max;
  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearInterval(timer);
    timer = playing ? setInterval(advance, PLAY_INTERVAL_MS) : 0;
    button.textContent = button.getAttribute(playing ? "data-pause" : "data-play");
    readout.setAttribute("aria-live", playing ? "off" : "polite");
  }
  function advance() {
    slider.stepUp();
    show();
    slider.dispatchEvent(new Event("change", { bubbles: true })); // so that the address follows
    if (atEnd()) setPlaying(false);
  }
  button.addEventListener("click", () => {
    if (!timer && atEnd()) {
      slider.valueAsNumber = 0;
      show();
    }
    setPlaying(!timer);
  });
  slider.addEventListener("input", () => setPlaying(false));
}

/**
 * Moves a slider as the reader would.
 * @param {HTMLInputElement} slider
 * @param {number} stop
 */
function slide(slider, stop) {
  if (slider.valueAsNumber === stop) return;
  slider.valueAsNumber = stop;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {Element} figure */
function activate(figure) {
  /** @type {FrameData} */
  const { controls, frames, readouts, handles = [] } = readJson(figure, ".lb-data");
  /** @type {string[] | undefined} Unpacked when a control first moves; booktools/site/figure_pages.py packs them. */
  let pieces;
  const unpack = () => JSON.parse(strFromU8(unzlibSync(strToU8(atob(find(figure, ".lb-pieces").dataset.packed ?? ""), true))));
  const sizes = controls.map(({ values }) => values.length);
  const opening = frames[frameOf(sizes, controls.map(({ start }) => start))];
  const rows = findAll(figure, ".lb-control");
  const painters = findAll(figure, ".lb-moving").map((layer, panel) => painter(layer, (piece) => (pieces ??= unpack())[piece], opening[panel]));
  const [readout, link] = [find(figure, ".lb-readout"), find(figure, ".lb-link")];
  const query = (/** @type {number[]} */ stops) => queryOf(figure, controls.map(({ name, values }, c) => [name, values[stops[c]]]));
  link.dataset.opening = query(controls.map(({ start }) => start));
  const grips = handles.map((handle) => new Grip(figure, handle, sizes, (stops) => handle.controls.forEach((c) => slide(find(rows[c], "input"), stops[c]))));

  function show() {
    const stops = controls.map((control, c) => {
      /** @type {HTMLInputElement} */
      const input = find(rows[c], "[type=range], :checked");
      const stop = Number(input.value);
      if (input.type === "range") {
        input.setAttribute("aria-valuetext", control.texts[stop]);
        find(rows[c], ".lb-value").textContent = control.texts[stop];
      }
      return stop;
    });
    const frame = frameOf(sizes, stops);
    for (const grip of grips) grip.show(stops);
    painters.forEach((paint, panel) => paint(frames[frame][panel]));
    readout.replaceChildren(...readouts[frame].map(([label, text]) => element("span", {}, `${label} `, element("b", {}, text))));
    link.setAttribute("href", `${query(stops)}#${figure.id}`);
  }

  for (const row of rows) if (row.querySelector(".lb-play")) addPlayer(row, readout, show);
  for (const control of findAll(figure, ":disabled")) control.removeAttribute("disabled");
  figure.addEventListener("input", show);
  figure.addEventListener("submit", (event) => event.preventDefault());
  followAddress(figure, (asked) => {
    controls.forEach(({ name, values, start }, c) => {
      const stop = linkedStop(values, asked(name)) ?? start;
      const inputs = rows[c].querySelectorAll("input");
      if (inputs[0].type === "range") inputs[0].valueAsNumber = stop;
      else inputs[stop].checked = true;
    });
    show();
  });
}

export function activateFrames() {
  findAll(document, ".lb-figure:has(> .lb-data)").forEach(activate);
}
