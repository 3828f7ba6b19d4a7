// The data, and the two ways that anything gets on the page. Neither ever parses markup.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const percent = (rank) => `${(100 * rank).toPrecision(3)}%`;

const pages = data.pages.map(([url, title, status, distance, rank, inlinks, outlinks, mark]) => ({
  url, title, status, distance, rank, inlinks, outlinks, mark,
  words: `${url} ${title} ${status} ${mark}`.toLowerCase(),
  codesIn: [],
}));
// A link is coded as twice the index of the page at its other end, plus 1 if it is in a template.
data.pages.forEach((row, index) => {
  pages[index].codesOut = row.at(-1);
  for (const code of row.at(-1)) pages[code >> 1].codesIn.push(2 * index + (code & 1));
});
const byRank = (a, b) => (b.rank ?? 0) - (a.rank ?? 0) || (a.url < b.url ? -1 : 1);
const ranked = [...pages].sort(byRank);

function linked(codes, withTemplates) {
  return codes.filter((code) => withTemplates || !(code & 1)).map((code) => pages[code >> 1]);
}

function search(text) {
  const terms = text.toLowerCase().split(/\s+/).filter(Boolean);
  return ranked.filter((page) => terms.every((term) => page.words.includes(term)));
}

// It stops short of the start if a large site's report lacks a page on the way.
function wayTo(page) {
  const way = [];
  for (let at = page; at && at.distance !== null; ) {
    way.unshift(at);
    const nearer = at.distance - 1;
    at = linked(at.codesIn, true).filter((from) => from.distance === nearer).sort(byRank)[0];
  }
  return way;
}

function nameOf(url) {
  const name = url.replace(/\/$/, "").split("/").at(-1) || "/";
  try {
    return decodeURIComponent(name).replace(/\.html?$/, "");
  } catch {
    return name;
  }
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const pageButton = (label, action) => html("button", { type: "button", class: "page", click: action }, label);
