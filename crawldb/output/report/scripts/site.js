// The data that `data.py` wrote, as objects. Every figure and every order comes from there.

import { byId } from "./elements.js";
import { decoded } from "./urls.js";

export const data = JSON.parse(byId("data").textContent);
const textAt = (place) => data.texts[place] ?? null;

// Every URL that the report names. The first have facts, and are in the order of their rank.
export const urls = data.urls.map((path, place) => ({
  place,
  path,
  isCut: path.endsWith("…"),
  shown: decoded(path),
  links: [],
  linksIn: [],
}));
const urlAt = (place) => urls[place] ?? null;
export const described = data.entries.map((row, place) => {
  const url = urls[place];
  data.fields.forEach((field, at) => (url[field] = data.textFields.includes(field) ? textAt(row[at]) : row[at]));
  return Object.assign(url, { before: urlAt(url.before), lands_on: urlAt(url.lands_on) });
});
for (const url of described) for (const code of url.links) urls[code >> 1].linksIn.push(2 * url.place + (code & 1));

export const isRanked = (url) => url.pagerank != null;
export const ranked = described.filter(isRanked);
export const byRank = (a, b) => a.place - b.place;
export const linked = (codes) => codes.map((code) => ({ url: urls[code >> 1], isTemplate: Boolean(code & 1) }));

// A URL in the report's own address. Two that were cut short may be spelled alike. A reader
// may type it as it is shown.
export const keyOf = (url) => (url.isCut ? url.path + url.place : url.path);
export const urlsByKey = new Map([...urls.map((url) => [url.shown, url]), ...urls.map((url) => [keyOf(url), url])]);

// A folder with no base URL has no address but its paths.
const isOnTheWeb = data.origin !== data.madeUpOrigin;
export const fullUrl = (url) => (url.path.startsWith("/") && isOnTheWeb ? data.origin + url.path : url.path);
export const shortened = (whole) =>
  data.origin && whole.startsWith(`${data.origin}/`) ? whole.slice(data.origin.length) : whole;

// It stops short of the start if a large site's report lacks a page on the way.
export function pathTo(url) {
  const steps = [];
  for (let step = url; step?.distance != null; step = step.before) steps.push(step);
  return steps.reverse();
}

export const faultOf = (url) => (url.kind === "broken" ? "broken" : (url.mark?.replace("-", " ") ?? null));

export function answerOf(url) {
  if (url.outcome === "ok" || url.outcome === "redirect") return String(url.status ?? data.outcomes[url.outcome]);
  if (url.outcome === "skipped") return `${data.outcomes.skipped}: ${url.reason}`;
  return [url.status, url.reason].filter(Boolean).join(" ") || (data.outcomes[url.outcome] ?? null);
}

export const fixes = data.fixes.map((fix, id) => ({
  ...fix,
  id,
  target: urls[fix.target],
  suggestion: urlAt(fix.suggestion),
}));
// A place is the links with one cause on one page. `size` counts them, even if `links` was cut.
export const places = fixes.flatMap((fix) =>
  fix.places.map(([page, size, isNew, links]) => ({
    fix,
    page: urls[page],
    size,
    isNew,
    links: links.map(([line, text, kind, isTemplate]) => ({ line, text: textAt(text), kind, isTemplate })),
  })),
);

const withRows = (groups, read) => groups.map((group) => ({ ...group, rows: group.rows.map(read) }));
export const audit = withRows(data.audit, ([url, detail]) => ({ url: urls[url], detail: textAt(detail) }));
export const changes = withRows(data.changes, ([url, target, before, after]) => ({
  url: urls[url],
  target: urlAt(target),
  before,
  after,
}));
export const suggestions = data.suggestions.map(([source, target, phrase, snippet, gain]) => ({
  source: urls[source],
  target: urls[target],
  phrase: textAt(phrase),
  snippet: textAt(snippet),
  gain,
}));
export const moves = data.moves.map(([url, end, suggestion, verdict, title, pagerank]) => ({
  url: urls[url],
  end: urlAt(end),
  suggestion: urlAt(suggestion),
  verdict,
  title: textAt(title),
  pagerank,
}));
