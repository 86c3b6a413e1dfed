/** Japanese may break after any character, so a browser would squeeze a column to one or two. */
export function widenJapaneseCells() {
  const SHORTEST_LINE = 7;
  /** @type {NodeListOf<HTMLElement>} */
  const cells = document.querySelectorAll("table.table :is(th, td)");
  for (const cell of cells) {
    const characters = cell.textContent.match(/[、-ヿ一-鿿（）]/g);
    if (characters) cell.style.minWidth = `${Math.min(characters.length, SHORTEST_LINE)}em`;
  }
}
