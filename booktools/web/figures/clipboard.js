import { element } from "../dom.js";
import { say } from "../words.js";

/**
 * Puts the text on the clipboard, and says so after the control; failing that, shows the text.
 * @param {string} text
 * @param {Element} control
 */
export async function copy(text, control) {
  const status = element("span", { class: "lb-copied", role: "status" });
  document.querySelector(".lb-copied")?.remove();
  control.after(status);
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = say("Copied");
    setTimeout(() => status.remove(), 3000);
  } catch {
    const box = element("input", { value: text, readonly: "", "aria-label": say("Copy this:") });
    status.append(say("Copy this:"), " ", box);
    box.select();
  }
}
