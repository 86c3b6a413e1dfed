// Recorded marks as those of Observable Plot.
import * as Plot from "@observablehq/plot";

export const POINT = 1.25; // in pixels

/** Outlines within a square from −1 to 1, as x, y, x, y, …. Markers with several are strokes alone. @type {Record<string, number[][]>} */
const OUTLINES = {
  s: [[-1, -1, 1, -1, 1, 1, -1, 1]], "^": [[0, -1, 1, 1, -1, 1]], v: [[0, 1, 1, -1, -1, -1]],
  D: [[0, -1.4, 1.4, 0, 0, 1.4, -1.4, 0]], d: [[0, -1.4, 0.85, 0, 0, 1.4, -0.85, 0]],
  "+": [[-1, 0, 1, 0], [0, -1, 0, 1]], x: [[-1, -1, 1, 1], [-1, 1, 1, -1]], _: [[-1, 0, 1, 0]], "|": [[0, -1, 0, 1]],
};

/** @param {string} marker @returns {Plot.SymbolType} */
function symbol(marker) {
  if (!OUTLINES[marker]) return marker === "*" ? "star" : "circle";
  return {
    draw(/** @type {CanvasPath} */ path, /** @type {number} */ area) {
      const r = Math.sqrt(area / Math.PI);
      for (const corners of OUTLINES[marker]) {
        for (let k = 0; k < corners.length; k += 2) path[k ? "lineTo" : "moveTo"](r * corners[k], r * corners[k + 1]);
        path.closePath();
      }
    },
  };
}

/** Lightens a dark colour, so that it shows on dark paper. @param {number[]} rgb */
function lifted(rgb) {
  const lift = Math.max(0, 0.5 - (0.21 * rgb[0] + 0.72 * rgb[1] + 0.07 * rgb[2]) / 255);
  return rgb.map((part) => Math.round(part + lift * (255 - part)));
}

/**
 * On dark paper, greys are turned round, so that black is the ink.
 * @param {string} colour #rrggbb, perhaps with opacity
 * @param {boolean} isDark
 */
function themed(colour, isDark) {
  if (!isDark || colour === "none") return colour;
  const rgb = [1, 3, 5].map((k) => parseInt(colour.slice(k, k + 2), 16));
  const parts = Math.max(...rgb) - Math.min(...rgb) < 24 ? rgb.map((part) => Math.round(227 - 0.8 * part)) : lifted(rgb);
  return `#${parts.map((part) => part.toString(16).padStart(2, "0")).join("")}${colour.slice(7)}`;
}

/** @param {ColourScale} scale @param {boolean} isLifted */
function shading({ stops, limits: [low, high] }, isLifted) {
  const { apply } = Plot.scale({ color: { type: "linear", domain: stops.map((_, k) => k / (stops.length - 1)), range: stops, clamp: true } });
  const lift = (/** @type {string} */ colour) => (isLifted ? `rgb(${lifted(colour.slice(4, -1).split(",").map(Number))})` : colour);
  return (/** @type {number | null} */ value) => (value === null ? null : lift(apply((value - low) / (high - low || 1))));
}

/** @param {Mark} mark @param {boolean} isDark */
export function paintOf(mark, isDark) {
  const channel = (/** @type {unknown[]} */ value) => ({ value, scale: null });
  const paint = (/** @type {Mark["fill"]} */ colour) => (Array.isArray(colour) ? channel(colour.map((each) => themed(each, isDark))) : colour && themed(colour, isDark));
  // A colour map fills alike in both themes, so that it means the same. Only its outlines are lightened.
  const shaded = (/** @type {boolean} */ isLifted) => mark.scale && channel((mark.values ?? []).map(shading(mark.scale, isLifted)));
  const fill = mark.values ? shaded(false) : paint(mark.fill);
  const stroke = mark.scale && mark.level !== undefined ? shading(mark.scale, isDark)(mark.level) : paint(mark.stroke) ?? (mark.kind === "dot" && shaded(isDark) || fill);
  const strokeWidth = mark.width * POINT;
  return { fill, stroke, strokeWidth, strokeDasharray: mark.dashes?.map((length) => length * strokeWidth).join(), fillOpacity: mark.alpha, strokeOpacity: mark.alpha };
}

/** @param {Mark} mark @param {boolean} isDark @returns {Plot.Markish} */
export function plotted(mark, isDark) {
  const { kind, x, y, x2, y2, size, marker } = mark;
  const [dx, dy] = (mark.offset ?? [0, 0]).map((length, k) => length * (k ? -POINT : POINT));
  const paint = paintOf(mark, isDark), style = { ...paint, clip: true }, ends = { ...style, x1: x, y1: y, x2, y2 };
  if (kind === "line") return Plot.line(x, { ...style, x, y, strokeLinecap: "butt" });
  if (kind === "rect") return Plot.rect(x, ends);
  if (kind === "link") return Plot.link(x, ends);
  if (kind === "area") return Plot.area(x, { ...ends, x2: x });
  if (kind === "rule") return x ? Plot.ruleX(x, style) : Plot.ruleY(y, style);
  if (kind === "dot") {
    const radius = (/** @type {number} */ across) => across * POINT * (marker === "." ? 0.25 : marker === "*" ? 0.3 : 0.5);
    return Plot.dot(x, { ...style, x, y, symbol: symbol(marker), r: Array.isArray(size) ? { value: size.map(radius), scale: null } : radius(size), sort: null });
  }
  if (kind === "image") {
    const [x1, x2, y1, y2] = mark.box, values = mark.values ?? [];
    return Plot.raster(values, { fill: paint.fill, opacity: mark.alpha, clip: true, x1, x2, y1, y2, width: mark.columns, height: values.length / mark.columns, imageRendering: "pixelated" });
  }
  if (kind === "arrow") {
    // It starts at the text, which may be set off from its point.
    const from = (/** @type {Plot.ChannelValues} */ values) => Object.assign({}, values, { x1: [values.x1?.[0] + dx], y1: [values.y1?.[0] + dy] });
    return Plot.arrow(x, { ...ends, fill: "none", headLength: mark.head ? 8 : 0, insetStart: 8, insetEnd: 3, render: (index, scales, values, room, context, next) => next?.(index, scales, from(values), room, context) ?? null });
  }
  const textAnchor = /** @type {const} */ ({ left: "start", center: "middle", right: "end" })[mark.ha];
  const lineAnchor = /** @type {const} */ ({ top: "top", center: "middle", bottom: "bottom", baseline: "bottom" })[mark.va];
  return Plot.text(x, { x, y, dx, dy, text: [mark.text], fill: paint.fill, opacity: mark.alpha, fontSize: Number(size) * POINT, rotate: -mark.rotation, textAnchor, lineAnchor });
}
