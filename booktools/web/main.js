// The entry point of every page's script. It runs in the head, before there is a body.
import { installCells } from "./cells/install.js";
import { PAGE } from "./cells/page.js";
import { followMovedFigure } from "./figures/address.js";
import { linkToBook } from "./figures/alone.js";
import { activateFrames } from "./figures/frames.js";
import { addTools, offerPresenting } from "./figures/tools.js";
import { keepColumns } from "./layout/outputs.js";
import { keepPlace } from "./layout/place.js";
import { foldProofs } from "./layout/proofs.js";
import { markScrollers } from "./layout/scrollers.js";
import { widenJapaneseCells } from "./layout/tables.js";
import { patchTheme } from "./layout/theme.js";
import { addPreviews } from "./previews/previews.js";
import { markArrival } from "./search/arrive.js";
import { showResults } from "./search/results.js";

const root = document.documentElement;

/**
 * In this order, and each as a listener of its own, so that one that fails leaves the others.
 * @param {(() => void)[]} features
 */
function whenParsed(...features) {
  for (const start of features) addEventListener("DOMContentLoaded", start);
}

if (root.matches(".lb-alone")) {
  if (new URLSearchParams(location.search).get("theme") === "dark") root.dataset.theme = "dark";
  whenParsed(activateFrames, addTools, linkToBook);
} else {
  followMovedFigure();
  patchTheme();
  document.fonts.forEach((face) => face.family.includes("Awesome") || face.load().catch(() => {})); // now, or each would lay the page out again
  // A search's marks leave the address before the place is kept, and enter the code before a cell copies it.
  whenParsed(foldProofs, markArrival, showResults, activateFrames, widenJapaneseCells, keepPlace, addTools);
  if (PAGE) whenParsed(installCells, offerPresenting, addPreviews);
  addEventListener("load", async () => {
    keepColumns();
    await Promise.all([document.fonts.ready, window.MathJax?.startup?.promise]);
    markScrollers();
    root.dataset.typeset = "done"; // the page has its final size
  });
}
