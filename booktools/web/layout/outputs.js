// Printed lines wrap, but the rows of a printed table must not, or its columns could not be read.
import { element } from "../dom.js";

/** Two or more lines running, each with a gap between columns. */
const GAPPED_LINES = /((?:^.*\S {2,}\S.*\n?){2,})/m;
/** A line such as "mean: 1.5" or "[1. 2.] gradient" names its own values, and needs no columns. */
const NAMES_ITS_VALUES = /[:：=]|\] +[^\s[]/;

/** @param {string} lines */
const isTable = (lines) => GAPPED_LINES.test(lines) && !lines.trimEnd().split("\n").every((line) => NAMES_ITS_VALUES.test(line));

/** @param {Element} output */
const markTables = (output) => {
  const parts = output.textContent.split(GAPPED_LINES);
  if (!parts.some(isTable)) return;
  output.replaceChildren(...parts.map((part) => (isTable(part) ? element("span", { class: "lb-columns" }, part) : part)));
};

export function keepColumns() {
  document.querySelectorAll(".cell_output .output pre").forEach(markTables);
  const printing = new MutationObserver((changes) => {
    for (const target of new Set(changes.map(({ target }) => target))) {
      if (target instanceof Element && target.matches(".lb-output > pre")) markTables(target);
    }
    printing.takeRecords(); // the marking is no news
  });
  printing.observe(document.body, { childList: true, subtree: true });
}
