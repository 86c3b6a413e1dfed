// Shows a state in the markup that Python wrote. Only numbers enter markup here; words are text.
import { find, findAll } from "../dom.js";
import { decisionRegion, likelyRegion, stronghold } from "./geometry.js";
import { predict, probabilities } from "./model.js";

const LEVELS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const DEEPEST_SHADE = 0.54;

/**
 * A number as the figures print it: a true minus sign, no negative zero, never very wide.
 * @param {number} value
 * @param {number} decimals
 */
export function numeral(value, decimals) {
  const size = Math.abs(value);
  const text = size >= 1e5 ? value.toExponential(1) : value.toFixed(size >= 100 ? 1 : decimals);
  return text.replace(/^-(?=[0.]*$)/, "").replace("-", "−").replace("e+", "e");
}

/** @type {(template: string, values: Record<string, string | number>) => string} */
export const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, key) => `${values[key]}`);

/** @param {Point} place */
const translate = ([x1, x2]) => `translate(${x1} ${-x2})`;
/** @param {Point[]} polygon */
const corners = (polygon) => polygon.map(([x, y]) => `${x.toFixed(3)},${(-y).toFixed(3)}`).join(" ");

/**
 * @param {Weights} weights
 * @param {Scene} data
 */
function regionsMarkup(weights, { edge, rim }) {
  return weights.map((_, k) => {
    const outline = corners(decisionRegion(weights, k, edge));
    const spot = stronghold(weights, k, rim);
    const region = `<polygon class="pg-region pg-class-${k}" points="${outline}"/>`;
    if (!spot) return region;
    return `${region}<g class="pg-badge pg-class-${k}" transform="${translate(spot)}">
      <circle r=".25"/><text transform="scale(.025)">${k + 1}</text></g>`;
  });
}

/**
 * @param {Weights} weights
 * @param {number} k
 * @param {Scene} data
 */
function mapMarkup(weights, k, { edge }) {
  const shade = DEEPEST_SHADE / LEVELS.length;
  return LEVELS.map((level, below) => {
    const outline = corners(likelyRegion(weights, k, level, edge));
    const opacity = shade / (1 - below * shade); // over the layers below, an equal step deeper
    return `<polygon class="pg-level pg-class-${k}" data-level="${level}"
      fill-opacity="${opacity}" points="${outline}"/>`;
  });
}

/**
 * @param {Element} root
 * @param {PlaygroundState} state
 * @param {Scene} data
 */
function drawField(root, { weights, view }, data) {
  const isMap = view !== "regions";
  const shapes = isMap ? mapMarkup(weights, Number(view), data) : regionsMarkup(weights, data);
  find(root, ".pg-field").innerHTML = shapes.join("");
  find(root, ".pg-caption").hidden = isMap;
  const scale = find(root, ".pg-scale");
  scale.hidden = !isMap;
  scale.className = `pg-scale pg-class-${view}`;
  find(scale, "span").innerHTML = [0, ...LEVELS]
    .map((_, band) => `<span style="opacity:${(band * DEEPEST_SHADE) / LEVELS.length}"></span>`)
    .join("");
}

/**
 * @param {Element} root
 * @param {Point[]} points
 * @param {Scene} data
 */
export function drawPoints(root, points, { shapes }) {
  find(root, ".pg-points").innerHTML = points
    .map((x) => `<path class="pg-class-${x[2]}" transform="${translate(x)}" d="${shapes[x[2]]}"/>`)
    .join("");
}

/**
 * The least of 1, 2, 5, 10, 20, … that is no less than the value.
 * @param {number} value
 */
function roundUp(value) {
  const decade = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 5].map((digit) => digit * decade).find((top) => top >= value) ?? 10 * decade;
}

/**
 * @param {Element} root
 * @param {PlaygroundState} state
 * @param {Scene} data
 */
function drawCurve(root, { losses, steps }, { curve }) {
  const plot = find(root, ".pg-curve");
  const first = Math.max(0, steps - curve.steps);
  const top = roundUp(Math.max(curve.top, ...losses));
  const path = losses.map((loss, i) => [
    (((steps - first - (losses.length - 1 - i)) / curve.steps) * curve.width).toFixed(1),
    ((1 - loss / top) * curve.height).toFixed(1),
  ]);
  find(plot, "polyline").setAttribute("points", path.join(" "));
  const dot = find(plot, "circle");
  dot.style.display = path.length ? "" : "none";
  path.at(-1)?.forEach((value, axis) => dot.setAttribute(["cx", "cy"][axis], value));
  find(plot, ".pg-top").textContent = top < 1e4 ? `${top}` : top.toExponential(0).replace("+", "");
  find(plot, ".pg-first").textContent = `${first}`;
  find(plot, ".pg-last").textContent = `${first + curve.steps}`;
}

/**
 * The numbers of the readout, under the names that the messages use.
 * @param {PlaygroundState} state
 * @param {Scene["words"]} words
 */
export function progress({ weights, points, losses, steps, lam }, words) {
  return {
    step: steps,
    measure: lam > 0 ? words.penalised : words.loss,
    loss: losses.length ? numeral(losses[losses.length - 1], 4) : "–",
    correct: points.filter((point) => predict(weights, point) === point[2]).length,
    total: points.length,
  };
}

/**
 * @param {Element} root
 * @param {PlaygroundState} state
 * @param {Scene} data
 */
function drawNumbers(root, state, { words }) {
  const numbers = progress(state, words);
  find(root, ".pg-steps b").textContent = `${numbers.step}`;
  find(root, ".pg-loss span").textContent = numbers.measure;
  find(root, ".pg-loss b").textContent = numbers.loss;
  find(root, ".pg-correct b").textContent = fill(words.share, numbers);
  const weights = state.weights.flat();
  findAll(root, ".pg-weights data").forEach((cell, i) => {
    cell.setAttribute("value", `${weights[i]}`);
    cell.textContent = numeral(weights[i], 3);
  });
}

/**
 * @param {Point} place
 * @param {Scene["words"]} words
 */
export function placeName([x1, x2, k], words) {
  const values = { x1: numeral(x1, 2), x2: numeral(x2, 2), k: k + 1 };
  return fill(k === undefined ? words.place : words.point, values);
}

/**
 * The keyboard's crosshair, and the ring and tooltip on what is being read. Each may be absent.
 * @param {Element} root
 * @param {Weights} weights
 * @param {{ crosshair?: Point, subject?: Point }} probe
 * @param {Scene} data
 */
export function drawProbe(root, weights, { crosshair, subject }, { words }) {
  const cross = (/** @type {Point} */ x) => `<path transform="${translate(x)}" d="M-.3 0h.2m.2 0h.2M0-.3v.2m0 .2v.2"/>`;
  const ring = (/** @type {Point} */ x) => `<circle transform="${translate(x)}" r=".2"/>`;
  find(root, ".pg-cursor").innerHTML =
    (crosshair ? cross(crosshair) : "") + (subject ? ring(subject) : "");
  const tip = find(root, ".pg-tip");
  tip.hidden = !subject;
  if (!subject) return;
  find(tip, "span").textContent = placeName(subject, words);
  probabilities(weights, subject).forEach((p, k) => {
    findAll(tip, "i")[k].style.setProperty("--pg-share", `${100 * p}%`);
    findAll(tip, "b")[k].textContent = numeral(p, 3);
  });
  const stage = find(root, ".pg-stage").getBoundingClientRect();
  const mark = find(root, ".pg-cursor circle").getBoundingClientRect();
  const centred = mark.left + mark.width / 2 - stage.left - tip.offsetWidth / 2;
  const above = mark.top - stage.top - tip.offsetHeight - 8;
  tip.style.left = `${Math.max(0, Math.min(centred, stage.width - tip.offsetWidth))}px`;
  tip.style.top = `${above >= 0 ? above : mark.bottom - stage.top + 8}px`;
}

/**
 * Everything that depends on the weights, except the probe.
 * @param {Element} root
 * @param {PlaygroundState} state
 * @param {Scene} data
 */
export function drawModel(root, state, data) {
  drawField(root, state, data);
  drawCurve(root, state, data);
  drawNumbers(root, state, data);
}
