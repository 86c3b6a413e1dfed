// Links to this figure were given out while it stood in Section 2.2.
if (location.pathname.endsWith("2-2-ridge.html") && location.hash === "#ridge_curve") {
  location.replace(`sliders.html${location.search}${location.hash}`);
}

// The scripts of layout/ fit the page to its formulas before the attribute says that it is ready.
window.addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  document.dispatchEvent(new Event("typeset"));
  document.documentElement.dataset.typeset = "done";
});
