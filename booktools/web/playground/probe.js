// Mouse, touch and keyboard in the plane: adding, removing and reading points.
import { find } from "../dom.js";
import { drawProbe, fill, numeral, placeName } from "./drawing.js";
import { nearestPoint } from "./geometry.js";
import { probabilities } from "./model.js";

// How near a point must be to count as meant, in the units of the plane. A finger is blunter.
const GRIP = 0.2;
const FINGER_GRIP = 0.45;
const SAME_PLACE = 0.05;
const STRIDE = 0.25; // an arrow key's step, short enough to bring every point within grip
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * Listens to the plane, and returns the function that redraws the probe.
 * @param {PlaygroundForm} root
 * @param {PlaygroundState} state
 * @param {Scene} data
 * @param {{ setPoints: (points: Point[]) => void, speak: (text: string) => void }} actions
 */
export function addProbe(root, state, data, { setPoints, speak }) {
  const stage = find(root, ".pg-stage");
  const { tool } = root.elements;
  const { words, reach } = data;
  const limit = reach - 0.1; // keeps a marker inside the frame
  let place = [0, 0];
  let device = ""; // "mouse", "touch", "pen" or "keys"; empty while the probe is away

  const pointHere = () => nearestPoint(state.points, place, device === "touch" ? FINGER_GRIP : GRIP);

  /**
   * @param {Point} target
   * @param {string} by
   */
  function moveTo(target, by) {
    place = target.map((x) => Math.round(100 * Math.max(-limit, Math.min(limit, x))) / 100);
    device = by;
  }

  function draw() {
    const readsAnywhere = device === "keys" || tool.value === "read";
    const subject = device ? (pointHere() ?? (readsAnywhere ? place : undefined)) : undefined;
    drawProbe(root, state.weights, { crosshair: device === "keys" ? place : undefined, subject }, data);
  }

  function leave() {
    device = "";
    draw();
  }

  function reading() {
    const subject = pointHere() ?? place;
    const [p1, p2, p3] = probabilities(state.weights, subject).map((p) => numeral(p, 3));
    return fill(words.reading, { where: placeName(subject, words), p1, p2, p3 });
  }

  /** @param {string} chosen */
  function use(chosen) {
    if (chosen === "read") return speak(reading());
    if (chosen === "remove") {
      const point = pointHere();
      if (!point) return speak(words.missed);
      setPoints(state.points.filter((other) => other !== point));
      return speak(fill(words.removed, { where: placeName(point, words) }));
    }
    const point = [...place, Number(chosen)];
    // A second point of its class would hide under the first, and count twice.
    const alike = state.points.filter((other) => other[2] === point[2]);
    if (nearestPoint(alike, place, SAME_PLACE)) return speak(reading());
    setPoints([...state.points, point]);
    return speak(fill(words.added, { where: placeName(point, words) }));
  }

  /**
   * Moves to the pointer, and says whether it is inside the frame.
   * @param {MouseEvent} event
   * @param {string} by
   */
  function follow(event, by) {
    const frame = find(root, ".pg-frame").getBoundingClientRect();
    const across = (2 * (event.clientX - frame.left)) / frame.width - 1;
    const up = 1 - (2 * (event.clientY - frame.top)) / frame.height;
    const inside = Math.max(Math.abs(across), Math.abs(up)) <= 1;
    moveTo([reach * across, reach * up], inside ? by : "");
    return inside;
  }

  /**
   * Acts on a key, and says whether it is one of ours.
   * @param {string} key
   */
  function press(key) {
    if (key in ARROWS) {
      moveTo(place.map((x, i) => STRIDE * (Math.round(x / STRIDE) + ARROWS[key][i])), "keys");
      speak(reading());
    } else if (key.toLowerCase() === "n") {
      const next = state.points[state.points.indexOf(pointHere() ?? place) + 1] ?? state.points[0];
      moveTo((next ?? place).slice(0, 2), "keys");
      speak(next ? reading() : words.missed);
    } else if (["1", "2", "3"].includes(key)) {
      tool.value = `${Number(key) - 1}`;
      speak(find(root, ".pg-tool :checked + span .pg-spoken").textContent);
    } else if (key === "Enter" || key === " ") use(tool.value);
    else if (key === "Delete" || key === "Backspace") use("remove");
    else return false;
    device = "keys";
    return true;
  }

  // A click, unlike a pointer going down or up, never ends a scroll or a pinch.
  let pressedBy = "mouse";
  stage.addEventListener("pointerdown", (event) => (pressedBy = event.pointerType));
  stage.addEventListener("click", (event) => {
    if (follow(event, pressedBy) && event.detail <= 1) use(tool.value); // a double click is one
    draw();
  });
  stage.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch") return;
    follow(event, event.pointerType);
    draw();
  });
  stage.addEventListener("pointerleave", (event) => event.pointerType === "touch" || leave());
  stage.addEventListener("blur", leave);
  stage.addEventListener("focus", () => {
    if (!stage.matches(":focus-visible")) return;
    device = "keys";
    draw();
  });
  stage.addEventListener("keydown", (event) => {
    if (event.key === "Escape") leave();
    if (event.ctrlKey || event.metaKey || event.altKey || !press(event.key)) return;
    event.preventDefault();
    event.stopPropagation(); // the book turns its pages with the arrow keys
    draw();
  });
  stage.tabIndex = 0;
  stage.setAttribute("role", "application");
  return draw;
}
