// The table of pages, and of the other URLs.

import { html, percent, quiet, tag } from "./elements.js";
import { landingOf, numberColumn, urlLink } from "./links.js";
import { addOptions, go, paged, setUpList, table } from "./lists.js";
import { map } from "./map.js";
import { findUrls } from "./search.js";
import { answerOf, byRank, described, faultOf } from "./site.js";
import { state } from "./state.js";

/** @import { Child, FieldOf, PageColumn, Url } from "./types.js" */

/** @type {Record<string, [label: string, isShown: (url: Url) => boolean]>} */
const PAGE_FILTERS = {
  "": ["Pages", (url) => url.kind === "page"],
  orphan: ["Pages with no click path", (url) => url.kind === "page" && url.distance === null],
  broken: ["Broken URLs", (url) => url.kind === "broken"],
  redirect: ["Redirects", (url) => url.kind === "redirect"],
  unverified: ["URLs not verified", (url) => url.outcome === "unverified"],
  blocked: ["URLs blocked by robots.txt", (url) => url.outcome === "blocked"],
  all: ["All URLs", () => true],
};

/** @param {number | null | undefined} value */
export const yesOrNo = (value) => value != null && (value ? "yes" : "no");
/** @type {(label: string, key: FieldOf<string>) => PageColumn} */
const textColumn = (label, key) => ({ label, key, cell: (url) => url[key] });
/** @type {(label: string, key: FieldOf<number>, format?: (value: number) => Child) => PageColumn} */
const factColumn = (label, key, format) => ({
  ...numberColumn(label, (/** @type {Url} */ url) => url[key], format),
  key,
});
/** @type {PageColumn} */
const addressColumn = {
  label: "URL",
  key: "shown",
  cell: (url) => [
    urlLink(url),
    url.mark && [" ", tag(faultOf(url), "unsure")],
    url.kind !== "page" && [" ", tag(answerOf(url), url.kind === "broken" ? "bad" : "")],
    url.lands_on && html("div", {}, quiet(url.kind === "redirect" ? "to " : "the same as "), landingOf(url)),
  ],
};
const PAGE_COLUMNS = {
  "": [
    addressColumn,
    textColumn("Title", "title"),
    factColumn("Clicks from the start", "distance"),
    factColumn("PageRank", "pagerank", percent),
    factColumn("Pages linking in", "inlinks"),
    factColumn("Pages linked to", "outlinks"),
  ],
  content: [
    addressColumn,
    textColumn("Title", "title"),
    textColumn("Description", "description"),
    textColumn("Heading", "h1"),
    factColumn("Words", "words"),
    factColumn("Indexable", "indexable", yesOrNo),
  ],
};
const pageColumns = () => PAGE_COLUMNS[state.get("pages.columns") === "content" ? "content" : ""];
const collator = new Intl.Collator("en", { numeric: true });

// "-inlinks" is descending. With no choice, a search's best matches come first, or the highest ranks.
function pageOrder() {
  const sort = state.get("pages.sort") || (state.get("pages.search").trim() ? "" : "-pagerank");
  return { key: sort.replace(/^-/, ""), sign: sort.startsWith("-") ? -1 : 1 };
}

// Those of one mark on the map, if the table was opened from it. The value is its id and its directory.
function markedUrls() {
  const [id, directory] = state.get("pages.mark").split(" ");
  return id ? map?.membersOf(id, directory ?? "") : undefined;
}

// A URL that has no such value comes last either way. Ranks that round alike keep their exact order.
function chosenPages() {
  const [, isShown] = Object.hasOwn(PAGE_FILTERS, state.get("pages.show"))
    ? PAGE_FILTERS[state.get("pages.show")]
    : PAGE_FILTERS[""];
  const found = findUrls(state.get("pages.search"), (markedUrls() ?? described).filter(isShown));
  const { key: asked, sign } = pageOrder();
  const key = Object.values(PAGE_COLUMNS)
    .flat()
    .find((column) => column.key === asked)?.key;
  if (!key) return found;
  /** @type {(a: Url, b: Url) => number} */
  const compare = (a, b) => {
    if (key === "pagerank") return byRank(b, a);
    return typeof a[key] === "number" ? a[key] - Number(b[key]) : collator.compare(String(a[key]), String(b[key]));
  };
  const known = found.filter((url) => url[key] != null).sort((a, b) => sign * compare(a, b) || byRank(a, b));
  return [...known, ...found.filter((url) => url[key] == null)];
}

/** @param {PageColumn} column */
function sortingHeading({ label, kind, key }) {
  const order = pageOrder();
  const isSorted = order.key === key;
  const descendsNext = isSorted ? order.sign > 0 : kind === "number" && key !== "distance";
  const sort = () =>
    state.go({ "pages.sort": (descendsNext ? "-" : "") + key }, { section: "pages", clear: ["pages.from"] });
  const direction = isSorted && (order.sign > 0 ? "ascending" : "descending");
  return html(
    "th",
    { scope: "col", class: kind, "aria-sort": direction },
    html("button", { type: "button", id: `sort-${key}`, click: sort }, label),
  );
}

export function setUpPages() {
  const offered = Object.entries(PAGE_FILTERS).filter(([value, [, isShown]]) => !value || described.some(isShown));
  addOptions(
    "pages.show",
    offered.map(([value, [label]]) => [value, label]),
  );
  /** @param {Url[]} some */
  const draw = (some) =>
    html("div", { class: "card sortable" }, table(pageColumns(), some, state.isPrinting ? undefined : sortingHeading));
  /** @type {FieldOf<string | number | Url>[]} */
  const fields = [
    "outcome",
    "status",
    "reason",
    "lands_on",
    "distance",
    "pagerank",
    "inlinks",
    "outlinks",
    "mark",
    "title",
    "description",
    "h1",
    "lang",
    "words",
    "indexable",
  ];
  setUpList("pages", {
    chosen: chosenPages,
    draw(chosen) {
      const noun = ["", "orphan"].includes(state.get("pages.show")) ? "page" : "URL";
      const showAll = () => go("pages", { "pages.mark": "", "pages.from": "" });
      const button = html("button", { type: "button", class: "plain", click: showAll }, "Show the rest too");
      return [
        markedUrls() && html("p", {}, "These are the URLs of one mark on the map. ", button),
        paged("pages", chosen, noun, draw, { size: 25, onPaper: 50, alwaysCount: true }),
      ];
    },
    records: (chosen) =>
      chosen.map((url) => ({ url, ...Object.fromEntries(fields.map((field) => [field, url[field]])) })),
  });
}
