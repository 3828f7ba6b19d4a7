// The data that `data.py` wrote, as objects. Every figure and every order comes from there.

import { byId } from "./elements.js";
import { decoded } from "./urls.js";

/** @import { AuditGroup, Change, Data, Facts, Finding, Fix, Group, Move, Place, RankedUrl, Suggestion, Url } from "./types.js" */

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent);
/** @param {number | null} place */
const textAt = (place) => (place === null ? null : data.texts[place]);

/**
 * Every URL that the report names. The first have facts, and are in the order of their rank.
 * @type {Url[]}
 */
export const urls = data.urls.map((path, place) => ({
  place,
  path,
  isCut: path.endsWith("…"),
  shown: decoded(path),
  links: [],
  linksIn: [],
}));
/** @param {number | null} place */
const urlAt = (place) => (place === null ? null : urls[place]);
export const described = data.entries.map((row, place) => {
  const facts = data.fields.map((field, at) => {
    const index = /** @type {number | null} */ (row[at]);
    if (field === "before" || field === "lands_on") return [field, urlAt(index)];
    return [field, data.textFields.includes(field) ? textAt(index) : row[at]];
  });
  return Object.assign(urls[place], /** @type {Facts} */ (Object.fromEntries(facts)));
});
for (const url of described) for (const code of url.links) urls[code >> 1].linksIn.push(2 * url.place + (code & 1));

/**
 * @param {Url} url
 * @returns {url is RankedUrl}
 */
export const isRanked = (url) => url.pagerank != null;
export const ranked = described.filter(isRanked);
/** @type {(a: Url, b: Url) => number} */
export const byRank = (a, b) => a.place - b.place;
/** @param {number[]} codes */
export const linked = (codes) => codes.map((code) => ({ url: urls[code >> 1], isTemplate: Boolean(code & 1) }));

/**
 * A URL in the report's own address. Two that were cut short may be spelled alike. A reader
 * may type it as it is shown.
 * @param {Url} url
 */
export const keyOf = (url) => (url.isCut ? url.path + url.place : url.path);
export const urlsByKey = new Map(urls.map((url) => [url.shown, url]));
for (const url of urls) urlsByKey.set(keyOf(url), url);

// A folder with no base URL has no address but its paths.
const isOnTheWeb = data.origin !== data.madeUpOrigin;
/** @param {Url} url */
export const fullUrl = (url) => (url.path.startsWith("/") && isOnTheWeb ? data.origin + url.path : url.path);
/** @param {string} whole */
export const shortened = (whole) =>
  data.origin && whole.startsWith(`${data.origin}/`) ? whole.slice(data.origin.length) : whole;

/**
 * It stops short of the start if a large site's report lacks a page on the way.
 * @param {Url} url
 */
export function pathTo(url) {
  const steps = [];
  /** @type {Url | null | undefined} */
  let step = url;
  for (; step?.distance != null; step = step.before) steps.push(step);
  return steps.reverse();
}

/** @param {Url} url */
export const faultOf = (url) => (url.kind === "broken" ? "broken" : (url.mark?.replace("-", " ") ?? null));

/** @param {Url} url */
export function answerOf(url) {
  if (url.outcome === "ok" || url.outcome === "redirect") return String(url.status ?? data.outcomes[url.outcome]);
  if (url.outcome === "skipped") return `${data.outcomes.skipped}: ${url.reason}`;
  return [url.status, url.reason].filter(Boolean).join(" ") || (url.outcome ? data.outcomes[url.outcome] : null);
}

/** @type {Fix[]} */
export const fixes = data.fixes.map((fix, id) => ({
  ...fix,
  id,
  target: urls[fix.target],
  suggestion: urlAt(fix.suggestion),
}));
/** @type {Place[]} */
export const places = fixes.flatMap((fix) =>
  fix.places.map(([page, size, isNew, links]) => ({
    fix,
    page: urls[page],
    size,
    isNew,
    links: links.map(([line, text, kind, isTemplate]) => ({ line, text: textAt(text), kind, isTemplate })),
  })),
);

/** @type {AuditGroup<Finding>[]} */
export const audit = data.audit.map((group) => ({
  ...group,
  rows: group.rows.map(([url, detail]) => ({ url: urls[url], detail: data.texts[detail] })),
}));
/** @type {Group<Change>[]} */
export const changes = data.changes.map((group) => ({
  ...group,
  rows: group.rows.map(([url, target, before, after]) => ({ url: urls[url], target: urlAt(target), before, after })),
}));
/** @type {Suggestion[]} */
export const suggestions = data.suggestions.map(([source, target, phrase, snippet, gain]) => ({
  source: urls[source],
  target: urls[target],
  phrase: textAt(phrase),
  snippet: data.texts[snippet],
  gain,
}));
/** @type {Move[]} */
export const moves = data.moves.map(([url, end, suggestion, verdict, title, pagerank]) => ({
  url: urls[url],
  end: urlAt(end),
  suggestion: urlAt(suggestion),
  verdict,
  title: textAt(title),
  pagerank,
}));
