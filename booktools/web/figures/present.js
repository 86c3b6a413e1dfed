// A figure on the whole screen, for a lecture.
import { button, element } from "../dom.js";
import { say } from "../words.js";
import { FigureControl } from "./controls.js";
import { parts } from "./hooks.js";

/**
 * Lets the arrow keys, and a remote control's page keys, work a figure wherever the focus is.
 * @param {HTMLElement} screen that holds the figure
 * @returns {string[]} what the keys do
 */
function steerByKeys(screen) {
  /** @type {Record<string, number[]>} How far each key goes: along a control, and to another. */
  const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], PageUp: [-1, 0], PageDown: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const controls = FigureControl.allOf(screen);
  const play = parts(screen, "play").at(0);
  if (controls.length === 0) return [];
  let current = controls.find((control) => control.slider) ?? controls[0];
  current.focus();
  screen.scrollTop = 0; // on a phone, the focus would scroll the playground's plane away
  screen.addEventListener("focusin", () => {
    current = controls.find((control) => control.box.contains(document.activeElement)) ?? current;
  });
  screen.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS) {
      const [along, across] = STEPS[event.key];
      current = controls[(controls.indexOf(current) + across + controls.length) % controls.length];
      if (along) current.move(along);
      current.focus();
    } else if (event.key === " " && play && !(event.target instanceof HTMLButtonElement)) play.click();
    else return;
    event.preventDefault();
  });
  return [say("← → move"), ...(controls.length > 1 ? [say("↑ ↓ choose a control")] : []), ...(play ? [say("Space plays")] : [])];
}

/**
 * Shows the figure in a dialog that fills the window, and the whole screen if the browser allows.
 * @param {HTMLElement} figure
 * @param {HTMLElement} opener the button that gets the focus back
 */
export function presentFigure(figure, opener) {
  const { top, height } = figure.getBoundingClientRect();
  const screen = element("div", { class: "lb-filled", tabindex: "-1" }); // a dialog cannot go full screen
  const dialog = element("dialog", { class: "lb-presenting", "aria-label": say("Present") }, screen);
  const gap = element("div", { style: `height: ${height}px` }, dialog);
  const [hint, close] = [element("span", { class: "lb-hint" }), button(say("Close"), () => dialog.close())];

  figure.replaceWith(gap);
  screen.append(figure);
  opener.parentElement?.prepend(hint);
  opener.parentElement?.append(close);
  dialog.showModal();
  close.focus();
  hint.append(...steerByKeys(screen).map((text) => element("span", {}, text)));
  screen.requestFullscreen?.().catch(() => {});

  screen.addEventListener("keydown", (event) => event.stopPropagation()); // the theme has keys too
  screen.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());
  dialog.addEventListener("close", async () => {
    if (document.fullscreenElement) await document.exitFullscreen();
    hint.remove();
    close.remove();
    gap.replaceWith(figure);
    opener.focus({ preventScroll: true });
    const scrollBack = () => scrollBy({ top: figure.getBoundingClientRect().top - top, behavior: "instant" });
    scrollBack();
    // The window may regain its size only after the browser has reported leaving full screen.
    addEventListener("resize", scrollBack, { signal: AbortSignal.timeout(1000) });
  });
}
