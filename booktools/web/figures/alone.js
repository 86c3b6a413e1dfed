// A figure on a page of its own.
import { find } from "../dom.js";
import { linkOf } from "./hooks.js";

/** Its link to the book joins its buttons, and carries its settings. */
export function linkToBook() {
  /** @type {HTMLAnchorElement} */
  const source = find(document, ".lb-source");
  const link = linkOf(document.body);
  find(document, ".lb-tools").prepend(source);
  if (!link) return;
  const follow = () => (source.search = link.search);
  new MutationObserver(follow).observe(link, { attributeFilter: ["href"] });
  follow();
}
