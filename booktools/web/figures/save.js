// A figure's current view as one SVG file, plain enough for slide programs and editors.
import { download, element, findAll } from "../dom.js";
import { FigureControl } from "./controls.js";
import { descriptionOf, parts, spoken } from "./hooks.js";

const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin"];
const TYPE = ["font-size", "font-weight", "text-anchor", "dominant-baseline"];
const FONTS = document.documentElement.lang === "ja" ? "Noto Sans CJK JP, Hiragino Sans, Yu Gothic, sans-serif" : "STIX Two Text, Times New Roman, serif";
const FONT_SIZE = 9;
const MARGIN = 10;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/**
 * A copy that has as attributes all that the style sheets give to the original.
 * @param {SVGElement} source
 * @param {SVGSVGElement} panel
 */
function resolved(source, panel) {
  const copy = /** @type {SVGElement} */ (source.cloneNode());
  const [own, inherited] = [getComputedStyle(source), getComputedStyle(source.parentElement ?? source)];
  const inline = Array.from(source.style);
  for (const name of ["style", "class", "href", "role", "aria-hidden", "data-part"]) copy.removeAttribute(name);
  for (const name of [...PAINT, ...TYPE, ...inline]) {
    const value = own.getPropertyValue(name);
    const isNeeded = source === panel || inline.includes(name) || value !== inherited.getPropertyValue(name);
    if (isNeeded) copy.setAttribute(name, value.replace(/"|(?<=\d)px/g, ""));
  }
  // Many programs know only the older kind of reference, and scale every stroke.
  const reference = source.getAttribute("href");
  if (reference) copy.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", reference);
  if (own.vectorEffect === "non-scaling-stroke" && source instanceof SVGGraphicsElement) {
    const scale = Number(source.getScreenCTM()?.a);
    for (const name of ["stroke-width", "stroke-dasharray"]) {
      copy.setAttribute(name, own.getPropertyValue(name).replace(/[\d.]+px/g, (size) => (parseFloat(size) / scale).toFixed(4)));
    }
  }
  for (const child of source.childNodes) {
    if (!(child instanceof SVGElement)) copy.append(child.cloneNode());
    else if (!child.matches(".lb-grip")) copy.append(resolved(child, panel));
  }
  return copy;
}

/**
 * The settings, the readout and the rows of a table, as paragraphs of short items.
 * @param {Element} figure
 */
function caption(figure) {
  const settings = parts(figure, "setting").map((box) => new FigureControl(box).setting).filter(Boolean);
  const numbers = parts(figure, "readout").flatMap(({ children }) => [...children].map(spoken));
  const rows = parts(figure, "table").flatMap((table) => {
    const [[, ...columns], ...body] = findAll(table, "tr").map(({ children }) => [...children].map(spoken));
    return body.map(([name, ...cells]) => `${name}: (${columns.join(", ")}) = (${cells.join(", ")})`);
  });
  return [settings, numbers, rows];
}

/**
 * SVG does not wrap its text.
 * @param {string[]} items
 * @param {number} width
 */
function wrapped(items, width) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));
  ruler.font = `${FONT_SIZE * 1.1}px ${FONTS}`; // another program may have a wider font
  const fits = (/** @type {string} */ text) => ruler.measureText(text).width <= width;
  const lines = [];
  for (const item of items.map((text, k) => (k + 1 < items.length ? `${text}; ` : text))) {
    for (const piece of fits(item) ? [item] : item.split(/(?<= )/)) {
      if (lines.length && fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  }
  return lines;
}

/** @param {Element} figure */
function drawing(figure) {
  /** @type {SVGSVGElement[]} */
  const panels = parts(figure, "panel");
  const shapes = [];
  let [right, bottom] = [0, MARGIN];
  for (let first = 0; first < panels.length; first += 2) {
    const row = panels.slice(first, first + 2);
    right = MARGIN;
    for (const panel of row) {
      const [copy, { width, height }] = [resolved(panel, panel), panel.viewBox.baseVal];
      for (const [name, value] of Object.entries({ x: right, y: bottom, width, height })) copy.setAttribute(name, value.toFixed(1));
      shapes.push(copy);
      right += width + MARGIN;
    }
    bottom += Math.max(...row.map((panel) => panel.viewBox.baseVal.height)) + MARGIN / 2;
  }
  const ink = getComputedStyle(figure).color;
  for (const line of caption(figure).flatMap((items) => wrapped(items, right - 2 * MARGIN))) {
    bottom += 1.5 * FONT_SIZE;
    shapes.push(shape("text", { x: MARGIN, y: bottom.toFixed(1), fill: ink, "font-size": FONT_SIZE }, line));
  }
  const [width, height] = [Math.ceil(right), Math.ceil(bottom + MARGIN)];
  return shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width: 2 * width, height: 2 * height, "font-family": FONTS },
    shape("title", {}, descriptionOf(figure)),
    shape("rect", { width, height, fill: "#fff" }),
    ...shapes,
  );
}

/** @param {Element} figure */
export function saveFigure(figure) {
  figure.classList.add("lb-light");
  const text = new XMLSerializer().serializeToString(drawing(figure));
  figure.classList.remove("lb-light");
  download(`${figure.id}.svg`, `<?xml version="1.0" encoding="UTF-8"?>\n${text}`, "image/svg+xml");
}
