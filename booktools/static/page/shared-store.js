// From disk, Firefox gives each file its own storage. So every page also keeps the reader's work
// here, in a hidden frame. A removed item stays as null, so that the removal reaches all pages.
// That storage belongs to the frame's address, so shared-store.html must never move.
const SHARED_PREFIX = "linbook-shared/1/";

/** @param {string[]} keys */
function tellPage(keys) {
  const ours = keys.filter((key) => key.startsWith(SHARED_PREFIX));
  const items = ours.map((key) => [key.slice(SHARED_PREFIX.length), JSON.parse(localStorage[key])]);
  parent.postMessage(Object.fromEntries(items), "*");
}

addEventListener("message", ({ source, data }) => {
  if (source === parent) for (const key in data) localStorage.setItem(SHARED_PREFIX + key, JSON.stringify(data[key]));
});
addEventListener("storage", ({ key }) => key?.startsWith(SHARED_PREFIX) && tellPage([key]));
tellPage(Object.keys(localStorage));
