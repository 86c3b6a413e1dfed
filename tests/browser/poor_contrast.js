// Contrast is axe's slowest rule. Words of one colour and size on the same grounds have one contrast,
// so axe gets one element of each such kind.
/* global axe */
async () => {
  const grounds = (element) => {
    if (element.matches("article")) return "";
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    return grounds(element.parentNode) + `${backgroundColor}${backgroundImage}${opacity}`.replace("rgba(0, 0, 0, 0)none1", "");
  };
  const hasWords = (element) => [...element.childNodes].some(({ data }) => /[\p{L}\d]{2}/u.test(data ?? ""));
  const kinds = new Map();
  for (const element of document.querySelectorAll("article *")) {
    if (!hasWords(element) || !element.checkVisibility()) continue;
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    kinds.set([element.tagName, color, fontSize, fontWeight, grounds(element)].join(), element);
  }
  const options = { runOnly: ["color-contrast"], resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run([...kinds.values()], options);
  return violations.flatMap(({ nodes }) => nodes.map(({ html }) => html.slice(0, 150)));
}
