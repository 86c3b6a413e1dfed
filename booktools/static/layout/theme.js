// What the Sphinx theme leaves undone.

// Its own default_mode setting would leave a page without colours where JavaScript is off.
document.documentElement.dataset.mode ||= "auto";

// A drawer closes once a link in it is chosen.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("dialog[id$='-sidebar-modal'] a[href]") : null;
  link?.closest("dialog")?.close();
});
