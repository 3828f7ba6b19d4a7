// The fix list: broken links by their cause, or by the page that holds them.

import { counted, groupBy, html, number, quiet, tag } from "./elements.js";
import { breakable, numberColumn, urlLink } from "./links.js";
import { addOptions, entry, leftOut, paged, setUpList, table } from "./lists.js";
import { matcher } from "./search.js";
import { byRank, data, fixes, fullUrl, places } from "./site.js";
import { state } from "./state.js";
import { decoded } from "./urls.js";

/** @import { Column, Fix, Place } from "./types.js" */

/** @param {Place[]} some */
export const linksIn = (some) => some.reduce((sum, place) => sum + place.size, 0);
/** @param {Fix} fix */
const targetOf = (fix) => fix.target.shown + decoded(fix.fragment);
/** @param {Fix} fix */
const statusOf = (fix) => fix.fault.replace(/^(\d{3}) .*/, "$1");

// Each keeps only the links that the search and the filters leave.
function chosenPlaces() {
  const [kind, status, onlyNew] = ["kind", "status", "new"].map((name) => state.get(`fixes.${name}`));
  const matches = matcher(state.get("fixes.search"));
  return places.flatMap((place) => {
    const { fix, page } = place;
    if ((onlyNew && data.hasHistory && !place.isNew) || (status && statusOf(fix) !== status)) return [];
    /** @param {{ kind: string }} link */
    const isOfKind = (link) => !kind || link.kind === kind || kind === (fix.isExternal ? "external" : "internal");
    const target = fix.target.path + fix.fragment;
    const links = place.links.filter((link) => isOfKind(link) && matches(target, fix.fault, page.path, link.text));
    if (!links.length) return [];
    return links.length === place.links.length ? place : { ...place, links, size: links.length };
  });
}

/**
 * "the old newsletter", lines 12, 40 and 3 more
 * @param {Place} place
 */
function describeLinks({ links, size }) {
  const labels = [...new Set(links.map((link) => (link.text ? `“${link.text}”` : data.kinds[link.kind])))];
  const lines = [...new Set(links.map((link) => link.line).filter(Boolean))];
  /** @type {(items: unknown[], most: number) => string} */
  const firstOf = (items, most) =>
    items.slice(0, most).join(", ") + (items.length > most ? ` and ${number(items.length - most)} more` : "");
  const where = lines.length > 0 && ` ${lines.length > 1 ? "lines" : "line"} ${firstOf(lines, 8)}`;
  return [firstOf(labels, 3), quiet(where, size > links.length && ", and later")];
}

/** @param {Place[]} some */
const newTag = (some) => some.some((place) => place.isNew) && [" ", tag("new", "unsure")];
/** @param {Fix} fix */
export const suggestionOf = (fix) =>
  fix.suggestion && ["Did you mean ", urlLink(fix.suggestion, fix.suggestedFragment), "?"];
/** @type {Column<Place>[]} */
const placeColumns = [numberColumn("Links", (place) => place.size), { label: "Where", cell: describeLinks }];

/**
 * @param {string} name
 * @param {Place[]} some
 */
export function holdersTable(name, some) {
  const isOneFix = some.every((place) => place.links.every((link) => link.isTemplate));
  /** @type {Column<Place>} */
  const page = { label: "On the page", cell: (place) => [urlLink(place.page), newTag([place])] };
  return paged(name, some, "page", (rows) => table([page, ...placeColumns], rows), { onPaper: isOneFix ? 3 : 20 });
}

/**
 * @param {string} name
 * @param {Place[]} some
 */
export function targetsTable(name, some) {
  /** @param {Place} place */
  const cell = (place) => [
    urlLink(place.fix.target, place.fix.fragment),
    " ",
    tag(place.fix.fault, "bad"),
    newTag([place]),
    place.fix.suggestion && html("div", {}, suggestionOf(place.fix)),
  ];
  return paged(name, some, "target", (rows) => table([{ label: "Target", cell }, ...placeColumns], rows));
}

/** @param {Fix} fix */
function adviceFor({ target, fragment, suggestion, suggestedFragment }) {
  const redirect = target.kind === "redirect" && target.lands_on;
  const cause = [
    redirect && [urlLink(target), " redirects to ", urlLink(redirect), ". "],
    fragment && [urlLink(redirect || target), ` is there, but no part of it is named ${decoded(fragment)}. `],
  ];
  if (suggestion) return [cause, "Point the links at ", urlLink(suggestion, suggestedFragment), ", if that is meant."];
  if (fragment) return [cause, "Change the links, or give a part of the page that id."];
  return [cause, "Change or remove the links to ", urlLink(target), ", or make it work again."];
}

/**
 * @param {Place[]} some
 * @param {boolean} isOnly
 */
function causeEntry(some, isOnly) {
  const [{ fix }] = some;
  const isWhole =
    some.length === fix.places.length && linksIn(some) === fix.places.reduce((sum, place) => sum + place[1], 0);
  const extent = isWhole
    ? fix.extent
    : `${counted(linksIn(some), "link")} on ${counted(some.length, "page")}, of ${fix.extent}`;
  const hint =
    fix.suggestion &&
    html("div", { class: "guess" }, `Did you mean ${fix.suggestion.shown}${decoded(fix.suggestedFragment)}?`);
  const summary = [
    tag(fix.fault, "bad"),
    " ",
    html("b", { class: "url" }, breakable(targetOf(fix))),
    newTag(some),
    " ",
    quiet(extent),
    hint,
  ];
  const body = () => [
    !state.isPrinting && html("p", {}, adviceFor(fix)),
    holdersTable(`fixes.${fix.id}`, some),
    fix.pages > fix.places.length && leftOut(`${number(fix.places.length)} of the ${counted(fix.pages, "page")}`),
  ];
  return entry("fixes", fix.id, summary, body, isOnly);
}

/**
 * @param {Place[]} some
 * @param {boolean} isOnly
 */
function pageEntry(some, isOnly) {
  const [{ page }] = some;
  const summary = [
    tag(counted(linksIn(some), "link"), "bad"),
    " ",
    html("b", { class: "url" }, breakable(page.shown)),
    newTag(some),
    " ",
    quiet(page.title),
  ];
  const body = () => [
    !state.isPrinting && html("p", {}, quiet("Page: ", urlLink(page))),
    targetsTable(`fixes.page${page.place}`, some),
  ];
  return entry("fixes", `page${page.place}`, summary, body, isOnly);
}

function groupedPlaces() {
  if (state.get("fixes.by") !== "page") return [...groupBy(chosenPlaces(), (place) => place.fix).values()];
  return [...groupBy(chosenPlaces(), (place) => place.page).values()].sort(([a], [b]) => byRank(a.page, b.page));
}

export function setUpFixes() {
  const kinds = new Set(places.flatMap((place) => place.links.map((link) => link.kind)));
  addOptions(
    "fixes.kind",
    Object.entries(data.kinds).filter(([kind]) => kinds.has(kind)),
  );
  if (fixes.some((fix) => fix.isExternal))
    addOptions("fixes.kind", [
      ["internal", "To this site"],
      ["external", "To other sites"],
    ]);
  addOptions("fixes.status", [...groupBy(fixes, statusOf)].map(([status, [fix]]) => [status, fix.fault]).sort());
  setUpList("fixes", {
    chosen: groupedPlaces,
    draw(groups) {
      const holder = groups.every(([{ page }]) => page.kind !== "other") ? "page" : "URL"; // a style sheet has links too
      const [noun, entryOf] = state.get("fixes.by") === "page" ? [holder, pageEntry] : ["cause", causeEntry];
      /** @param {Place[][]} some */
      const draw = (some) =>
        html(
          "div",
          { class: "entries" },
          some.map((group) => entryOf(group, groups.length === 1)),
        );
      return paged("fixes", groups, noun, draw, { size: 15, onPaper: 500, alwaysCount: true });
    },
    records: (groups) =>
      groups.flat().flatMap(({ fix, page, isNew, links }) =>
        links.map(({ line, text, kind, isTemplate }) => ({
          source: page,
          target: fullUrl(fix.target) + fix.fragment,
          fault: fix.fault,
          kind,
          text,
          line,
          template: isTemplate,
          new: isNew,
          suggestion: fix.suggestion && fullUrl(fix.suggestion) + fix.suggestedFragment,
        })),
      ),
  });
}
