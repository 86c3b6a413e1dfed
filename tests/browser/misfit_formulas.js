// The formulas that stick out of their paragraph or cell, or scroll although they have shrunk.
async () => {
  await new Promise((done) => setTimeout(done, 150)); // those just unfolded are fitted by then
  return [...document.querySelectorAll("article .math")]
    .filter((formula) => {
      const edge = formula.closest("p, li, th, td, div").getBoundingClientRect().right;
      return [...formula.querySelectorAll("math > *")].some((part) => part.getBoundingClientRect().right > edge + 1);
    })
    .map((formula) => formula.dataset.tex);
}
