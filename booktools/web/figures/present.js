// A figure, a statement or a cell on the whole screen, for a lecture.
import { button, element, findAll } from "../dom.js";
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
 * @param {HTMLElement} figure
 * @param {HTMLElement} opener in the figure's row of buttons
 */
export function presentFigure(figure, opener) {
  const [tools, hint] = [/** @type {Element} */ (opener.parentElement), element("span", { class: "lb-hint" })];
  const screen = present(figure, opener, tools, () => hint.remove());
  tools.prepend(hint);
  hint.append(...steerByKeys(screen).map((text) => element("span", {}, text)));
}

/**
 * In the largest type that fits the screen, or else in type that a class can read, with scrolling.
 * @param {HTMLElement} block
 * @param {HTMLElement} opener
 */
export function presentText(block, opener) {
  const tools = element("div", { class: "lb-tools" });
  const resizing = new ResizeObserver(() => {
    const smallest = Math.max(17, screen.clientWidth / 64);
    for (let size = screen.clientWidth / 38; size >= smallest; size *= 0.95) {
      screen.style.fontSize = `${size}px`;
      if (screen.scrollHeight <= screen.clientHeight && findAll(block, "pre").every((code) => code.scrollWidth <= code.clientWidth)) break;
    }
  });
  const screen = present(block, opener, tools, () => resizing.disconnect());
  screen.classList.add("lb-slide");
  screen.append(tools);
  screen.focus();
  resizing.observe(screen, { box: "border-box" });
}

/**
 * Shows a part of the page in a dialog that fills the window, and the whole screen if the browser allows.
 * @param {HTMLElement} part
 * @param {HTMLElement} opener the button that gets the focus back
 * @param {Element} tools where the button that closes it goes
 * @param {() => void} tidy runs when it closes
 */
function present(part, opener, tools, tidy) {
  const { top, height } = part.getBoundingClientRect();
  const screen = element("div", { class: "lb-filled", tabindex: "-1" }); // a dialog cannot go full screen
  const dialog = element("dialog", { class: "lb-presenting", "aria-label": say("Present") }, screen);
  const gap = element("div", { style: `height: ${height}px` }, dialog);
  const close = button(say("Close"), () => dialog.close());

  part.replaceWith(gap);
  screen.append(part);
  tools.append(close);
  dialog.showModal();
  close.focus();
  screen.requestFullscreen?.().catch(() => {});

  screen.addEventListener("keydown", (event) => event.stopPropagation()); // the theme has keys too
  screen.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());
  dialog.addEventListener("close", async () => {
    if (document.fullscreenElement) await document.exitFullscreen();
    tidy();
    close.remove();
    gap.replaceWith(part);
    opener.focus({ preventScroll: true });
    const scrollBack = () => scrollBy({ top: part.getBoundingClientRect().top - top, behavior: "instant" });
    scrollBack();
    // The window may regain its size only after the browser has reported leaving full screen.
    addEventListener("resize", scrollBack, { signal: AbortSignal.timeout(1000) });
  });
  return screen;
}
