// Drawing the map's parts. Each kind of mark has a shape of its own, so none depends on colour.

import { counted, html, refill, svg } from "./elements.js";
import { LAST_ROW } from "./map-items.js";
import { faultOf } from "./site.js";

/** @import { Child, Edge, Item, Mark } from "./types.js" */

const DIRECTORY_OUTLINE = [
  [-1.1, -0.9],
  [-0.3, -0.9],
  [0, -0.6],
  [1.1, -0.6],
  [1.1, 0.9],
  [-1.1, 0.9],
];
/** @type {Record<string, number[][]>} */
const OUTLINES = {
  broken: [
    [-1, -0.6],
    [-0.6, -1],
    [0, -0.4],
    [0.6, -1],
    [1, -0.6],
    [0.4, 0],
    [1, 0.6],
    [0.6, 1],
    [0, 0.4],
    [-0.6, 1],
    [-1, 0.6],
    [-0.4, 0],
  ],
  "dead end": [
    [-0.8, -0.8],
    [0.8, -0.8],
    [0.8, 0.8],
    [-0.8, 0.8],
  ],
  "rank trap": [
    [0, -1.1],
    [1.1, 0],
    [0, 1.1],
    [-1.1, 0],
  ],
  directory: DIRECTORY_OUTLINE,
  "orphan directory": DIRECTORY_OUTLINE,
};
const LETTER_WIDTH = 6.2;

/**
 * @param {string} shape
 * @param {number} radius
 */
function shapeOf(shape, radius) {
  const style = { class: `mark ${shape.replace(" ", "-")}` };
  if (!OUTLINES[shape]) return svg("circle", { ...style, r: radius });
  return svg("polygon", { ...style, points: OUTLINES[shape].map(([x, y]) => `${x * radius},${y * radius}`).join(" ") });
}

/**
 * @param {Item} item
 * @param {() => void} choose
 */
export function markElement(item, choose) {
  const said = item.url ? [item.url.shown, item.url.title, faultOf(item.url)] : [item.spoken ?? item.about];
  const label = [item.name, ...said].filter(Boolean).join(", ");
  return svg(
    "g",
    { id: `mark-${item.id}`, class: "item", role: "button", tabindex: -1, click: choose },
    svg("title", {}, label),
  );
}

/**
 * Text keeps its size as the map zooms, so more marks get a name. The selected one always has it.
 * @param {Mark} item
 * @param {number} zoom
 * @param {boolean} isSelected
 */
export function drawMark(item, zoom, isSelected) {
  const { element } = item;
  const radius = item.radius * Math.min(Math.sqrt(zoom), 2);
  const letters = Math.max(Math.floor((item.cell * zoom - 4) / LETTER_WIDTH), isSelected ? 11 : 0);
  /** @param {string} text */
  const fitted = (text) => (text.length > letters ? `${text.slice(0, letters - 1)}…` : text);
  element.setAttribute("transform", `translate(${item.x * zoom} ${item.y * zoom})`);
  refill(
    element,
    element.firstChild,
    svg("circle", { class: "ring", r: radius + Math.min(6, (item.cell * zoom) / 7) }),
    shapeOf(item.shape, radius),
    letters >= 6 && svg("text", { y: radius + 13 }, fitted(item.name)),
    letters >= 6 && item.about && svg("text", { class: "quiet", y: radius + 25 }, fitted(item.about)),
  );
}

/**
 * @param {number} row
 * @param {number} at
 */
export function bandElements(row, at) {
  const clicks = counted(row, "click") + (row === LAST_ROW ? "+" : "");
  return {
    shade: svg("rect", { class: "band", width: "100%", opacity: at % 2 }),
    label: svg("text", { class: "band-label", x: 8 }, row === Infinity ? "No click path" : row ? clicks : "Start"),
  };
}

/**
 * @param {Item[]} items
 * @param {Map<string, Edge[]>} edges
 */
export function legend(items, edges) {
  /** @type {(drawing: SVGElement, label: string) => Child} */
  const key = (drawing, label) =>
    html(
      "li",
      {},
      svg("svg", { width: 18, height: 16, viewBox: "-9 -8 18 16", "aria-hidden": "true" }, drawing),
      label,
    );
  const shapes = {
    page: "page",
    broken: "broken URL",
    orphan: "orphan",
    "dead end": "dead end",
    "rank trap": "rank trap",
    directory: "directory",
    "orphan directory": "orphans in a directory",
  };
  const lines = {
    any: "link",
    "any template": "template link",
    in: "link in",
    "in template": "template link in",
    out: "link out",
    "out template": "template link out",
    path: "path from the start",
  };
  return [
    Object.entries(shapes).map(
      ([shape, label]) => items.some((item) => item.shape === shape) && key(shapeOf(shape, 6), label),
    ),
    Object.entries(lines).map(
      ([kind, label]) => edges.has(kind) && key(svg("path", { class: `edge ${kind}`, d: "M-9 0H9" }), label),
    ),
  ];
}
