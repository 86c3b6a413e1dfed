// The state of one playground, the controls that change it, and the two ways in.
import { drawModel, drawPoints, fill, progress } from "./drawing.js";
import { linkedPoints, linkedStop, pointsText } from "./link.js";
import { descend, objective } from "./model.js";
import { addProbe } from "./probe.js";

const STEP_INTERVAL_MS = 40;
const LARGEST_WEIGHT = 1e6; // when γλ > 2 the weights grow geometrically: stop before they overflow
const WARNING_STEPS = 50; // a warning outlasts its step, or it would flicker

function note({ points, diverged, steps, warnUntil }, words) {
  if (points.length === 0) return words.empty;
  if (diverged) return words.diverged;
  if (steps < warnUntil) return words.overshot;
  return points.every((point) => point[2] === points[0][2]) ? words.oneClass : "";
}

/** Brings one playground to life. Returns the function that stops its timer. */
function activate(root) {
  const data = JSON.parse(root.querySelector("script").textContent);
  const { words } = data;
  const controls = root.elements;
  const link = root.querySelector(".pg-link");
  const state = {};
  let timer = null;

  const say = (text) => (root.querySelector(".pg-voice").textContent = text);
  const sayProgress = () => say(fill(words.progress, progress(state, words)));
  const redrawProbe = addProbe(root, state, data, { setPoints, say });

  function draw() {
    drawModel(root, state, data);
    redrawProbe();
    // Rewriting the same note would have a screen reader repeat it.
    const [box, text] = [root.querySelector(".pg-note"), note(state, words)];
    if (box.textContent !== text) box.textContent = text;
  }

  function setRunning(running) {
    clearInterval(timer);
    const tick = () => (root.isConnected ? step() : setRunning(false));
    timer = running ? setInterval(tick, STEP_INTERVAL_MS) : null;
    controls.run.textContent = running ? words.pause : words.start;
  }

  function step() {
    const weights = descend(state.weights, state.points, state.rate, state.lam);
    state.diverged = weights.flat().some((w) => Math.abs(w) > LARGEST_WEIGHT);
    if (state.diverged) setRunning(false);
    else {
      const loss = objective(weights, state.points, state.lam);
      if (loss > state.losses.at(-1) + 1e-9) state.warnUntil = state.steps + WARNING_STEPS;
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
    for (const [name, { values, texts }] of Object.entries(data.sliders)) {
      const input = controls[name];
      state[name] = values[input.value];
      input.setAttribute("aria-valuetext", texts[input.value]);
      input.nextElementSibling.textContent = texts[input.value];
    }
  }

  function writeLink() {
    const settings = { preset: state.preset, rate: state.rate, lam: state.lam };
    if (!controls.view[0].checked) settings.view = state.view;
    if (state.points !== data.presets[state.preset]) settings.points = pointsText(state.points);
    const query = new URLSearchParams(Object.entries(settings).map(([name, value]) => [`${root.id}.${name}`, value]));
    if (link) link.href = `?${query}#${root.id}`;
  }

  /** Training goes on undisturbed if the address asks for the points that are here. */
  function followAddress() {
    const query = new URLSearchParams(location.search);
    const asked = (name) => query.get(`${root.id}.${name}`);
    const tool = controls.tool.value;
    root.reset();
    controls.tool.value = tool;
    for (const name of ["preset", "view"]) controls[name].value = asked(name);
    for (const [name, { values }] of Object.entries(data.sliders)) {
      controls[name].value = linkedStop(values, asked(name)) ?? controls[name].value;
    }
    readControls();
    const own = linkedPoints(asked("points"), data.reach);
    if (pointsText(own ?? data.presets[state.preset]) !== pointsText(state.points)) loadPreset();
    if (own) setPoints(own);
    else reassess();
    writeLink();
  }

  root.addEventListener("submit", (event) => event.preventDefault());
  root.addEventListener("input", ({ target }) => {
    readControls();
    if (target.name === "preset") loadPreset();
    else if (target.type === "range") reassess();
    else draw();
    writeLink();
  });
  const actions = { run: () => setRunning(timer === null), step, restart: reset };
  for (const [name, action] of Object.entries(actions)) {
    controls[name].addEventListener("click", () => {
      if (name === "step") setRunning(false);
      action();
      if (timer === null) sayProgress();
    });
  }

  root.classList.add("pg-live");
  for (const control of controls) control.disabled = false;
  readControls();
  loadPreset();
  if (link) {
    writeLink();
    link.dataset.opening = link.search;
    addEventListener("popstate", followAddress);
    addEventListener("pageshow", (event) => event.persisted && followAddress());
    followAddress();
  }
  return () => setRunning(false);
}

/** The way in for a page. */
export function activatePage() {
  document.querySelectorAll(".lb-playground:not(.pg-live)").forEach(activate);
}

/** The way in for anywidget, which calls the returned function when the view is removed. */
export default {
  render({ model, el }) {
    el.innerHTML = model.get("markup");
    return activate(el.firstElementChild);
  },
};
