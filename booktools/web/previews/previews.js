// Hovering over, focusing or tapping a reference shows the statement that it points to.
import { PAGE } from "../cells/page.js";
import { element } from "../dom.js";
import { loadScript } from "../scripts.js";
import { say } from "../words.js";

const REFERENCE = /^#(definition|theorem|proposition|lemma|corollary|example|algorithm|exercise)-\w+-\d/;
const PAUSE = 300; // milliseconds: a passing pointer opens nothing, and can cross to the preview
const MARGIN = 8;
const preview = element("div", { id: "lb-preview", class: "lb-preview", popover: "manual", role: "note" });
/** @type {HTMLAnchorElement | undefined} The reference whose statement is shown, or on its way. */
let current;
let timer = 0;
let isTouch = false;

/** @param {Event} event */
const isInPreview = (event) => preview.contains(/** @type {Node} */ (event.target));

/** @param {Event} event */
const referenceOf = (event) => {
  const link = /** @type {Element} */ (event.target).closest?.("article a.reference.internal");
  return link instanceof HTMLAnchorElement && REFERENCE.test(link.hash) && !isInPreview(event) ? link : undefined;
};

/** If the statements cannot be loaded, a preview still offers its link. */
const load = () => loadScript(`../../statements.js?v=${PAGE.version}`).catch(() => {});

/**
 * Below the reference if it fits there, and otherwise on the side with more room.
 * @param {Element} link
 */
const place = (link) => {
  const { top, bottom, left } = link.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const [above, below] = [top - 2 * MARGIN, clientHeight - bottom - 2 * MARGIN];
  const isBelow = preview.offsetHeight <= below || below >= above;
  preview.style.maxHeight = `${isBelow ? below : above}px`;
  preview.classList.toggle("lb-scrolls", preview.scrollHeight > preview.clientHeight);
  preview.style.top = `${scrollY + (isBelow ? bottom + MARGIN : top - MARGIN - preview.offsetHeight)}px`;
  preview.style.left = `${scrollX + Math.max(MARGIN, Math.min(left, clientWidth - preview.offsetWidth - MARGIN))}px`;
};

const hide = () => {
  clearTimeout(timer);
  current?.removeAttribute("aria-describedby");
  current = undefined;
  preview.remove();
};

/** @param {HTMLAnchorElement} link */
const show = async (link) => {
  hide();
  current = link;
  const { MathJax } = window;
  await Promise.all([load(), MathJax?.startup?.promise]);
  if (current !== link) return;
  MathJax?.typesetClear?.([preview]);
  preview.innerHTML = window.linbookStatements?.[link.hash.slice(1)] ?? "";
  preview.append(element("a", { class: "lb-go", href: link.getAttribute("href") ?? "" }, say("Go to {}", link.text)));
  preview.style.cssText = "visibility: hidden";
  link.closest("article")?.append(preview);
  preview.showPopover();
  await MathJax?.typesetPromise?.([preview]);
  if (current !== link) return;
  place(link);
  preview.style.visibility = "";
  link.setAttribute("aria-describedby", preview.id);
};

/** @param {() => unknown} action */
const afterPause = (action) => {
  clearTimeout(timer);
  timer = setTimeout(action, PAUSE);
};

export function addPreviews() {
  addEventListener("pointerover", (event) => {
    if (event.pointerType !== "mouse") return;
    const link = referenceOf(event);
    if (link && link !== current) afterPause(() => show(link));
    else if (link || isInPreview(event)) clearTimeout(timer);
  });
  addEventListener("pointerout", (event) => {
    if (event.pointerType !== "mouse" || !(referenceOf(event) || isInPreview(event))) return;
    afterPause(() => current?.matches(":focus-visible") || hide());
  });
  addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType !== "mouse";
    if (!isInPreview(event) && referenceOf(event) !== current) hide();
  });
  addEventListener("click", (event) => {
    const link = referenceOf(event);
    const isFirstTap = link && link !== current && isTouch && event.detail > 0; // Enter has detail 0
    if (isFirstTap) {
      event.preventDefault();
      show(link);
    } else if (/** @type {Element} */ (event.target).closest("a")) {
      setTimeout(hide); // a link in the preview must first be followed
    }
  });
  addEventListener("focusin", (event) => {
    const link = referenceOf(event);
    if (link?.matches(":focus-visible")) show(link);
    else if (link !== current && !isInPreview(event) && event.target instanceof Element && event.target.matches(":focus-visible")) hide();
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  addEventListener("pagehide", hide);
  // A phone also resizes when its address bar slides away, so the preview moves and stays open.
  addEventListener("resize", () => current && place(current));
}
