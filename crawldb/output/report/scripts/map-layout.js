// Where the marks stand before any zoom: a band for each distance, with named marks above a crowd
// of small ones. The margin holds the band's label, and any page of the selected path that has no
// mark of its own, so selecting a page moves nothing.

import { groupBy, number } from "./elements.js";
import { listingItem, rowOf, urlItem } from "./map-items.js";
import { byRank } from "./site.js";

/** @import { Band, Item, PlacedItem, Url } from "./types.js" */

const MARGIN = 76;
const SMALL_CELL = 14;
const LINES_OF_SMALL_MARKS = 10;

/**
 * @param {Item[]} items
 * @param {Url[]} steps
 * @param {number} width
 */
export function layOut(items, steps, width) {
  const room = width - MARGIN - 8;
  const perLine = Math.max(3, Math.floor(room / (items.length > 40 ? 104 : 56)));
  const highest = Math.max(...items.map((item) => item.rank), 1e-12);
  const byRow = groupBy(items, (item) => item.row);
  const deepest = Math.max(0, ...[...byRow.keys()].filter(Number.isFinite));
  const rows = new Set([...Array(deepest + 1).keys(), ...byRow.keys(), ...steps.map(rowOf)]);
  /** @type {Band[]} */
  const bands = [];
  /** @type {PlacedItem[]} */
  const placed = [];
  let y = 0;

  /** @type {(some: Item[], most: number, isNamed: boolean) => void} */
  const addLines = (some, most, isNamed) => {
    for (let at = 0; at < some.length; at += most) {
      const line = some.slice(at, at + most);
      const cell = room / (some.length > most || !isNamed ? most : line.length);
      const radii = line.map((item) => {
        const size =
          4 + 18 * Math.sqrt(item.rank / highest) + (item.shape === "page" ? 0 : 2) + (item.isListing ? 4 : 0);
        return Math.min(size, isNamed ? cell / 2 - 4 : SMALL_CELL / 2 - 1.5);
      });
      const tallest = isNamed ? Math.max(...radii) : SMALL_CELL / 2;
      line.forEach((item, index) =>
        placed.push({ ...item, x: MARGIN + cell * (index + 0.5), y: y + tallest, radius: radii[index], cell }),
      );
      y += 2 * tallest + (isNamed ? (line.some((item) => item.about) ? 36 : 24) : 0);
    }
  };

  for (const row of [...rows].sort((a, b) => a - b)) {
    const top = y;
    const { named, small } = divide(byRow.get(row) ?? [], perLine, Math.floor(room / SMALL_CELL));
    y += 14;
    addLines(named, perLine, true);
    addLines(small, Math.floor(room / SMALL_CELL), false);
    y = Math.max(y + 6, top + 64);
    bands.push({ row, top, bottom: y });
  }

  const hasMark = new Set(placed.map((item) => item.url));
  for (const [row, some] of groupBy(steps, rowOf)) {
    const [url, { top }] = [some[some.length - 1], /** @type {Band} */ (bands.find((band) => band.row === row))];
    if (!hasMark.has(url)) placed.push({ ...urlItem(url), x: MARGIN / 2, y: top + 33, radius: 7, cell: MARGIN });
  }
  return { items: placed, bands, height: y };
}

/**
 * Groups get names first, and then the highest ranks. Past the room for small marks, those with a
 * fault stay, and the others become one group.
 * @param {Item[]} items
 * @param {number} perLine
 * @param {number} smallPerLine
 */
function divide(items, perLine, smallPerLine) {
  /** @param {Item} item */
  const isGroup = (item) => Number(!item.url);
  items.sort((a, b) => isGroup(b) - isGroup(a) || b.rank - a.rank || byRank(a.members[0], b.members[0]));
  const names = items.length <= 10 * perLine ? items.length : 4 * perLine;
  const most = LINES_OF_SMALL_MARKS * smallPerLine;
  if (items.length <= names + most) return { named: items.slice(0, names), small: items.slice(names) };
  const rest = items.slice(names - 1).sort((a, b) => Number(a.shape === "page") - Number(b.shape === "page"));
  const members = rest.slice(most).flatMap((item) => item.members);
  const more = { ...listingItem(members, "more", `${number(members.length)} more`), rank: 0 };
  return { named: [...items.slice(0, names - 1), more], small: rest.slice(0, most) };
}
