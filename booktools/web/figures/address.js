// A figure's settings in the page's address, as docs/figures.md describes it.

/**
 * The stop that a link asks for: the one so named, or the nearest. Undefined if its text makes no sense.
 * @param {(number | string)[]} values
 * @param {string | null} text
 */
export function linkedStop(values, text) {
  if (!text?.trim()) return undefined;
  if (typeof values[0] === "string") return values.includes(text) ? values.indexOf(text) : undefined;
  const [stops, asked] = [values.map(Number), Number(text.replace("−", "-"))];
  if (!Number.isFinite(asked)) return undefined;
  // Far beyond the last stop, rounding would make all distances equal.
  const wanted = Math.min(Math.max(asked, stops[0]), stops[stops.length - 1]);
  const distances = stops.map((stop) => Math.abs(stop - wanted));
  return distances.indexOf(Math.min(...distances));
}

/**
 * The query that holds these settings.
 * @param {Element} figure
 * @param {[name: string, value: number | string][]} settings
 */
export function queryOf(figure, settings) {
  return `?${new URLSearchParams(settings.map(([name, value]) => [`${figure.id}.${name}`, `${value}`]))}`;
}

/**
 * Hands over what the address asks of the figure: now, and whenever the reader comes back.
 * @param {Element} figure
 * @param {(asked: (name: string) => string | null) => void} follow
 */
export function followAddress(figure, follow) {
  const read = () => follow((name) => new URLSearchParams(location.search).get(`${figure.id}.${name}`));
  addEventListener("popstate", read);
  // A page that comes back from the browser's cache has its controls reset, but not its pictures.
  addEventListener("pageshow", (event) => event.persisted && read());
  read();
}

/** @type {Record<string, string>} Links were given out while these figures stood on other pages. */
const MOVED = { "2-2-ridge.html#ridge_curve": "sliders.html", "index.html#ridge-valley": "2-2-ridge.html" };

export function followMovedFigure() {
  const page = MOVED[(location.pathname.split("/").at(-1) || "index.html") + location.hash];
  if (page) location.replace(page + location.search + location.hash);
}
