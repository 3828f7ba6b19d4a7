// The only ways that anything gets on the page. None of them parses markup.

/** @import { Attributes, Child } from "./types.js" */

/**
 * For an element that must be there.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The report has no #${id}.`);
  return element;
}

/**
 * An attribute that is a function listens for an event. One that is false or null is left out.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function fill(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, /** @type {EventListener} */ (value));
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  append(element, children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child} child
 */
function append(element, child) {
  if (Array.isArray(child)) for (const one of child) append(element, one);
  else if (child) element.append(child);
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * If the focus was inside, it goes to the new element with the same id.
 * @param {Element} element
 * @param {...Child} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  element.replaceChildren();
  fill(element, {}, children);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {...Child} children */
export const quiet = (...children) => html("span", { class: "quiet" }, children);
/** @param {...Child} children */
export const note = (...children) => html("p", { class: "note" }, children);
/** @param {Child} text */
export const tag = (text, tone = "") => html("span", { class: `tag ${tone}` }, text);

export const number = new Intl.NumberFormat("en").format;
/** @type {(value: number, noun: string) => string} */
export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 }).format;
/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * @template T, Key
 * @param {T[]} items
 * @param {(item: T) => Key} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<Key, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
