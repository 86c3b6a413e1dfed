// A figure on a page of its own. Its link to the book joins its buttons, and carries its settings.
if (new URLSearchParams(location.search).get("theme") === "dark") document.documentElement.dataset.theme = "dark";

addEventListener("DOMContentLoaded", () => {
  const source = /** @type {HTMLAnchorElement} */ (document.querySelector(".lb-source"));
  const link = /** @type {HTMLAnchorElement | null} */ (document.querySelector(".lb-link, .pg-link"));
  document.querySelector(".lb-tools")?.prepend(source);
  if (!link) return;
  const follow = () => (source.search = link.search);
  new MutationObserver(follow).observe(link, { attributeFilter: ["href"] });
  follow();
});
