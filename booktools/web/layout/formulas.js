/** book.css shrinks a formula that is too wide. A displayed one stops at four fifths, and then scrolls. */
export function fitFormulas() {
  /** @type {NodeListOf<SVGElement>} */
  const formulas = document.querySelectorAll("div.math mjx-container > svg");
  for (const formula of formulas) formula.style.minWidth ||= `calc(0.8 * ${formula.getAttribute("width")})`;
}
