// Each proof is a fold. The switch in the header opens or closes them all, on this page and the next.
import { element, findAll } from "../dom.js";
import { say } from "../words.js";
import { addToHeader } from "./theme.js";

const KEY = "linbook-proofs";

/** @param {string} [value] to store first. Where storage is refused, the switch serves one page. */
function remembered(value) {
  try {
    if (value) localStorage.setItem(KEY, value);
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** A link opens the proof that it leads into, or that of the result that it leads to. */
function openLinked() {
  const target = document.getElementById(location.hash.slice(1));
  for (const proof of [target?.closest(".lb-proof"), target?.nextElementSibling]) {
    if (proof?.matches(".lb-proof")) proof.setAttribute("open", "");
  }
}

export function foldProofs() {
  /** @type {HTMLDetailsElement[]} */
  const proofs = findAll(document, ".lb-proof");
  if (!proofs.length) return;
  const shown = element("input", { type: "checkbox", role: "switch", autocomplete: "off" });
  const follow = () => proofs.forEach((proof) => (proof.open = shown.checked));
  shown.checked = remembered() !== "folded";
  follow();
  openLinked();
  addEventListener("hashchange", openLinked);
  addToHeader(element("label", { class: "lb-switch" }, say("Proofs"), shown));

  shown.addEventListener("change", () => {
    // The first thing in sight stays where it is.
    const held = findAll(document, "article section > :not(section)").find((part) => part.getBoundingClientRect().top > 0);
    const top = held?.getBoundingClientRect().top ?? 0;
    follow();
    if (held) scrollBy({ top: held.getBoundingClientRect().top - top, behavior: "instant" });
    remembered(shown.checked ? "open" : "folded");
  });

  addEventListener("beforeprint", () => {
    const folded = proofs.filter((proof) => !proof.open);
    folded.forEach((proof) => (proof.open = true));
    addEventListener("afterprint", () => folded.forEach((proof) => (proof.open = false)), { once: true });
  });
}
