// Paper is white, so the page takes the light theme while it is printed.
{
  const root = document.documentElement;
  /** @type {string | undefined} */
  let themeOnScreen;

  /** @param {boolean} isPrinting */
  const setTheme = (isPrinting) => {
    const own = themeOnScreen ?? root.dataset.theme;
    root.dataset.theme = isPrinting ? "light" : own;
    themeOnScreen = isPrinting ? own : undefined;
  };
  addEventListener("beforeprint", () => setTheme(true));
  addEventListener("afterprint", () => setTheme(false));
  matchMedia("print").addEventListener("change", ({ matches }) => setTheme(matches));
}
