// Generated from booktools/web/ by `npm run bundle`. Do not edit.

// booktools/web/dom.js
var find = (within, selector) => (
  /** @type {Part} */
  within.querySelector(selector)
);
var findAll = (within, selector) => (
  /** @type {Part[]} */
  [...within.querySelectorAll(selector)]
);
var readJson = (within, selector) => JSON.parse(within.querySelector(selector)?.textContent ?? "null");

// booktools/web/figures/address.js
function linkedStop(values, text) {
  if (!text?.trim()) return void 0;
  if (typeof values[0] === "string") return values.includes(text) ? values.indexOf(text) : void 0;
  const [stops, asked] = [values.map(Number), Number(text.replace("−", "-"))];
  if (!Number.isFinite(asked)) return void 0;
  const wanted = Math.min(Math.max(asked, stops[0]), stops[stops.length - 1]);
  const distances = stops.map((stop) => Math.abs(stop - wanted));
  return distances.indexOf(Math.min(...distances));
}
function queryOf(figure, settings) {
  return `?${new URLSearchParams(settings.map(([name, value]) => [`${figure.id}.${name}`, `${value}`]))}`;
}
function followAddress(figure, follow) {
  const read = () => follow((name) => new URLSearchParams(location.search).get(`${figure.id}.${name}`));
  addEventListener("popstate", read);
  addEventListener("pageshow", (event) => event.persisted && read());
  read();
}

// booktools/web/playground/model.js
var sum = (values) => values.reduce((total, value) => total + value, 0);
var score = ([w1, w2, b], [x1, x2]) => w1 * x1 + w2 * x2 + b;
function logProbabilities(weights, place) {
  const scores = weights.map((row) => score(row, place));
  const largest = Math.max(...scores);
  const logSum = Math.log(sum(scores.map((z) => Math.exp(z - largest))));
  return scores.map((z) => z - largest - logSum);
}
var probabilities = (weights, place) => logProbabilities(weights, place).map(Math.exp);
function predict(weights, place) {
  const scores = weights.map((row) => score(row, place));
  return scores.indexOf(Math.max(...scores));
}
function objective(weights, points, lam) {
  if (points.length === 0) return null;
  const losses = points.map((point) => -logProbabilities(weights, point)[point[2]]);
  return sum(losses) / points.length + lam / 2 * sum(weights.map(([a, b]) => a * a + b * b));
}
function descend(weights, points, rate, lam) {
  const P = points.map((point) => probabilities(weights, point));
  return weights.map(([w1, w2, b], k) => {
    const shortfalls = points.map(([, , y], i) => (y === k ? 1 : 0) - P[i][k]);
    const pull = (feature) => sum(points.map((x, i) => shortfalls[i] * feature(x))) / points.length;
    return [
      w1 + rate * (pull((x) => x[0]) - lam * w1),
      w2 + rate * (pull((x) => x[1]) - lam * w2),
      b + rate * pull(() => 1)
    ];
  });
}

// booktools/web/playground/geometry.js
function cut(polygon, halfPlane) {
  return polygon.flatMap((from, i) => {
    const to = polygon[(i + 1) % polygon.length];
    const [here, there] = [score(halfPlane, from), score(halfPlane, to)];
    const kept = here >= 0 ? [from] : [];
    if (here * there >= 0) return kept;
    return [...kept, from.map((x, j) => x + (to[j] - x) * here / (here - there))];
  });
}
var square = (edge) => [[-edge, -edge], [edge, -edge], [edge, edge], [-edge, edge]];
var leads = (weights, k) => weights.filter((_, j) => j !== k).map((rival) => rival.map((w, i) => weights[k][i] - w));
var decisionRegion = (weights, k, edge) => leads(weights, k).reduce(cut, square(edge));
var MIXTURES = Array.from({ length: 41 }, (_, i) => 1 / (1 + Math.exp(Math.sinh(0.15 * i - 3))));
function likelyRegion(weights, k, level, edge) {
  const [a, b] = leads(weights, k);
  const tangents = MIXTURES.map((q) => {
    const [w1, w2, bias] = a.map((_, i) => q * a[i] + (1 - q) * b[i]);
    const entropy = -q * Math.log(q) - (1 - q) * Math.log(1 - q);
    return [w1, w2, bias - entropy - Math.log(level / (1 - level))];
  });
  return tangents.reduce(cut, square(edge));
}
function stronghold(weights, k, places) {
  const chance = (place) => probabilities(weights, place)[k];
  const won = places.filter((place) => predict(weights, place) === k);
  return won.sort((first, second) => chance(second) - chance(first))[0];
}
function nearestPoint(points, [x1, x2], radius) {
  const distances = points.map((point) => Math.hypot(point[0] - x1, point[1] - x2));
  const least = Math.min(...distances);
  return least <= radius ? points[distances.lastIndexOf(least)] : void 0;
}

// booktools/web/playground/drawing.js
var LEVELS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
var DEEPEST_SHADE = 0.54;
function numeral(value, decimals) {
  const size = Math.abs(value);
  const text = size >= 1e5 ? value.toExponential(1) : value.toFixed(size >= 100 ? 1 : decimals);
  return text.replace(/^-(?=[0.]*$)/, "").replace("-", "−").replace("e+", "e");
}
var fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, key) => `${values[key]}`);
var translate = ([x1, x2]) => `translate(${x1} ${-x2})`;
var corners = (polygon) => polygon.map(([x, y]) => `${x.toFixed(3)},${(-y).toFixed(3)}`).join(" ");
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
function mapMarkup(weights, k, { edge }) {
  const shade = DEEPEST_SHADE / LEVELS.length;
  return LEVELS.map((level, below) => {
    const outline = corners(likelyRegion(weights, k, level, edge));
    const opacity = shade / (1 - below * shade);
    return `<polygon class="pg-level pg-class-${k}" data-level="${level}"
      fill-opacity="${opacity}" points="${outline}"/>`;
  });
}
function drawField(root, { weights, view }, data) {
  const isMap = view !== "regions";
  const shapes = isMap ? mapMarkup(weights, Number(view), data) : regionsMarkup(weights, data);
  find(root, ".pg-field").innerHTML = shapes.join("");
  find(root, ".pg-caption").hidden = isMap;
  const scale = find(root, ".pg-scale");
  scale.hidden = !isMap;
  scale.className = `pg-scale pg-class-${view}`;
  find(scale, "span").innerHTML = [0, ...LEVELS].map((_, band) => `<span style="opacity:${band * DEEPEST_SHADE / LEVELS.length}"></span>`).join("");
}
function drawPoints(root, points, { shapes }) {
  find(root, ".pg-points").innerHTML = points.map((x) => `<path class="pg-class-${x[2]}" transform="${translate(x)}" d="${shapes[x[2]]}"/>`).join("");
}
function roundUp(value) {
  const decade = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 5].map((digit) => digit * decade).find((top) => top >= value) ?? 10 * decade;
}
function drawCurve(root, { losses, steps }, { curve }) {
  const plot = find(root, ".pg-curve");
  const first = Math.max(0, steps - curve.steps);
  const top = roundUp(Math.max(curve.top, ...losses));
  const path = losses.map((loss, i) => [
    ((steps - first - (losses.length - 1 - i)) / curve.steps * curve.width).toFixed(1),
    ((1 - loss / top) * curve.height).toFixed(1)
  ]);
  find(plot, "polyline").setAttribute("points", path.join(" "));
  const dot = find(plot, "circle");
  dot.style.display = path.length ? "" : "none";
  path.at(-1)?.forEach((value, axis) => dot.setAttribute(["cx", "cy"][axis], value));
  find(plot, ".pg-top").textContent = top < 1e4 ? `${top}` : top.toExponential(0).replace("+", "");
  find(plot, ".pg-first").textContent = `${first}`;
  find(plot, ".pg-last").textContent = `${first + curve.steps}`;
}
function progress({ weights, points, losses, steps, lam }, words) {
  return {
    step: steps,
    measure: lam > 0 ? words.penalised : words.loss,
    loss: losses.length ? numeral(losses[losses.length - 1], 4) : "–",
    correct: points.filter((point) => predict(weights, point) === point[2]).length,
    total: points.length
  };
}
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
function placeName([x1, x2, k], words) {
  const values = { x1: numeral(x1, 2), x2: numeral(x2, 2), k: k + 1 };
  return fill(k === void 0 ? words.place : words.point, values);
}
function drawProbe(root, weights, { crosshair, subject }, { words }) {
  const cross = (x) => `<path transform="${translate(x)}" d="M-.3 0h.2m.2 0h.2M0-.3v.2m0 .2v.2"/>`;
  const ring = (x) => `<circle transform="${translate(x)}" r=".2"/>`;
  find(root, ".pg-cursor").innerHTML = (crosshair ? cross(crosshair) : "") + (subject ? ring(subject) : "");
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
function drawModel(root, state, data) {
  drawField(root, state, data);
  drawCurve(root, state, data);
  drawNumbers(root, state, data);
}

// booktools/web/playground/points-link.js
function pointsText(points) {
  return points.map(([x1, x2, k]) => `${x1}_${x2}_${k + 1}`).join("*");
}
function linkedPoints(text, reach) {
  if (text === null) return void 0;
  const points = text.split("*").filter(Boolean).map((point) => point.split("_").map(Number));
  const isValid = points.every(([x1, x2, k]) => Math.max(Math.abs(x1), Math.abs(x2)) <= reach && [1, 2, 3].includes(k));
  return isValid ? points.map(([x1, x2, k]) => [x1, x2, k - 1]) : void 0;
}

// booktools/web/playground/probe.js
var GRIP = 0.2;
var FINGER_GRIP = 0.45;
var SAME_PLACE = 0.05;
var STRIDE = 0.25;
var ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
function addProbe(root, state, data, { setPoints, speak }) {
  const stage = find(root, ".pg-stage");
  const { tool } = root.elements;
  const { words, reach } = data;
  const limit = reach - 0.1;
  let place = [0, 0];
  let device = "";
  const pointHere = () => nearestPoint(state.points, place, device === "touch" ? FINGER_GRIP : GRIP);
  function moveTo(target, by) {
    place = target.map((x) => Math.round(100 * Math.max(-limit, Math.min(limit, x))) / 100);
    device = by;
  }
  function draw() {
    const readsAnywhere = device === "keys" || tool.value === "read";
    const subject = device ? pointHere() ?? (readsAnywhere ? place : void 0) : void 0;
    drawProbe(root, state.weights, { crosshair: device === "keys" ? place : void 0, subject }, data);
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
  function use(chosen) {
    if (chosen === "read") return speak(reading());
    if (chosen === "remove") {
      const point2 = pointHere();
      if (!point2) return speak(words.missed);
      setPoints(state.points.filter((other) => other !== point2));
      return speak(fill(words.removed, { where: placeName(point2, words) }));
    }
    const point = [...place, Number(chosen)];
    const alike = state.points.filter((other) => other[2] === point[2]);
    if (nearestPoint(alike, place, SAME_PLACE)) return speak(reading());
    setPoints([...state.points, point]);
    return speak(fill(words.added, { where: placeName(point, words) }));
  }
  function follow(event, by) {
    const frame = find(root, ".pg-frame").getBoundingClientRect();
    const across = 2 * (event.clientX - frame.left) / frame.width - 1;
    const up = 1 - 2 * (event.clientY - frame.top) / frame.height;
    const inside = Math.max(Math.abs(across), Math.abs(up)) <= 1;
    moveTo([reach * across, reach * up], inside ? by : "");
    return inside;
  }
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
  let pressedBy = "mouse";
  stage.addEventListener("pointerdown", (event) => pressedBy = event.pointerType);
  stage.addEventListener("click", (event) => {
    if (follow(event, pressedBy) && event.detail <= 1) use(tool.value);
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
    event.stopPropagation();
    draw();
  });
  stage.tabIndex = 0;
  stage.setAttribute("role", "application");
  return draw;
}

// booktools/web/playground/controls.js
var STEP_INTERVAL_MS = 40;
var SLIDERS = (
  /** @type {const} */
  ["rate", "lam"]
);
var LARGEST_WEIGHT = 1e6;
var WARNING_STEPS = 50;
function note({ points, diverged, steps, warnUntil }, words) {
  if (points.length === 0) return words.empty;
  if (diverged) return words.diverged;
  if (steps < warnUntil) return words.overshot;
  return points.every((point) => point[2] === points[0][2]) ? words.oneClass : "";
}
function activate(root) {
  const data = readJson(root, "script");
  const { words } = data;
  const controls = root.elements;
  const link = root.querySelector("a");
  const state = (
    /** @type {PlaygroundState} */
    {}
  );
  let timer = 0;
  const speak = (text) => find(root, ".pg-voice").textContent = text;
  const speakProgress = () => speak(fill(words.progress, progress(state, words)));
  const redrawProbe = addProbe(root, state, data, { setPoints, speak });
  function draw() {
    drawModel(root, state, data);
    redrawProbe();
    const [box, text] = [find(root, ".pg-note"), note(state, words)];
    if (box.textContent !== text) box.textContent = text;
  }
  function setRunning(running) {
    clearInterval(timer);
    const tick = () => root.isConnected ? step() : setRunning(false);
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
    controls.preset.forEach((radio) => radio.checked = false);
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
    const settings = { preset: state.preset, rate: state.rate, lam: state.lam };
    if (!controls.view[0].checked) settings.view = state.view;
    if (state.points !== data.presets[state.preset]) settings.points = pointsText(state.points);
    if (link) link.href = `${queryOf(root, Object.entries(settings))}#${root.id}`;
  }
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
    const target = (
      /** @type {HTMLInputElement} */
      event.target
    );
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

// booktools/web/playground/main.js
for (const root of findAll(document, ".lb-playground[id]:not(.pg-live)")) activate(
  /** @type {PlaygroundForm} */
  root
);
var main_default = {
  /**
   * anywidget calls the returned function when the view is removed.
   * @param {{ model: { get: (name: string) => string }, el: HTMLElement }} view
   */
  render({ model, el }) {
    el.innerHTML = model.get("markup");
    return activate(find(el, "form"));
  }
};
export {
  main_default as default
};
