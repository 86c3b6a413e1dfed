import { button, download, element } from "../dom.js";
import { say } from "../words.js";
import { PAGE } from "./page.js";
import { work } from "./work.js";

/** Save this page's notebook, with the reader's code and answers in it. */
export function downloadNotebook() {
  const notebook = structuredClone(PAGE.notebook);
  const added = PAGE.cells.filter(({ id }) => work.get(`cell/${id}`));
  const blank = { cell_type: "code", metadata: {}, source: "", outputs: [], execution_count: null };
  notebook?.cells.splice(-1, 0, ...added.map(({ id }) => ({ id, ...blank }))); // the last cell links to other pages
  let isBelowAnEdit = false; // then the book's output may not be what the cell now prints
  for (const cell of notebook?.cells ?? []) {
    let source = work.get(`code/${cell.id}`)?.text ?? cell.source;
    isBelowAnEdit ||= source !== cell.source;
    const exercise = PAGE.exercises.find((each) => each.blanks === cell.id);
    for (const { key } of exercise?.questions ?? []) {
      const answer = JSON.stringify(work.get(`answer/${exercise?.number}/${key}`) ?? "");
      source = source.replace(new RegExp(`\\b${key}=""`), () => `${key}=${answer}`);
    }
    if (cell.cell_type === "code" && (isBelowAnEdit || source !== cell.source)) Object.assign(cell, { source, outputs: [], execution_count: null });
  }
  download(`${PAGE.name}.ipynb`, JSON.stringify(notebook, null, 1));
}

/** @param {string} reason why the page is not enough */
export function notebookOffer(reason) {
  return element("p", { class: "lb-offer" }, reason, " ", button(say("Download notebook"), downloadNotebook));
}
