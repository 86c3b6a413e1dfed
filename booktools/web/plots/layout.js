// A figure as one SVG: each panel, with its colour bar and legend beneath. This is packed as plots.js.
import * as Plot from "@observablehq/plot";
import { paintOf, plotted, POINT } from "./marks.js";

const INCH = 90, NARROWEST = 230, FONT = '"STIX Two Text", "STIX Two Math", serif'; // in pixels
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {string[]} texts the widest counts */
function widthOf(texts, size = 9) {
  ruler.font = `${size * POINT}px ${FONT}`;
  return texts.reduce((most, text) => Math.max(most, ruler.measureText(text).width), 0);
}

/** @param {number} value */
export function numeral(value, digits = 15) {
  const round = Number(value.toPrecision(digits)), size = Math.abs(round);
  return (size >= 1e7 || (size && size < 1e-4) ? round.toExponential().replace("+", "") : String(round)).replaceAll("-", "−");
}

/** A caption at one edge, wrapped to the room, and the depth that it takes. @param {Caption | undefined} caption @param {number} room */
function captioned(caption, room) {
  const { text = "", size = 10, weight } = caption ?? {};
  const lines = text.split("\n").flatMap((line) => (line.match(/[!-~]+ *|./gu) ?? []).reduce((done, word) => (
    done.length && widthOf([done.at(-1) + word], size) <= room ? done.with(-1, done.at(-1) + word) : [...done, word]), /** @type {string[]} */ ([])));
  const mark = (/** @type {Plot.TextOptions} */ where) => text ? Plot.text([lines.join("\n")], { fontSize: size * POINT, lineHeight: 1.15, lineAnchor: "top", ...where, fontWeight: weight ?? where.fontWeight }) : null;
  return { depth: lines.length * size * POINT * 1.15 + (text ? 6 : 0), mark };
}

/** Powers of ten, with 2 and 5 between them where there is room. @param {number} low @param {number} high @param {number} count */
function roundOnLog(low, high, count) {
  const first = Math.floor(Math.log10(low)), decades = Math.log10(high) - Math.log10(low);
  const powers = Array.from({ length: decades + 2 }, (_, k) => first + k).filter((power) => power % Math.ceil(decades / (count + 2)) === 0);
  const ticks = powers.flatMap((power) => (decades > 2 ? [1] : [1, 2, 5]).map((lead) => Number(`${lead}e${power}`)));
  return decades < 0.7 ? count : ticks.filter((tick) => low <= tick && tick <= high);
}

/** The scale and the ticks of one side. @param {Side} side @param {number} count about so many ticks */
function ticked({ limits, isLog, ticks, labels, rotation = 0, size = 9 }, count) {
  const [low, high] = limits.toSorted((a, b) => a - b);
  const name = (/** @type {number} */ tick) => (ticks ? labels?.[ticks.indexOf(tick)] ?? numeral(tick, 6) : numeral(tick));
  const scale = { type: /** @type {Plot.ScaleType} */ (isLog ? "log" : "linear"), domain: limits, label: null, axis: null };
  const shown = ticks?.filter((tick) => low <= tick && tick <= high).filter((_, k, all) => k % Math.ceil(all.length / (6 * count)) === 0);
  const axis = { ticks: shown ?? (isLog ? roundOnLog(low, high, count) : count), tickFormat: name, tickRotate: -rotation, fontSize: size * POINT, tickSize: 4, label: null };
  const names = [...Plot.plot({ y: scale, marks: [Plot.axisY(axis)] }).querySelectorAll("text")].map((text) => text.textContent ?? "");
  return { scale, axis, count: names.filter(Boolean).length, widest: widthOf(names, size) };
}

/** @param {Panel} panel @param {number} width @param {number} height @param {boolean} isDark @param {number} indent the least left margin */
function axes(panel, width, height, isDark, indent = 0) {
  const [x, y] = [ticked(panel.x, Math.max(2, width / 90)), ticked(panel.y, Math.max(2, height / 65))];
  const [title, xLabel, yLabel] = [captioned(panel.title, width - 80), captioned(panel.x.label, width - 80), captioned(panel.y.label, height - 50)];
  let marginLeft = Math.max(indent, Math.min(y.widest, width / 2) + yLabel.depth + 14), marginRight = 18;
  if (!x.axis.tickRotate && x.count * (x.widest + 4) > width - marginLeft) x.axis.tickRotate = -45; // else they would overlap
  const slant = (Math.abs(x.axis.tickRotate) * Math.PI) / 180;
  if (x.axis.tickRotate < 0) marginLeft = Math.max(marginLeft, Math.min(x.widest * Math.cos(slant), width / 3));
  const marginTop = title.depth + 10, marginBottom = 26 + x.widest * Math.sin(slant) + xLabel.depth;
  const across = width - marginLeft - marginRight;
  let up = Math.max(height - 60, 14);
  if (panel.isSquare) {
    const [wide, high] = [panel.x, panel.y].map(({ limits: [a, b], isLog }) => Math.abs(isLog ? Math.log(b / a) : b - a));
    const unit = Math.min(across / wide, up / high), spare = (across - unit * wide) / 2;
    [marginLeft, marginRight, up] = [marginLeft + spare, marginRight + spare, unit * high];
  }
  const grid = (/** @type {Side} */ { grid }, /** @type {typeof x} */ { axis }) => grid && { ...paintOf(grid, isDark), ticks: axis.ticks };
  const [xGrid, yGrid] = [grid(panel.x, x), grid(panel.y, y)];
  const hasImage = panel.marks.some(({ kind }) => kind === "image"); // then that is the paper, in either theme
  const guides = [
    xGrid && Plot.gridX(xGrid), yGrid && Plot.gridY(yGrid), Plot.frame({ strokeOpacity: 0.45 }), Plot.axisX(x.axis), Plot.axisY(y.axis),
    xLabel.mark({ frameAnchor: "bottom", dy: marginBottom - xLabel.depth }),
    yLabel.mark({ frameAnchor: "left", textAnchor: "middle", rotate: -90, dx: -Math.min(y.widest, width / 2) - yLabel.depth - 11 }),
  ];
  const marks = [panel.isBare ? null : guides, panel.marks.map((mark) => plotted(mark, isDark && !hasImage)), title.mark({ frameAnchor: "top", dy: -title.depth, fontWeight: 600 })];
  return Plot.plot({ width, height: marginTop + up + marginBottom, marginLeft, marginRight, marginTop, marginBottom, x: x.scale, y: y.scale, marks });
}

/** @param {NonNullable<Panel["colorbar"]>} bar @param {number} width */
function colourBar({ scale, label }, width) {
  const low = scale.limits[0], high = scale.limits[1] === low ? low + 1 : scale.limits[1];
  const values = Array.from({ length: 128 }, (_, k) => low + ((high - low) * k) / 127);
  const image = /** @type {Mark} */ ({ kind: "image", scale, values, columns: 128, box: [low, high, 0, 1], alpha: 1 });
  return axes({ x: { limits: [low, high], label }, y: { limits: [0, 1], ticks: [] }, marks: [image], place: 0 }, width, 0, false, 45);
}

/** Each entry's own marks, drawn small, in rows. @param {Legend} legend @param {number} width @param {boolean} isDark */
function key({ entries, title, size }, width, isDark) {
  const marks = [];
  let [left, top, depth] = [12, 0, 0];
  for (const entry of [...(title ? [{ text: title, marks: [] }] : []), ...entries]) {
    const swatch = entry.marks.length ? 30 : 0, needs = swatch + widthOf([entry.text], size), words = captioned({ text: entry.text, size }, width - 50);
    if (left > 12 && left + needs > width) [left, top, depth] = [12, top + depth, 0];
    const y = top + 9, caps = entry.marks.some(({ kind }) => kind === "link") ? ["_", "|"] : []; // of error bars
    for (const mark of entry.marks.filter(({ marker }) => !caps.includes(marker))) {
      const box = { x: [left], x2: [left + 24], y: [y - 5], y2: [y + 5], kind: "rect" }, line = { x: [left, left + 24], y: [y, y], kind: "line" };
      const shape = mark.kind === "dot" ? { x: [left + 12], y: [y], size: Math.min([mark.size].flat()[0], 10) } : mark.fill ? box : line;
      marks.push(plotted(/** @type {Mark} */ ({ ...mark, ...shape }), isDark));
    }
    marks.push(words.mark({ frameAnchor: "top-left", dx: left + swatch, dy: top + 4 }));
    [left, depth] = [left + needs + 16, Math.max(depth, words.depth)];
  }
  return Plot.plot({ width, height: top + depth + 4, margin: 0, x: { type: "identity", axis: null }, y: { type: "identity", axis: null }, marks });
}

/**
 * @param {Scene} scene
 * @param {Panel[]} panels of one frame
 * @param {{room: number, isDark: boolean, foot?: string}} view where the room is too narrow for a row, panels stack
 */
export function draw({ size, shape, title }, panels, { room, isDark, foot }) {
  const wanted = Math.min(room, Math.max(size[0] * INCH, shape[1] * NARROWEST));
  const isStacked = wanted / shape[1] < NARROWEST, columns = isStacked ? Math.max(1, Math.floor(room / NARROWEST)) : shape[1];
  const width = wanted / columns, height = Math.min(Math.max((width * size[1] * shape[1]) / (size[0] * shape[0]), isStacked ? 230 : 150), isStacked ? width : 900);
  const svg = /** @type {SVGSVGElement} */ (Plot.plot({ width: wanted }));
  svg.replaceChildren();
  /** Moves a plot's parts into the figure, and gives its lower edge. */
  const put = (/** @type {Element} */ plot, /** @type {number} */ x, /** @type {number} */ y) => {
    const group = svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
    for (const [name, value] of [["transform", `translate(${x} ${y})`], ["aria-hidden", "true"]]) group.setAttribute(name, value);
    group.append(...plot.querySelectorAll(":scope > :not(style)"));
    return y + Number(plot.getAttribute("height"));
  };
  const across = (/** @type {Caption | undefined} */ caption, /** @type {number} */ y) => {
    const { depth, mark } = captioned(caption, wanted - 20);
    return depth ? put(Plot.plot({ width: wanted, height: depth + 4, margin: 0, marks: [mark({ frameAnchor: "top", dy: 4 })] }), 0, y) : y;
  };
  let bottom = across(title, 0), [row, top] = [-1, 0];
  for (const [k, panel] of panels.entries()) {
    const place = isStacked ? k : panel.place, left = (place % columns) * width;
    if (Math.floor(place / columns) > row) [row, top] = [Math.floor(place / columns), bottom];
    let edge = put(axes(panel, width, height, isDark), left, top);
    if (panel.colorbar) edge = put(colourBar(panel.colorbar, width), left, edge);
    if (panel.legend?.entries.length) edge = put(key(panel.legend, width, isDark), left, edge);
    bottom = Math.max(bottom, edge);
  }
  bottom = Math.ceil(across({ text: foot ?? "", size: 9 }, bottom));
  for (const [name, value] of Object.entries({ height: bottom, viewBox: `0 0 ${wanted} ${bottom}`, "font-family": FONT, role: "img" })) svg.setAttribute(name, `${value}`);
  svg.removeAttribute("class");
  return svg;
}
