/** Light or dark. A script of its own, run before the first paint, so that the other theme never flashes. */

const KEY = "fourmen-theme";
const { style } = document.documentElement;

/** A browser that blocks storage throws. The theme then lasts for the visit. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

withStorage((storage) => (style.colorScheme = storage.getItem(KEY) ?? ""));

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("#theme"))) return;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
  withStorage((storage) => storage.setItem(KEY, style.colorScheme));
});

export {};
