// Puts the controls of cells, exercises and the reader's work into the page.
import { button, download, element } from "../dom.js";
import { findArticle, takeOverDownload } from "../layout/theme.js";
import { say } from "../words.js";
import { CodeCell } from "./cell.js";
import { addExercise, showProgress } from "./exercises.js";
import { downloadNotebook, notebookOffer } from "./notebook.js";
import { PAGE } from "./page.js";
import { work } from "./work.js";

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

/** @param {Element} article */
function addCells(article) {
  if (PAGE.lacks.length) {
    const reason = say("The code on this page needs {}, so it runs only in the notebook.", PAGE.lacks.join(", "));
    return article.querySelector("div.cell")?.before(notebookOffer(reason));
  }
  for (const data of PAGE.cells) {
    const box = article.querySelector(`.tag_cell-${data.id}:has(.cell_input)`);
    if (box && data.draws) {
      box.querySelector(".cell_input")?.after(notebookOffer(say("This cell draws with matplotlib, so it runs only in the notebook.")));
    } else if (box) {
      new CodeCell(data, box);
      if (data.imports) fold(box);
    }
  }
}

const exportButton = () => button(say("Export work"), () => download("linbook-work.json", JSON.stringify(work.exported(), null, 1)));

/** @param {HTMLElement} status */
function importButton(status) {
  const chooser = element("input", { type: "file", accept: ".json", hidden: "" });
  chooser.addEventListener("change", async () => {
    try {
      const before = work.import((await chooser.files?.[0]?.text()) ?? "");
      const undo = button(say("Undo"), () => (work.set(before), status.replaceChildren()));
      status.replaceChildren(say("Items imported: {}.", Object.keys(before).length), " ", undo);
    } catch (error) {
      status.textContent = say("Nothing was imported: {}", /** @type {Error} */ (error).message);
    }
    chooser.value = "";
  });
  return [button(say("Import work"), () => chooser.click()), chooser];
}

/** Edits whose cell a new release has taken away. */
function orphans() {
  const lost = Object.entries(work.items()).filter(([key, edit]) => edit.page === PAGE.name && !CodeCell.all.has(key.slice("code/".length)));
  return lost.flatMap(([key, edit]) => [
    element("p", {}, say("Your edit of a cell that this page no longer has"), " ", button(say("Discard"), () => work.set({ [key]: null }))),
    element("pre", {}, edit.text),
  ]);
}

/** @param {Element} article */
function addWorkPanel(article) {
  const [status, lost] = [element("span", { role: "status", class: "lb-status" }), element("div")];
  const bar = element("div", { class: "lb-bar" }, exportButton(), ...importButton(status), status);
  if (PAGE.notebook) bar.prepend(button(say("Download notebook"), downloadNotebook));
  const about = element("p", {}, element("b", {}, say("Your work")), " ", say("Edits, answers and ticks are kept in this browser. Export them to keep a copy, or to move them."));
  const panel = element("aside", { class: "lb-work", "aria-label": say("Your work") }, about, bar, lost);
  if (PAGE.runtime) panel.append(element("a", { href: `${PAGE.site}/_static/python/licences.txt` }, say("Licences of Python and the editor")));
  article.append(panel);

  const warning = element("p", { role: "alert", class: "lb-unsaved" }, say("This browser will not store your work. Export it before you leave the page."), " ", exportButton());
  work.addEventListener("unsaved", () => warning.isConnected || article.append(warning));
  const refresh = () => (showProgress(), lost.replaceChildren(...orphans()));
  work.addEventListener("change", refresh);
  refresh();
}

export function installCells() {
  const article = /** @type {Element} */ (findArticle());
  addCells(article);
  PAGE.exercises.forEach(addExercise);
  addWorkPanel(article);
  if (location.protocol === "file:" && navigator.userAgent.includes("Firefox")) work.shareBetweenFiles();
  if (PAGE.notebook) takeOverDownload(downloadNotebook);
}
