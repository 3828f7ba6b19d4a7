// Wires the controls to the map, the panel and the table.

const map = new SiteMap(select);

function select(page) {
  const focusWasInPanel = byId("details").contains(document.activeElement);
  map.found = null;
  byId("map-search").value = "";
  map.select(page);
  drawDetails(map, select);
  if (focusWasInPanel) map.itemOf.get(page)?.element.focus({ preventScroll: true });
}

function refresh() {
  const text = byId("map-search").value.trim();
  map.found = text ? search(text) : null;
  map.withTemplates = byId("templates").checked;
  map.highlight();
  drawDetails(map, select);
}

byId("map-search").addEventListener("input", refresh);
byId("map-search").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && map.found?.length) select(map.found[0]);
});
byId("templates").addEventListener("change", refresh);
byId("zoom-in").addEventListener("click", () => map.zoomBy(1.5));
byId("zoom-out").addEventListener("click", () => map.zoomBy(1 / 1.5));
byId("zoom-fit").addEventListener("click", () => map.zoomBy(0));
byId("map-frame").addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  map.zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15);
}, { passive: false });
addEventListener("resize", () => map.draw());
byId("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
});

const key = (drawing, label) => html("li", {}, svg("svg", { width: 18, height: 16, viewBox: "-9 -8 18 16", "aria-hidden": true }, drawing), label);
fill(byId("legend"), {}, [
  ["", "broken", "orphan", "dead end", "rank trap"].map((mark) => key(SiteMap.shape(mark, 6), mark || "page")),
  pages.length > SiteMap.UNFOLDED && key(SiteMap.shape("folder", 6), "directory"),
  Object.entries({ in: "link in", out: "link out", way: "path" }).map(([kind, label]) =>
    key(svg("path", { class: `edge ${kind}`, d: "M-9 0H9" }), label),
  ),
]);

setUpTable((page) => {
  select(page);
  byId("picture").scrollIntoView();
  map.itemOf.get(page)?.element.focus({ preventScroll: true });
});
refresh();
drawMatrix();
drawScatter();
