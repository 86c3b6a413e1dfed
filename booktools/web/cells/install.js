// Puts the controls of cells, exercises and the reader's work into the page.
import { element } from "../dom.js";
import { findArticle, takeOverDownload } from "../layout/theme.js";
import { say } from "../words.js";
import { CodeCell } from "./cell.js";
import { addExercise, showProgress } from "./exercises.js";
import { FileChooser } from "./files.js";
import { downloadNotebook, notebookOffer } from "./notebook.js";
import { PAGE } from "./page.js";
import { addWorkPanel } from "./panel.js";
import { work } from "./work.js";
import { addWorkbench } from "./workbench.js";

/** @param {Element} box the first cell, which holds the imports */
function fold(box) {
  const details = element("details", { class: "lb-imports" }, element("summary", {}, say("Imports")));
  box.replaceWith(details);
  details.append(box);
  details.open = box.matches(".lb-touched");
  let wasOpen = false;
  addEventListener("beforeprint", () => ((wasOpen = details.open), (details.open = true)));
  addEventListener("afterprint", () => (details.open = wasOpen));
}

/** @param {CodeCell} cell its first line, `name = …`, gets the name of the file */
function addChooser(cell) {
  const assignment = `${cell.original.split(" = ")[0]} = `;
  const chooser = new FileChooser((literal) => {
    // Anything more that the reader has written there stays.
    const [first, ...rest] = cell.text.split("\n");
    const isPlain = first === cell.original.split("\n")[0] || new RegExp(`^${assignment}(\\w+|"[^"]*"|'[^']*')\\s*$`).test(first);
    if (isPlain) cell.save([assignment + literal, ...rest].join("\n"));
    CodeCell.refreshAll();
  });
  cell.box.before(chooser.box);
}

/** @param {Element} article */
function addCells(article) {
  if (PAGE.lacks.length) {
    const reason = say("The code on this page needs {}, so it runs only in the notebook.", PAGE.lacks.join(", "));
    return article.querySelector("div.cell")?.before(notebookOffer(reason));
  }
  for (const data of PAGE.cells) {
    const box = article.querySelector(`.tag_cell-${data.id}:has(.cell_input)`);
    if (box && data.draws) {
      box.querySelector(".cell_input")?.after(notebookOffer(say("This figure needs all of matplotlib, so its cell runs only in the notebook.")));
    } else if (box) {
      const cell = new CodeCell(data, box);
      if (PAGE.runtime && box.matches(".tag_takes-file")) addChooser(cell);
      if (data.imports) fold(box);
    }
  }
}

export function installCells() {
  const article = /** @type {Element} */ (findArticle());
  addCells(article);
  if (PAGE.name === "workbench" && PAGE.runtime) addWorkbench(article.querySelector("section") ?? article);
  PAGE.exercises.forEach(addExercise);
  addWorkPanel(article);
  work.addEventListener("change", showProgress);
  showProgress();
  if (location.protocol === "file:" && navigator.userAgent.includes("Firefox")) work.shareBetweenFiles();
  if (PAGE.notebook) takeOverDownload(downloadNotebook);
}
