// Which marks the map has. A mark is one page or broken URL, or a group of them.

import { counted, groupBy, number } from "./elements.js";
import { described, faultOf } from "./site.js";
import { commonDirectory, nameOf, subdirectoryOf } from "./urls.js";

/** @import { Item, Url, View } from "./types.js" */

const UNFOLDED = 120; // pages that fit without folding their directories
const BROKEN_IN_A_ROW = 8; // more become one mark
export const LAST_ROW = 24;

export const mapped = described.filter((url) => url.kind === "page" || (url.kind === "broken" && url.is_navigable));
export const topDirectory = commonDirectory(mapped.map((url) => url.path));
/** @param {Url} url */
export const rowOf = (url) => (url.distance == null ? Infinity : Math.min(url.distance, LAST_ROW));

/**
 * @param {Url} url
 * @returns {Item}
 */
export function urlItem(url) {
  return {
    id: `url-${url.place}`,
    url,
    members: [url],
    shape: faultOf(url) ?? "page",
    name: nameOf(url.path),
    row: rowOf(url),
    rank: url.pagerank ?? 0,
  };
}

/**
 * A `directory` opens on the map. Any other group is a listing, which opens in the table of pages.
 * @param {Url[]} members
 * @param {Pick<Item, "shape" | "name"> & Partial<Item>} fields
 * @returns {Item}
 */
function groupItem(members, fields) {
  return {
    id: `group-${members[0].place}`,
    members,
    row: members.reduce((row, url) => Math.min(row, rowOf(url)), Infinity),
    rank: members.reduce((sum, url) => sum + (url.pagerank ?? 0), 0),
    ...fields,
  };
}

/**
 * @param {string} directory
 * @param {Url[]} members
 */
function directoryItem(directory, members) {
  const broken = members.filter((url) => url.kind === "broken").length;
  const areOrphans = members[0].distance === null;
  const about =
    counted(members.length - broken, areOrphans ? "orphan" : "page") + (broken ? `, ✕ ${number(broken)}` : "");
  const spoken = about.replace(/✕ .*/, counted(broken, "broken URL"));
  return groupItem(members, {
    shape: areOrphans ? "orphan directory" : "directory",
    name: `${nameOf(directory)}/`,
    about,
    spoken,
    directory,
  });
}

/**
 * @param {Url[]} members
 * @param {string} shape
 * @param {string} name
 */
export function listingItem(members, shape, name) {
  return groupItem(members, { id: `${shape}-${rowOf(members[0])}`, shape, name, isListing: true });
}

/**
 * The directory may turn out a deeper one, if that holds all its pages. Orphans fold apart from the
 * rest, so that they keep their row.
 * @param {string} asked
 * @returns {View}
 */
export function itemsIn(asked) {
  const inside = mapped.filter((url) => url.path.startsWith(asked));
  if (!inside.length) return itemsIn(topDirectory);
  const shared = commonDirectory(inside.map((url) => url.path));
  const directory = shared.length > asked.length ? shared : asked;
  const folds = inside.filter((url) => url.kind === "page").length > UNFOLDED;
  /** @param {Url} url */
  const subdirectory = (url) => (folds && url.distance !== 0 ? subdirectoryOf(url.path, directory) : "");
  /** @type {Item[]} */
  const items = [];
  const broken = [];
  for (const members of groupBy(inside, (url) =>
    subdirectory(url) ? `${url.distance === null} ${subdirectory(url)}` : url,
  ).values()) {
    if (members.every((url) => url.kind === "broken")) broken.push(members);
    else items.push(members.length > 1 ? directoryItem(subdirectory(members[0]), members) : urlItem(members[0]));
  }
  for (const members of groupBy(broken.flat(), rowOf).values()) {
    if (members.length <= BROKEN_IN_A_ROW) items.push(...members.map(urlItem));
    else items.push({ ...listingItem(members, "broken", counted(members.length, "URL")), about: "broken" });
  }
  for (const namesakes of groupBy(
    items.filter((item) => item.url),
    (item) => item.name,
  ).values()) {
    if (namesakes.length > 1) for (const item of namesakes) item.name = nameOf(item.members[0].path, 2);
  }
  return { directory, inside, items };
}

/**
 * The outermost directory in which a URL is not folded into another.
 * @param {Url} url
 */
export function directoryOf(url) {
  let view = itemsIn(topDirectory);
  for (;;) {
    const holder = view.items.find((item) => item.directory && item.members.includes(url));
    if (!holder?.directory) return view.directory;
    view = itemsIn(holder.directory);
  }
}
