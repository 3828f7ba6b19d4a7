// The only ways that anything gets on the page. None of them parses markup.

export const byId = (id) => document.getElementById(id);

// An attribute that is a function listens for an event. One that is false or null is left out.
export function fill(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// If the focus was inside, it goes to the new element with the same id.
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  element.replaceChildren();
  fill(element, {}, children);
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

export const quiet = (...children) => html("span", { class: "quiet" }, children);
export const note = (...children) => html("p", { class: "note" }, children);
export const tag = (text, tone = "") => html("span", { class: `tag ${tone}` }, text);

export const number = new Intl.NumberFormat("en").format;
export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 }).format;
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
