// The formulas that stick out of their paragraph or cell, scroll, or have shrunk too far to read.
() =>
  [...document.querySelectorAll("article .math mjx-container > svg")]
    .filter((formula) => {
      const { right, width } = formula.getBoundingClientRect();
      const box = formula.closest("p, li, th, td, div").getBoundingClientRect();
      return right > box.right + 1 || width < 0.79 * formula.width.baseVal.value;
    })
    .map((formula) => formula.parentElement.textContent);
