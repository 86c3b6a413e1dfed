// The state of one playground, and the controls that change it.
import { find, findAll, readJson } from "../dom.js";
import { followAddress, linkedStop, queryOf } from "../figures/address.js";
import { drawModel, drawPoints, fill, progress } from "./drawing.js";
import { descend, objective } from "./model.js";
import { linkedPoints, pointsText } from "./points-link.js";
import { addProbe } from "./probe.js";

const STEP_INTERVAL_MS = 40;
const SLIDERS = /** @type {const} */ (["rate", "lam"]);
const LARGEST_WEIGHT = 1e6; // when γλ > 2 the weights grow geometrically: stop before they overflow
const WARNING_STEPS = 50; // a warning outlasts its step, or it would flicker

/**
 * @param {PlaygroundState} state
 * @param {Scene["words"]} words
 */
function note({ points, diverged, steps, warnUntil }, words) {
  if (points.length === 0) return words.empty;
  if (diverged) return words.diverged;
  if (steps < warnUntil) return words.overshot;
  return points.every((point) => point[2] === points[0][2]) ? words.oneClass : "";
}

/**
 * Brings one playground to life. Returns the function that stops its timer.
 * @param {PlaygroundForm} root
 */
export function activate(root) {
  /** @type {Scene} */
  const data = readJson(root, "script");
  const { words } = data;
  const controls = root.elements;
  const link = root.querySelector("a");
  const state = /** @type {PlaygroundState} */ ({});
  let timer = 0;

  const speak = (/** @type {string} */ text) => (find(root, ".pg-voice").textContent = text);
  const speakProgress = () => speak(fill(words.progress, progress(state, words)));
  const redrawProbe = addProbe(root, state, data, { setPoints, speak });

  function draw() {
    drawModel(root, state, data);
    redrawProbe();
    // Rewriting the same note would have a screen reader repeat it.
    const [box, text] = [find(root, ".pg-note"), note(state, words)];
    if (box.textContent !== text) box.textContent = text;
  }

  /** @param {boolean} running */
  function setRunning(running) {
    clearInterval(timer);
    const tick = () => (root.isConnected ? step() : setRunning(false));
    timer = running ? setInterval(tick, STEP_INTERVAL_MS) : 0;
    controls.run.textContent = running ? words.pause : words.start;
  }

  function step() {
    const weights = descend(state.weights, state.points, state.rate, state.lam);
    state.diverged = weights.flat().some((w) => Math.abs(w) > LARGEST_WEIGHT);
    if (state.diverged) setRunning(false);
    else {
      const loss = Number(objective(weights, state.points, state.lam));
      if (loss > state.losses[state.losses.length - 1] + 1e-9) state.warnUntil = state.steps + WARNING_STEPS;
      state.losses = [...state.losses.slice(-data.curve.steps), loss];
      state.weights = weights;
      state.steps += 1;
    }
    draw();
  }

  /** After a change to the problem: the same weights have a new loss, and old warnings lapse. */
  function reassess() {
    const loss = objective(state.weights, state.points, state.lam);
    state.losses = loss === null ? [] : [...state.losses.slice(0, -1), loss];
    Object.assign(state, { diverged: false, warnUntil: 0 });
    controls.run.disabled = controls.step.disabled = loss === null;
    if (loss === null) setRunning(false);
    draw();
  }

  function reset() {
    setRunning(false);
    Object.assign(state, { weights: data.start, steps: 0, losses: [] });
    reassess();
  }

  /** @param {Point[]} points */
  function setPoints(points) {
    state.points = points;
    // The points are now the reader's own, and choosing the preset again brings it back.
    controls.preset.forEach((radio) => (radio.checked = false));
    drawPoints(root, points, data);
    reassess();
    writeLink();
  }

  function loadPreset() {
    state.points = data.presets[state.preset];
    drawPoints(root, state.points, data);
    reset();
  }

  function readControls() {
    state.view = controls.view.value;
    state.preset = controls.preset.value || state.preset;
    for (const name of SLIDERS) {
      const [{ values, texts }, stop] = [data.sliders[name], controls[name].valueAsNumber];
      state[name] = values[stop];
      controls[name].setAttribute("aria-valuetext", texts[stop]);
      find(root, `[name=${name}] + b`).textContent = texts[stop];
    }
  }

  function writeLink() {
    /** @type {Record<string, number | string>} */
    const settings = { preset: state.preset, rate: state.rate, lam: state.lam };
    if (!controls.view[0].checked) settings.view = state.view;
    if (state.points !== data.presets[state.preset]) settings.points = pointsText(state.points);
    if (link) link.href = `${queryOf(root, Object.entries(settings))}#${root.id}`;
  }

  /**
   * Training goes on undisturbed if the address asks for the points that are here.
   * @param {(name: string) => string | null} asked
   */
  function follow(asked) {
    const tool = controls.tool.value;
    root.reset();
    controls.tool.value = tool;
    controls.preset.value = asked("preset") ?? "";
    controls.view.value = asked("view") ?? "";
    for (const name of SLIDERS) controls[name].valueAsNumber = linkedStop(data.sliders[name].values, asked(name)) ?? controls[name].valueAsNumber;
    readControls();
    const own = linkedPoints(asked("points"), data.reach);
    if (pointsText(own ?? data.presets[state.preset]) !== pointsText(state.points)) loadPreset();
    if (own) setPoints(own);
    else reassess();
    writeLink();
  }

  root.addEventListener("submit", (event) => event.preventDefault());
  root.addEventListener("input", (event) => {
    const target = /** @type {HTMLInputElement} */ (event.target);
    readControls();
    if (target.name === "preset") loadPreset();
    else if (target.type === "range") reassess();
    else draw();
    writeLink();
  });
  const actions = { run: () => setRunning(!timer), step, restart: reset };
  for (const [name, action] of Object.entries(actions)) {
    find(root, `[name=${name}]`).addEventListener("click", () => {
      if (name === "step") setRunning(false);
      action();
      if (!timer) speakProgress();
    });
  }

  root.classList.add("pg-live");
  for (const control of findAll(root, ":disabled")) control.removeAttribute("disabled");
  readControls();
  loadPreset();
  if (link) {
    writeLink();
    link.dataset.opening = link.search;
    followAddress(root, follow);
  }
  return () => setRunning(false);
}
