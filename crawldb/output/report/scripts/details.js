// All that the report knows of the selected URL. It slides in over the side or the foot of the page.

import { moveColumns, passageOf } from "./advice.js";
import { byId, counted, groupBy, html, number, percent, quiet, refill, tag } from "./elements.js";
import { holdersTable, linksIn, suggestionOf, targetsTable } from "./fixes.js";
import { changedValue } from "./groups.js";
import { breakable, landingOf, outsideLink, urlLink, withLinks } from "./links.js";
import { leftOut, paged, table } from "./lists.js";
import { map } from "./map.js";
import { yesOrNo } from "./pages.js";
import { closeDetails, selectedUrl } from "./selection.js";
import {
  answerOf,
  audit,
  byRank,
  changes,
  data,
  faultOf,
  isRanked,
  linked,
  moves,
  pathTo,
  places,
  suggestions,
} from "./site.js";
import { state } from "./state.js";
import { decoded, nameOf } from "./urls.js";

/** @import { AuditGroup, Change, Child, Finding, Group, Suggestion, Url } from "./types.js" */

/** @type {(heading: string, ...children: Child[]) => Child} */
const block = (heading, ...children) => [html("h3", {}, heading), children];

/** @param {Url} url */
function factsOf(url) {
  const facts = {
    Status: answerOf(url),
    Type: url.kind !== "page" && url.content_type,
    [url.outcome === "redirect" ? "Redirects to" : "Same page as"]: landingOf(url),
    Distance:
      url.distance != null
        ? `${counted(url.distance, "click")} from the start`
        : url.kind === "page" && "no click path",
    PageRank: isRanked(url) && `${percent(url.pagerank)}, number ${number(url.place + 1)}`,
    Description: url.description,
    Heading: url.h1,
    "Main text": url.words != null && counted(url.words, "word"),
    Language: url.lang,
    Indexable: url.kind === "page" && yesOrNo(url.indexable),
    Canonical: url.canonical && withLinks(url.canonical),
    Sitemap: url.in_sitemap && "lists it",
    Size: url.size != null && url.outcome === "ok" && counted(url.size, "byte"),
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  return (
    known.length > 0 &&
    html(
      "dl",
      {},
      known.map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
    )
  );
}

/** @param {Url} url */
function brokenLinksOf(url) {
  const [on, to] = [places.filter((place) => place.page === url), places.filter((place) => place.fix.target === url)];
  return [
    on.length > 0 && block(`${counted(linksIn(on), "broken link")} on it`, targetsTable("page.broken", on)),
    [...groupBy(to, (place) => place.fix)].map(([fix, some]) =>
      block(
        `${counted(fix.size, "broken link")} to ${fix.fragment ? `its ${decoded(fix.fragment)}` : "it"}`,
        fix.suggestion && html("p", {}, suggestionOf(fix)),
        holdersTable(`page.fix${fix.id}`, some),
      ),
    ),
  ];
}

/**
 * @template T
 * @param {string} heading
 * @param {string} name
 * @param {T[]} items
 * @param {string} noun
 * @param {(one: T) => Child} item
 * @param {"ul" | "ol"} listTag
 */
function listBlock(heading, name, items, noun, item, listTag = "ul") {
  /** @type {(some: T[], from: number) => Child} */
  const draw = (some, from) =>
    html(
      listTag,
      { start: listTag === "ol" && from + 1 },
      some.map((one) => html("li", {}, item(one))),
    );
  return items.length > 0 && block(heading, paged(`page.${name}`, items, noun, draw));
}

/** @param {Url} url */
function findingsOf(url) {
  /** @type {<G, Row extends { url: Url }>(groups: (G & Group<Row>)[]) => (Row & { group: G })[]} */
  const rowsOf = (groups) =>
    groups.flatMap((group) => group.rows.filter((row) => row.url === url).map((row) => ({ group, ...row })));
  /** @param {Finding & { group: AuditGroup<Finding> }} row */
  const finding = ({ group, detail }) => [
    html("b", {}, group.title),
    ": ",
    withLinks(detail),
    html("div", { class: "quiet" }, group.advice),
  ];
  /** @param {Change & { group: Group<Change> }} row */
  const change = ({ group, target, before, after }) => [
    html("b", {}, group.title),
    " ",
    urlLink(target),
    (before !== null || after !== null) &&
      html("div", {}, before !== null && [changedValue(group, before), " → "], changedValue(group, after)),
  ];
  /** @param {Suggestion} link */
  const suggestion = (link) => [
    link.target === url ? ["From ", urlLink(link.source)] : ["To ", urlLink(link.target)],
    html("div", {}, passageOf(link)),
  ];
  const move = moves.filter((one) => one.url === url || one.suggestion === url || one.end === url);
  return [
    listBlock("Audit", "audit", rowsOf(audit), "finding", finding),
    listBlock(
      "Links to add",
      "suggestions",
      suggestions.filter((link) => link.target === url || link.source === url),
      "suggestion",
      suggestion,
    ),
    listBlock("Changes", "changes", rowsOf(changes), "change", change),
    move.length > 0 &&
      block(
        "Moves",
        paged("page.moves", move, "move", (some) => table(moveColumns, some)),
      ),
  ];
}

/**
 * The counts are those of the table of pages, which leave out pages with no click path.
 * @param {Url} url
 */
function linksOf(url) {
  /** @param {{ url: Url, isTemplate: boolean }} link */
  const item = (link) => [
    urlLink(link.url),
    " ",
    quiet([link.isTemplate && "template", faultOf(link.url)].filter(Boolean).join(", ")),
  ];
  /**
   * @param {string} name
   * @param {number[]} codes
   * @param {number | null | undefined} size
   * @param {string} heading
   * @param {string} otherHeading
   * @param {string} otherNoun
   */
  const side = (name, codes, size, heading, otherHeading, otherNoun) => {
    const all = linked(codes).sort((a, b) => Number(a.isTemplate) - Number(b.isTemplate) || byRank(a.url, b.url));
    const [counts, others] = [all.filter((link) => isRanked(link.url)), all.filter((link) => !isRanked(link.url))];
    const title = size != null && `${heading} ${counted(size, "page")}`;
    return [
      title && (listBlock(title, name, counts, "page", item) || block(title)),
      size != null && size > counts.length && leftOut(`${number(counts.length)} of them`),
      listBlock(`${otherHeading} ${counted(others.length, otherNoun)}`, `other-${name}`, others, otherNoun, item),
    ];
  };
  const steps = pathTo(url);
  return [
    steps.length > 1 &&
      listBlock(
        steps[0].distance ? "The end of its path from the start" : "Path from the start",
        "path",
        steps,
        "step",
        urlLink,
        "ol",
      ),
    side("in", url.linksIn, url.inlinks, "Linked from", "Also linked from", "unreached page"),
    side("out", url.links, url.outlinks, "Links to", "Also links to", "other URL"),
  ];
}

/** @param {Url} url */
function describe(url) {
  const toMap = () => {
    state.go({}, { section: "map" });
    map?.reveal();
  };
  return [
    html(
      "p",
      { class: "url" },
      breakable(url.shown),
      " ",
      faultOf(url) && tag(faultOf(url), url.kind === "broken" ? "bad" : "unsure"),
    ),
    html(
      "p",
      { class: "actions" },
      outsideLink(url, "Open it"),
      map?.has(url) && html("button", { type: "button", click: toMap }, "Show on the map"),
    ),
    factsOf(url),
    !url.kind && !data.isWhole && leftOut("no more facts about it"),
    brokenLinksOf(url),
    findingsOf(url),
    linksOf(url),
  ];
}

export function setUpDetails() {
  const panel = byId("details");
  const closePanel = () => closeDetails(map?.keptDirectory());
  /** @type {Url | null} */
  let shown = null;
  state.watch(["page"], () => {
    const [url, scrolled] = [selectedUrl(), panel.scrollTop];
    panel.hidden = !state.get("page");
    const close = html(
      "button",
      { type: "button", id: "close", "aria-label": "Close the details", click: closePanel },
      "✕",
    );
    const heading = html("h2", {}, url ? url.title || nameOf(url.path) : "This report has no such page");
    refill(panel, !panel.hidden && [html("div", { class: "top" }, heading, close), url && describe(url)]);
    panel.scrollTop = url === shown ? scrolled : 0;
    if (url && url !== shown) byId("announcement").textContent = `Showing the details of ${url.shown}`;
    shown = url;
  });
  addEventListener(
    "keydown",
    (event) => event.key === "Escape" && !event.defaultPrevented && !panel.hidden && closePanel(),
  );
}
