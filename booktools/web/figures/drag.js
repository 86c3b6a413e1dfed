// Drags a figure by the handles that linbook/interactive/handles.py has recorded.
import { findAll } from "../dom.js";

/**
 * @typedef {object} Handle
 * @property {number} panel
 * @property {number[]} controls those that it moves
 * @property {number[][]} places for each frame, the x and y of its two ends
 */

// The stem takes the pointer along all of a line. The ring stands at its first end, with two arrows for each control.
const GRIP = '<g class="lb-grip"><line/><g><circle r="5.5"/></g></g>';
const ARROWS = '<path d="M7.5-2.6l4 2.6-4 2.6zM-7.5-2.6l-4 2.6 4 2.6z"/>';

/**
 * @param {number[]} sizes how many stops each control has
 * @param {number[]} stops
 */
export const frameOf = (sizes, stops) => stops.reduce((frame, stop, c) => frame * sizes[c] + stop, 0);

/** One handle on the page. */
export class Grip {
  /** @type {number[]} */
  #stops = [];
  #isDragged = false;

  /**
   * @param {Element} figure
   * @param {Handle} handle
   * @param {number[]} sizes
   * @param {(stops: number[]) => void} choose
   */
  constructor(figure, handle, sizes, choose) {
    this.handle = handle;
    this.sizes = sizes;
    const panel = findAll(figure, "[data-part=panel]")[handle.panel];
    panel.insertAdjacentHTML("beforeend", GRIP.replace("</g>", `${ARROWS.repeat(handle.controls.length)}</g>`));
    this.shape = /** @type {SVGGElement} */ (panel.lastElementChild);
    this.isSideways = handle.places.every(([, y]) => y === handle.places[0][1]);
    this.shape.classList.toggle("lb-sideways", this.isSideways);
    // This keeps the page still, since touch-action has no effect on a shape within an SVG.
    this.shape.addEventListener("touchmove", (move) => this.#isDragged && move.cancelable && move.preventDefault(), { passive: false });
    this.shape.addEventListener("pointerdown", (press) => press.button === 0 && press.isPrimary && this.#drag(press, choose));
  }

  /** @param {number[]} stops */
  show(stops) {
    this.#stops = stops;
    const [stem, ring] = this.shape.children;
    const place = this.#place(stops);
    ["x1", "y1", "x2", "y2"].forEach((name, k) => stem.setAttribute(name, `${place[k]}`));
    ring.setAttribute("transform", `translate(${place[0]} ${place[1]})`);
    this.handle.controls.forEach((c, k) => {
      const [[x0, y0], [x1, y1]] = [Math.max(stops[c] - 1, 0), Math.min(stops[c] + 1, this.sizes[c] - 1)].map((stop) => this.#place(stops.with(c, stop)));
      ring.children[k + 1].setAttribute("transform", `rotate(${Math.round((Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI)})`);
    });
  }

  /** @param {number[]} stops */
  #place(stops) {
    return this.handle.places[frameOf(this.sizes, stops)];
  }

  /**
   * The setting that puts the handle nearest to a point. Of several that do, the least change wins.
   * @param {number} x
   * @param {number} y
   */
  #nearest(x, y) {
    let settings = [this.#stops];
    for (const c of this.handle.controls) {
      settings = settings.flatMap((stops) => Array.from({ length: this.sizes[c] }, (_, stop) => stops.with(c, stop)));
    }
    const costs = settings.map((stops) => {
      const [across, down] = this.#place(stops);
      return (across - x) ** 2 + (down - y) ** 2 + 1e-6 * Math.hypot(...stops.map((stop, c) => stop - this.#stops[c]));
    });
    return settings[costs.indexOf(Math.min(...costs))];
  }

  /**
   * @param {PointerEvent} press
   * @param {(stops: number[]) => void} choose
   */
  #drag(press, choose) {
    const { shape } = this;
    const point = (/** @type {PointerEvent} */ event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(shape.getScreenCTM()?.inverse());
    const [before, [x, y], from, held] = [this.#stops, this.#place(this.#stops), point(press), new AbortController()];
    /** @type {(type: "pointermove" | "pointercancel" | "lostpointercapture", act: (event: PointerEvent) => void) => void} */
    const on = (type, act) => shape.addEventListener(type, (event) => event.pointerId === press.pointerId && act(event), { signal: held.signal });
    shape.setPointerCapture(press.pointerId);
    on("pointermove", (event) => {
      const to = point(event);
      // A finger that sets off up or down a sideways handle means to scroll.
      this.#isDragged ||= !this.isSideways || Math.abs(to.x - from.x) > Math.abs(to.y - from.y);
      if (this.#isDragged) choose(this.#nearest(x + to.x - from.x, y + to.y - from.y));
    });
    on("pointercancel", () => choose(before)); // the browser has taken the gesture over
    on("lostpointercapture", () => {
      this.#isDragged = false;
      held.abort();
    });
  }
}
