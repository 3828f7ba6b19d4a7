// The map: it draws what the state asks for, and turns clicks and keys into steps.

import { byId, counted, fill, html, number, percent, quiet, refill, svg } from "./elements.js";
import { urlLink } from "./links.js";
import { curve, mapEdges } from "./map-edges.js";
import { directoryOf, itemsIn, mapped, topDirectory } from "./map-items.js";
import { layOut } from "./map-layout.js";
import { bandElements, drawMark, legend, markElement } from "./map-marks.js";
import { Viewport } from "./map-viewport.js";
import { closeDetails, select, selectedUrl } from "./selection.js";
import { byRank, pathTo, ranked } from "./site.js";
import { state } from "./state.js";
import { nameOf, subdirectoryOf } from "./urls.js";

/** @import { Band, Child, Edge, Mark, RankedUrl, Url, View } from "./types.js" */

class SiteMap {
  static WIDTH_ON_PAPER = 820;
  static ZOOM_STEP = 1.6;

  /** @type {Set<Url> | null} */
  found = null;

  // `draw` sets the rest.
  /** @type {View} */
  view = { directory: "", inside: [], items: [] };
  /** @type {Url | null} */
  selected = null;
  /** @type {Mark[]} */
  items = [];
  /** @type {Mark | undefined} */
  chosen;
  /** @type {(Band & { shade: SVGElement, label: SVGElement })[]} */
  bands = [];
  /** @type {Map<string, Edge[]>} */
  edges = new Map();
  /** @type {number | null} */
  drawnZoom = null;
  lines = svg("g");
  moving = svg("g");

  /** @param {SVGElement} element */
  constructor(element) {
    this.element = element;
    this.viewport = new Viewport(this.element, () => this.place());
    this.element.addEventListener("keydown", (event) => this.onKey(event));
    this.element.addEventListener("click", ({ target }) => {
      const isOnMark = target instanceof Element && target.closest(".item");
      if (!isOnMark && selectedUrl()) closeDetails(this.keptDirectory());
    });
    byId("zoom-in").addEventListener("click", () => this.zoomBy(SiteMap.ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.zoomBy(1 / SiteMap.ZOOM_STEP));
    byId("zoom-fit").addEventListener("click", () => this.viewport.fit());
    addEventListener("scroll", () => this.placeBands(), { passive: true });
    addEventListener("resize", () => this.widthNow() !== this.viewport.width && this.draw());
    state.watch(["map", "page"], () => this.draw());
  }

  /** @param {Url} url */
  has(url) {
    return mapped.some((one) => one === url);
  }

  /**
   * @param {string} id
   * @param {string} directory
   */
  membersOf(id, directory) {
    const { items } = layOut(itemsIn(directory).items, [], this.widthNow());
    return items.find((item) => item.id === id)?.members.toSorted(byRank);
  }

  widthNow() {
    return state.isPrinting ? SiteMap.WIDTH_ON_PAPER : Math.max(this.element.parentElement?.clientWidth ?? 0, 260);
  }

  /**
   * For the state, so that a step taken on the map leaves it where it is. "/" is no directory of
   * a site with several hosts, and so stands for its top too.
   * @param {Url | null} url
   */
  keptDirectory(url = null) {
    const implied = url ? directoryOf(url) : topDirectory;
    return this.view.directory === implied ? "" : this.view.directory || "/";
  }

  draw() {
    const url = selectedUrl();
    const selected = (this.selected = url && this.has(url) ? url : null);
    const [was, width] = [this.view, this.widthNow()];
    this.view = itemsIn(state.get("map.in") || (selected ? directoryOf(selected) : topDirectory));
    const steps = selected ? [...pathTo(selected), selected] : [];
    const layout = layOut(this.view.items, steps, width);
    const { height } = layout;
    const items = layout.items.map((item) => {
      /** @type {Mark} */
      const mark = { ...item, element: markElement(item, () => this.choose(mark)) };
      return mark;
    });
    const bands = layout.bands.map((band, at) => ({ ...band, ...bandElements(band.row, at) }));
    const { edges, drawn, all } = mapEdges(items, selected, Boolean(state.get("map.templates")));
    this.items = items.sort((a, b) => a.y - b.y || a.x - b.x);
    this.bands = bands;
    this.edges = edges;
    this.drawnZoom = null;
    this.chosen = items.find((item) => item.url === selected);

    (this.chosen ?? items[0]).element.setAttribute("tabindex", "0");
    this.lines = svg("g");
    this.moving = svg(
      "g",
      {},
      this.lines,
      items.map((item) => item.element),
      this.chosen?.element,
    );
    fill(this.element, { viewBox: `0 0 ${width} ${height}` });
    refill(
      this.element,
      bands.map((band) => band.shade),
      this.moving,
      bands.map((band) => band.label),
    );
    refill(byId("crumbs"), this.crumbs());
    refill(
      byId("legend"),
      legend(items, edges),
      drawn < all &&
        html("li", { class: "quiet" }, `${number(drawn)} of ${counted(all, "line")} drawn, between the highest ranks`),
    );

    const isSameView = was.directory === this.view.directory && width === this.viewport.width;
    Object.assign(this.viewport, { width, height });
    if (isSameView) this.place();
    else this.viewport.fit();
    if (this.chosen) this.viewport.bringIntoView(this.chosen);
    this.highlight(this.found);
  }

  // Moving shifts one group. Only zooming draws the marks and lines again.
  place() {
    const { zoom, left, top } = this.viewport;
    this.moving.setAttribute("transform", `translate(${left} ${top})`);
    this.placeBands();
    if (zoom === this.drawnZoom) return;
    this.drawnZoom = zoom;
    for (const item of this.items) drawMark(item, zoom, item === this.chosen);
    /** @param {[kind: string, pairs: Edge[]]} lines */
    const line = ([kind, pairs]) =>
      svg("path", { class: `edge ${kind}`, d: pairs.map((pair) => curve(pair, zoom)).join("") });
    refill(this.lines, [...this.edges].map(line));
  }

  // A band's label stays in sight for as long as any of the band does.
  placeBands() {
    const [firstVisible] = this.viewport.visible();
    for (const { top, bottom, shade, label } of this.bands) {
      const [y, end] = [top, bottom].map((edge) => this.viewport.shownAt({ x: 0, y: edge }).y);
      fill(shade, { y, height: end - y });
      fill(label, { y: Math.min(Math.max(y, firstVisible) + 16, end - 5) });
    }
  }

  /** @param {Set<Url> | null} found */
  highlight(found) {
    this.found = found;
    const near = new Set([this.chosen, ...[...this.edges.values()].flat().flatMap(({ from, to }) => [from, to])]);
    for (const item of this.items) {
      const isFound = found !== null && item.members.some((url) => found.has(url));
      item.element.classList.toggle("selected", item === this.chosen);
      item.element.classList.toggle("found", isFound);
      item.element.classList.toggle("faded", found ? !isFound : Boolean(this.chosen) && !near.has(item));
      if (item.url) item.element.setAttribute("aria-pressed", String(item === this.chosen));
    }
  }

  crumbs() {
    const { directory, inside, items } = this.view;
    if (directory === topDirectory && !items.some((item) => item.directory)) return null;
    /** @type {(label: string, to: string) => Child} */
    const crumb = (label, to) =>
      html("button", { type: "button", id: `crumb-${to}`, class: "plain", click: () => this.open(to) }, label);
    const crumbs = [crumb("Whole site", topDirectory)];
    for (let at = topDirectory; at.length < directory.length;) {
      at = subdirectoryOf(directory, at) || directory;
      crumbs.push(" › ", crumb(nameOf(at), at));
    }
    return [crumbs, " ", quiet(`· ${counted(inside.filter((url) => url.kind === "page").length, "page")}`)];
  }

  /** @param {string} directory */
  open(directory) {
    const isImplied = directory === topDirectory && !this.selected;
    state.go({ "map.in": isImplied ? "" : directory || "/" }, { section: "map" });
  }

  /** @param {Mark} item */
  choose(item) {
    if (item.isListing) {
      const values = { "pages.show": "all", "pages.mark": `${item.id} ${this.view.directory}` };
      state.go(values, { section: "pages", clear: ["pages."] });
      state.showSection()?.focus({ preventScroll: true });
    } else if (item.directory) {
      this.open(item.directory);
      this.items.find(({ element }) => element.tabIndex === 0)?.element.focus({ preventScroll: true });
      if (this.element.getBoundingClientRect().top < 0) state.showSection();
    } else if (item === this.chosen) {
      closeDetails(this.keptDirectory());
    } else if (item.url) {
      select(item.url, { "map.in": this.keptDirectory(item.url) }, "map");
      this.reveal();
    }
  }

  // Scrolls the selected mark into the part of the screen that the details leave.
  reveal() {
    if (!this.chosen) return;
    this.viewport.bringIntoView(this.chosen);
    const mark = this.chosen.element.getBoundingClientRect();
    const panel = byId("details").getBoundingClientRect();
    const [top, bottom] = [byId("menu").offsetHeight, panel.left < mark.right ? panel.top : innerHeight];
    if (mark.top < top || mark.bottom > bottom)
      scrollBy(0, (mark.top + mark.bottom - top - (bottom > top ? bottom : innerHeight)) / 2);
    this.chosen.element.focus({ preventScroll: true });
  }

  /** @param {number} factor */
  zoomBy(factor, about = this.chosen) {
    this.viewport.zoomBy(factor, about ? this.viewport.shownAt(about) : this.viewport.middle());
    if (this.viewport.zoom === 1) this.viewport.fit();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const at = this.items.findIndex((item) => item.element === event.target);
    const here = this.items[at];
    if (!here || event.ctrlKey || event.metaKey || event.altKey) return;
    /** @param {Mark | undefined} next */
    const step = (next) => {
      if (!next) return;
      here.element.setAttribute("tabindex", "-1");
      this.viewport.bringIntoView(next);
      fill(next.element, { tabindex: 0 }).focus();
    };
    /** @param {number} sign */
    const nearest = (sign) => {
      /** @param {Mark} item */
      const cost = (item) => 3 * Math.abs(item.y - here.y) + Math.abs(item.x - here.x);
      return this.items.filter((item) => sign * (item.y - here.y) > 1).sort((a, b) => cost(a) - cost(b))[0];
    };
    const action = {
      ArrowLeft: () => step(this.items[at - 1]),
      ArrowRight: () => step(this.items[at + 1]),
      ArrowUp: () => step(nearest(-1)),
      ArrowDown: () => step(nearest(1)),
      Enter: () => this.choose(here),
      " ": () => this.choose(here),
      "+": () => this.zoomBy(SiteMap.ZOOM_STEP, here),
      "=": () => this.zoomBy(SiteMap.ZOOM_STEP, here),
      "-": () => this.zoomBy(1 / SiteMap.ZOOM_STEP, here),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

const drawing = document.getElementById("drawing");
export const map = drawing instanceof SVGElement ? new SiteMap(drawing) : null;

export function setUpTopPages() {
  /** @param {RankedUrl} url */
  const item = (url) => html("li", {}, urlLink(url), " ", quiet(percent(url.pagerank)));
  state.watch([], () =>
    refill(byId("top-pages"), html("h3", {}, "Highest PageRank"), html("ol", {}, ranked.slice(0, 10).map(item))),
  );
}
