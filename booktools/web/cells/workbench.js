// The page whose cells are the reader's own. Each has its text under code/ and its place under cell/.
import { button, element } from "../dom.js";
import { say } from "../words.js";
import { CodeCell } from "./cell.js";
import { FileChooser } from "./files.js";
import { PAGE } from "./page.js";
import { work } from "./work.js";

/** @returns {(Place & {id: string})[]} from the top, with those that were removed */
function placed() {
  const items = Object.entries(work.items()).filter(([key]) => key.startsWith("cell/"));
  return items.map(([key, value]) => ({ ...value, id: key.slice("cell/".length) })).sort((a, b) => a.place - b.place);
}

const inUse = () => placed().filter(({ removed }) => !removed);

function addCell(text = "") {
  const id = `mine-${Math.random().toString(36).slice(2)}`;
  // By the clock, so that cells imported from another browser stay together.
  const place = Math.max(Date.now(), (placed().at(-1)?.place ?? 0) + 1);
  work.set({ [`cell/${id}`]: { place, removed: false }, [`code/${id}`]: text ? { text, base: "", page: PAGE.name } : null });
  return CodeCell.all.get(id);
}

/**
 * @param {string} id
 * @param {number} step -1 is up
 */
function moveCell(id, step) {
  const cells = inUse();
  const k = cells.findIndex((cell) => cell.id === id);
  const [one, other] = [cells[k], cells[k + step]];
  if (other) work.set({ [`cell/${id}`]: { place: other.place, removed: false }, [`cell/${other.id}`]: { place: one.place, removed: false } });
}

/**
 * A cell, and the line that stands for it once it is removed.
 * @param {string} id
 * @param {HTMLElement} last takes the focus when the cell is gone for good
 */
function makeRow(id, last) {
  const code = element("div", { class: "highlight-ipython3 notranslate" }, element("div", { class: "highlight" }, element("pre")));
  const box = element("div", { class: `cell docutils container lb-mine tag_cell-${id}` }, element("div", { class: "cell_input docutils container" }, code));
  const cell = new CodeCell({ id, base: "" }, box);
  const mark = (/** @type {boolean} */ removed) => work.set({ [`cell/${id}`]: { ...work.get(`cell/${id}`), removed } });
  const discard = () => (work.set({ [`cell/${id}`]: null, [`code/${id}`]: null }), last.focus());
  const undo = button(say("Undo"), () => (mark(false), remove.focus()));
  const remove = button(say("Remove"), () => {
    cell.buttons.stop.click();
    if (!cell.text) return discard();
    mark(true);
    undo.focus();
  });
  const arrows = Object.entries({ "↑": say("Move up"), "↓": say("Move down") }).map(([sign, label], k) => {
    const arrow = button(sign, () => (moveCell(id, k ? 1 : -1), arrow.focus()));
    return Object.assign(arrow, { ariaLabel: label, title: label });
  });
  cell.buttons.reset.replaceWith(...arrows, remove);
  const firstLine = element("code");
  const stub = element("div", { class: "lb-bar lb-removed" }, element("span", { class: "lb-status" }, say("Removed:"), " ", firstLine), undo, button(say("Discard"), discard));
  return (/** @type {boolean} */ removed) => {
    firstLine.textContent = work.get(`code/${id}`)?.text.trim().split("\n")[0] ?? "";
    return removed ? stub : box;
  };
}

/** @param {Element} section the cells go at its end */
export function addWorkbench(section) {
  const [ofTheBook, list] = [PAGE.cells, element("div")];
  const add = button(say("Add a cell"), () => addCell()?.edit(0));
  /** @type {Record<string, ReturnType<typeof makeRow>>} */
  const rows = {};
  function refresh() {
    PAGE.cells = [...ofTheBook, ...inUse().map(({ id }) => ({ id, base: "", draws: false, imports: false }))];
    const shown = placed().map(({ id, removed }) => (rows[id] ??= makeRow(id, add))(removed));
    // Putting an editor back would take the focus from it.
    if (shown.length !== list.children.length || shown.some((row, k) => row !== list.children[k])) list.replaceChildren(...shown);
  }
  const chooser = new FileChooser((literal) => {
    const isRead = inUse().some(({ id }) => CodeCell.all.get(id)?.text.includes(literal));
    if (!isRead) addCell(`data = tables.read(${literal})\ndata`)?.box.scrollIntoView({ block: "nearest" });
    CodeCell.refreshAll();
  });
  section.append(chooser.box, list, element("div", { class: "lb-bar lb-add" }, add));
  work.addEventListener("change", refresh);
  refresh();
}
