// Runs before anything is drawn, so that a saved theme does not flash.

const { dataset } = document.documentElement;
/** @type {<T>(use: (storage: Storage) => T) => T | null} */
const withStorage = (use) => {
  try {
    return use(localStorage);
  } catch {
    return null; // some browsers give a file no storage
  }
};
dataset.theme = withStorage((storage) => storage.getItem("crawldb-theme")) ?? "";
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || target.id !== "theme") return;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = isDark ? "light" : "dark";
  dataset.theme = theme;
  withStorage((storage) => storage.setItem("crawldb-theme", theme));
});
