// The only ways that anything gets on the page. None of them parses markup.

const byId = (id) => document.getElementById(id);

// An attribute that is a function listens for an event. One that is false or null is left out.
function fill(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// If the focus was inside, it goes to the new element with the same id.
function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  element.replaceChildren();
  fill(element, {}, children);
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

const quiet = (...children) => html("span", { class: "quiet" }, children);
const note = (...children) => html("p", { class: "note" }, children);
const tag = (text, tone = "") => html("span", { class: `tag ${tone}` }, text);

const number = new Intl.NumberFormat("en").format;
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 }).format;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
