// Links to this figure were given out while it stood in Section 2.2.
if (location.pathname.endsWith("2-2-ridge.html") && location.hash === "#ridge_curve") {
  location.replace(`sliders.html${location.search}${location.hash}`);
}

// A box that scrolls sideways must be reachable by keyboard, and only such a box should be.
window.addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  const boxes = document.querySelectorAll("article :is(div.math, span.math, pre, .pst-scrollable-table-container)");
  function markScrollers() {
    for (const box of boxes) {
      if (box.matches("span.math")) {
        box.classList.remove("lb-too-wide");
        const column = box.closest("p, li, div");
        box.classList.toggle("lb-too-wide", box.offsetWidth > column.clientWidth);
      }
      if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  }
  markScrollers();
  window.addEventListener("resize", markScrollers);
  document.addEventListener("toggle", markScrollers, true);
  // Typesetting changes the height of everything above the place that a link points to.
  document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
  document.documentElement.dataset.typeset = "done";
});
