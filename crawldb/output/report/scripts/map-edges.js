// Which lines the map draws, as pairs of items under each kind of line.

import { groupBy } from "./elements.js";
import { linked, pathTo, urls } from "./site.js";

/** @import { Edge, PlacedItem, Url } from "./types.js" */

const MOST_LINES = 150; // of each kind

/**
 * Those between the highest ranks are kept. Turning template links on only ever adds lines.
 * @param {PlacedItem[]} items
 * @param {Url | null} selected
 * @param {boolean} withTemplates
 */
export function mapEdges(items, selected, withTemplates) {
  const itemOf = new Map(items.flatMap((item) => item.members.map((url) => [url, item])));
  const chosen = selected && itemOf.get(selected);
  /** @type {Map<string, Edge & { kind: string }>} */
  const pairs = new Map();
  /** @type {(kind: string, from: PlacedItem | undefined, to: PlacedItem | undefined, isTemplate: boolean) => void} */
  const add = (kind, from, to, isTemplate) => {
    if (!from || !to || from === to || (isTemplate && !withTemplates)) return;
    const key = `${from.id} ${to.id}`;
    if (!isTemplate || !pairs.has(key)) pairs.set(key, { kind: isTemplate ? `${kind} template` : kind, from, to });
  };
  if (chosen) {
    for (const { url, isTemplate } of linked(selected.linksIn)) add("in", itemOf.get(url), chosen, isTemplate);
    for (const { url, isTemplate } of linked(selected.links)) add("out", chosen, itemOf.get(url), isTemplate);
  } else {
    for (const [source, item] of itemOf)
      for (const code of source.links) add("any", item, itemOf.get(urls[code >> 1]), Boolean(code & 1));
  }
  /** @param {Edge} edge */
  const weight = ({ from, to }) => (from.rank + 1e-9) * (to.rank + 1e-9);
  /** @type {Map<string, Edge[]>} */
  const edges = groupBy(
    [...pairs.values()].sort((a, b) => weight(b) - weight(a)),
    (pair) => pair.kind,
  );
  let drawn = 0;
  for (const some of edges.values()) drawn += some.length = Math.min(some.length, MOST_LINES);
  const steps = chosen
    ? pathTo(selected)
        .flatMap((url) => itemOf.get(url) ?? [])
        .filter((item) => item.url)
    : [];
  if (steps.length > 1)
    edges.set(
      "path",
      steps.slice(1).map((to, at) => ({ from: steps[at], to })),
    );
  return { edges, drawn, all: pairs.size };
}

/**
 * A line within a row arches over it, and a long one swings aside, so neither runs through a mark.
 * @param {Edge} edge
 * @param {number} zoom
 */
export function curve({ from, to }, zoom) {
  const [across, down] = [Math.abs(from.x - to.x), Math.abs(from.y - to.y)];
  const middle = (from.y + to.y) / 2 - (down < 1 ? Math.min(50, across / 3) : 0);
  const aside = down > 150 && across < 40 ? 60 : 0;
  /** @type {(x: number, y: number) => string} */
  const point = (x, y) => `${(x * zoom).toFixed(1)} ${(y * zoom).toFixed(1)}`;
  return `M${point(from.x, from.y)}C${point(from.x + aside, middle)} ${point(to.x + aside, middle)} ${point(to.x, to.y)}`;
}
