// Every script that amends the theme or Jupyter Book, or relies on their markup around the text.
// After an upgrade of either, look here, in theme.css and in booktools/site/patches.py.
/* global messages, locale: writable, iconCopy: writable, iconCheck: writable */
import { findAll } from "../dom.js";
import { say } from "../words.js";

const root = document.documentElement;

export const findArticle = () => document.querySelector("article.bd-article");

/** @returns {HTMLAnchorElement[]} */
export const contentsLinks = () => findAll(document, ".bd-docs-nav a, .lb-chapter a");

/** @param {Element} control */
export const addToHeader = (control) => document.querySelector(".header-article-items__end")?.prepend(control);

/** @param {() => void} action in place of fetching the stored notebook */
export function takeOverDownload(action) {
  document.querySelector(".btn-download-source-button")?.addEventListener("click", (event) => {
    event.preventDefault();
    action();
  });
}

/** sphinx-copybutton has no Japanese and reads no catalogue. These names are its script's globals. */
function translateCopyButton() {
  messages.ja = {
    copy: say("Copy"),
    copy_to_clipboard: say("Copy to clipboard"),
    copy_success: say("Copied!"),
    copy_failure: say("Failed to copy"),
  };
  iconCopy = iconCopy.replace(messages[locale].copy_to_clipboard, messages.ja.copy_to_clipboard);
  iconCheck = iconCheck.replace(messages[locale].copy_success, messages.ja.copy_success);
  locale = "ja";
}

/** Paper is white, so the page takes the light theme while it is printed. */
function printInLight() {
  /** @type {string | undefined} */
  let themeOnScreen;
  /** @param {boolean} isPrinting */
  const setTheme = (isPrinting) => {
    const own = themeOnScreen ?? root.dataset.theme;
    root.dataset.theme = isPrinting ? "light" : own;
    themeOnScreen = isPrinting ? own : undefined;
  };
  addEventListener("beforeprint", () => setTheme(true));
  addEventListener("afterprint", () => setTheme(false));
  matchMedia("print").addEventListener("change", ({ matches }) => setTheme(matches));
}

export function patchTheme() {
  // Its own default_mode setting would leave a page without colours where JavaScript is off.
  root.dataset.mode ||= "auto";
  // The theme would choose only once the page is parsed, and all of it would be styled again.
  if (root.dataset.mode === "auto") root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  // A drawer closes once a link in it is chosen.
  document.addEventListener("click", ({ target }) => {
    const link = target instanceof Element ? target.closest("dialog[id$='-sidebar-modal'] a[href]") : null;
    link?.closest("dialog")?.close();
  });
  printInLight();
  if (root.lang === "ja") translateCopyButton();
}
