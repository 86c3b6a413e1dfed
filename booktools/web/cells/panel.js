// "Your work", at the foot of every page.
import { button, download, element } from "../dom.js";
import { contentsLinks } from "../layout/theme.js";
import { say } from "../words.js";
import { CodeCell } from "./cell.js";
import { downloadNotebook } from "./notebook.js";
import { PAGE } from "./page.js";
import { work } from "./work.js";

const exportButton = () => button(say("Export work"), () => download("linbook-work.json", JSON.stringify(work.exported(), null, 1)));

/**
 * What the reader had written where an import has put something else.
 * @param {[string, any]} item
 */
function replaced([key, value]) {
  const [kind, name] = key.split("/");
  if (kind === "answer") return [element("p", {}, say("It replaced your answer {} in Exercise {}.", value, name))];
  if (!value.text) return [];
  const link = [...contentsLinks()].find(({ pathname }) => pathname.endsWith(`/${value.page}.html`));
  return [element("p", {}, say("It replaced this code of yours in “{}”:", link?.firstChild?.textContent?.trim() ?? value.page)), element("pre", {}, value.text)];
}

/**
 * @param {HTMLElement} status
 * @param {HTMLElement} details
 */
function importButton(status, details) {
  const chooser = element("input", { type: "file", accept: ".json", hidden: "" });
  chooser.addEventListener("change", async () => {
    try {
      const { count, before, undo } = work.import((await chooser.files?.[0]?.text()) ?? "");
      const undoButton = button(say("Undo"), () => {
        const kept = undo();
        status.textContent = kept ? say("The import is undone, except for what you have changed since.") : say("The import is undone.");
        if (!kept) details.replaceChildren();
      });
      details.replaceChildren(...Object.entries(before).filter(([, value]) => value !== null).flatMap(replaced));
      const verdict = details.children.length ? "" : say("None of your code or answers was replaced.");
      status.replaceChildren(say("Items imported: {}.", count), " ", verdict, " ", undoButton);
    } catch (error) {
      status.textContent = say("Nothing was imported: {}", /** @type {Error} */ (error).message);
    }
    chooser.value = "";
  });
  return [button(say("Import work"), () => chooser.click()), chooser];
}

/** Edits whose cell a new release has taken away. */
function orphans() {
  const lost = Object.entries(work.items()).filter(([key, edit]) => edit.page === PAGE.name && !CodeCell.all.has(key.slice(key.indexOf("/") + 1)));
  return lost.flatMap(([key, edit]) => [
    element("p", {}, say("Your edit of a cell that this page no longer has"), " ", button(say("Discard"), () => work.set({ [key]: null }))),
    element("pre", {}, edit.text),
  ]);
}

/** Shown while there is work that the browser has not agreed to keep. */
function riskNote() {
  const note = element("p", { class: "lb-at-risk", hidden: "" }, say("This browser may delete your work; Safari does after seven days without a visit. Export it before you stop."));
  /** @type {Promise<boolean> | undefined} */
  let granted;
  const refresh = async (/** @type {boolean} */ mayAsk) => {
    const hasWork = () => Object.keys(work.items()).length > 0;
    if (mayAsk && hasWork()) granted ??= navigator.storage?.persist?.();
    const isKept = await (granted ?? navigator.storage?.persisted?.())?.catch(() => false);
    note.hidden = isKept || !hasWork();
  };
  // Firefox puts the question to the reader, so it waits for a change, and comes once a page.
  work.addEventListener("change", () => refresh(true));
  refresh(false);
  return note;
}

/** @param {Element} article */
export function addWorkPanel(article) {
  const [status, details, lost] = [element("span", { role: "status", class: "lb-status" }), element("div"), element("div")];
  const bar = element("div", { class: "lb-bar" }, exportButton(), ...importButton(status, details), status);
  if (PAGE.notebook) bar.prepend(button(say("Download notebook"), downloadNotebook));
  const about = element("p", {}, element("b", {}, say("Your work")), " ", say("Edits, answers and ticks are kept in this browser. Export them to keep a copy, or to move them."));
  const panel = element("aside", { class: "lb-work", "aria-label": say("Your work") }, about, riskNote(), bar, details, lost);
  article.append(panel);

  const warning = element("p", { role: "alert", class: "lb-unsaved" }, say("This browser will not store your work. Export it before you leave the page."), " ", exportButton());
  work.addEventListener("unsaved", () => warning.isConnected || article.append(warning));
  const refresh = () => lost.replaceChildren(...orphans());
  work.addEventListener("change", refresh);
  refresh();
}
