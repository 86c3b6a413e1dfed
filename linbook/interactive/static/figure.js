// Moves the figures that page.py writes. A classic script, since modules do not load from file://.

/** Puts the text on the clipboard, and says so after the element; failing that, shows the text. */
async function linbookCopy(text, element) {
  const japanese = document.documentElement.lang === "ja";
  const status = Object.assign(document.createElement("span"), { className: "lb-copied", role: "status" });
  document.querySelector(".lb-copied")?.remove();
  element.after(status);
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = japanese ? "コピーした" : "Copied";
    setTimeout(() => status.remove(), 3000);
  } catch {
    const ariaLabel = japanese ? "これをコピー：" : "Copy this:";
    const box = Object.assign(document.createElement("input"), { value: text, readOnly: true, ariaLabel });
    status.append(`${ariaLabel} `, box);
    box.select();
  }
}

(() => {
  "use strict";

  const PLAY_INTERVAL_MS = 160;

  /** The stop that a link asks for, or the opening one if its text makes no sense. */
  function linkedStop(control, text) {
    if (text === null || text.trim() === "") return control.start;
    if (typeof control.values[0] === "string") {
      return control.values.includes(text) ? control.values.indexOf(text) : control.start;
    }
    const asked = Number(text.replace("−", "-"));
    if (!Number.isFinite(asked)) return control.start;
    // Far beyond the last stop, rounding would make all distances equal.
    const wanted = Math.min(Math.max(asked, control.values[0]), control.values.at(-1));
    const distances = control.values.map((value) => Math.abs(value - wanted));
    return distances.indexOf(Math.min(...distances));
  }

  function readoutItem([label, text]) {
    const item = document.createElement("span");
    const value = document.createElement("b");
    value.textContent = text;
    item.append(`${label} `, value);
    return item;
  }

  /** A function that shows a list of pieces in a layer, and touches only those that differ. */
  function painter(layer, pieces) {
    let shown = [];
    return (wanted) => {
      while (layer.children.length > wanted.length) layer.lastChild.remove();
      wanted.forEach((piece, k) => {
        if (k === layer.children.length) layer.insertAdjacentHTML("beforeend", pieces[piece]);
        else if (piece !== shown[k]) layer.children[k].outerHTML = pieces[piece];
      });
      shown = wanted;
    };
  }

  function addPlayer(button, slider, readout, show) {
    let timer = null;
    const atEnd = () => slider.valueAsNumber === Number(slider.max);
    function setPlaying(playing) {
      clearInterval(timer);
      timer = playing ? setInterval(advance, PLAY_INTERVAL_MS) : null;
      button.textContent = playing ? button.dataset.pause : button.dataset.play;
      readout.setAttribute("aria-live", playing ? "off" : "polite");
    }
    function advance() {
      slider.stepUp();
      show();
      if (atEnd()) setPlaying(false);
    }
    button.addEventListener("click", () => {
      if (timer === null && atEnd()) {
        slider.value = 0;
        show();
      }
      setPlaying(timer === null);
    });
    slider.addEventListener("input", () => setPlaying(false));
  }

  function activate(figure) {
    const read = (selector) => JSON.parse(figure.querySelector(selector).textContent);
    const { controls, frames, readouts } = read(".lb-data");
    const pieces = read(".lb-pieces");
    const rows = [...figure.querySelectorAll(".lb-control")];
    const painters = [...figure.querySelectorAll(".lb-moving")].map((g) => painter(g, pieces));
    const readout = figure.querySelector(".lb-readout");
    const link = figure.querySelector(".lb-link");
    const key = (control) => `${figure.id}.${control.name}`;
    const search = (stops) => `?${new URLSearchParams(controls.map((control, c) => [key(control), control.values[stops[c]]]))}`;
    link.dataset.opening = search(controls.map((control) => control.start));

    function show() {
      let frame = 0;
      const stops = controls.map((control, c) => {
        const input = rows[c].querySelector("[type=range], :checked");
        const stop = Number(input.value);
        frame = frame * control.values.length + stop;
        if (input.type === "range") {
          input.setAttribute("aria-valuetext", control.texts[stop]);
          rows[c].querySelector(".lb-value").textContent = control.texts[stop];
        }
        return stop;
      });
      painters.forEach((paint, panel) => paint(frames[frame][panel]));
      readout.replaceChildren(...readouts[frame].map(readoutItem));
      link.href = `${search(stops)}#${figure.id}`;
    }

    function followAddress() {
      const asked = new URLSearchParams(location.search);
      controls.forEach((control, c) => {
        const stop = linkedStop(control, asked.get(key(control)));
        const inputs = rows[c].querySelectorAll("input");
        if (inputs[0].type === "range") inputs[0].value = stop;
        else inputs[stop].checked = true;
      });
      show();
    }

    for (const button of figure.querySelectorAll(".lb-play")) {
      addPlayer(button, button.parentNode.querySelector("input"), readout, show);
    }
    figure.querySelectorAll(":disabled").forEach((input) => (input.disabled = false));
    figure.addEventListener("input", show);
    figure.addEventListener("submit", (event) => event.preventDefault());
    addEventListener("popstate", followAddress);
    // A page that comes back from the browser's cache has its controls reset, but not its pictures.
    addEventListener("pageshow", (event) => event.persisted && followAddress());
    followAddress();
  }

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelectorAll(".lb-figure > .lb-data").forEach((data) => activate(data.parentNode));
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest?.(".lb-link, .pg-link");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    linbookCopy(link.href, link);
  });
})();
