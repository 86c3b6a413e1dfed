import { button, download, element } from "../dom.js";
import { plotView } from "../plots/view.js";
import { say } from "../words.js";
import { notebookOffer } from "./notebook.js";

/** What a cell gave when it ran in the page. */
export class Output {
  box = element("div", { class: "lb-output", hidden: "" });

  clear() {
    this.box.replaceChildren();
    this.box.hidden = false;
  }

  /** @param {KernelEvent} event */
  add({ kind, text, line, code, name, data, scene }) {
    if (kind === "text") this.#print(text);
    if (kind === "cut") this.#print(`\n${say("[The output is cut off here.]")}\n`);
    if (kind === "needs-notebook") {
      this.box.append(notebookOffer(say("The page has NumPy, linbook and a part of matplotlib. The notebook can do more.")));
    }
    if (kind === "plot") this.box.append(plotView(scene));
    if (kind === "error") this.box.append(element("pre", { class: "lb-error" }, text, line ? `\n${say("Line {}", line)}: ${code}` : ""));
    if (kind === "file") {
      const save = () => download(name, Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)));
      this.box.append(element("p", { class: "lb-offer" }, button(say("Download {}", name), save)));
    }
  }

  /** @param {string} text */
  #print(text) {
    const last = this.box.lastElementChild;
    const lines = last?.matches("pre:not(.lb-error)") ? last : this.box.appendChild(element("pre", { tabindex: "0" }));
    lines.append(text);
    // A carriage return begins the line again, which is how progress is shown.
    if (text.includes("\r")) lines.textContent = (lines.textContent ?? "").replace(/[^\n]*\r(?!\n)/g, "");
  }
}
