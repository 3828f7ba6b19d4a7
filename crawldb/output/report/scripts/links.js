// URLs on the page. One leads to its details, and only an http(s) URL ever leads out of the report.

import { html, number, tag } from "./elements.js";
import { showDetails } from "./selection.js";
import { answerOf, data, fullUrl, keyOf, shortened, urlsByKey } from "./site.js";
import { state } from "./state.js";
import { decoded } from "./urls.js";

/** @import { ChangedValue, Child, Column, Url } from "./types.js" */

/**
 * It breaks after a slash, where it can.
 * @param {string} text
 */
export const breakable = (text) => text.split(/(?<=[/?&])(?=[^/])/).map((part, at) => [at > 0 && html("wbr"), part]);

/** @param {Url | null} url */
export function urlLink(url, fragment = "") {
  if (!url) return null;
  const text = breakable(url.shown + decoded(fragment));
  if (state.isPrinting) return html("span", { class: "url" }, text); // a PDF would keep the file's path
  /** @param {MouseEvent} event */
  const open = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    showDetails(url, /** @type {HTMLElement} */ (event.currentTarget));
  };
  return html("a", { class: "url", href: state.addressOf("", { page: keyOf(url) }), click: open }, text);
}

/**
 * @param {Url} url
 * @param {string} label
 */
export function outsideLink(url, label) {
  const href = fullUrl(url);
  const canOpen = /^https?:\/\//.test(href) && !href.startsWith(`${data.madeUpOrigin}/`) && !url.isCut;
  return canOpen && html("a", { href, rel: "noreferrer", target: "_blank" }, label);
}

/**
 * A finding's or a change's words, with the URLs in them shortened and linked.
 * @param {string} text
 */
export function withLinks(text) {
  return text.split(/(https?:\/\/\S*[^\s,"])/).map((part, at) => {
    if (at % 2 === 0) return part;
    const url = urlsByKey.get(shortened(part));
    return url ? urlLink(url) : html("span", { class: "url" }, breakable(decoded(shortened(part))));
  });
}

/**
 * Where a click on a redirect or an alias lands.
 * @param {Url} url
 */
export function landingOf({ lands_on: end }) {
  return end && [urlLink(end), end.kind === "broken" && [" ", tag(answerOf(end), "bad")]];
}

/**
 * The same words for a file, in which a folder's made-up address would mean nothing.
 * @param {ChangedValue} text
 */
export const forFile = (text) => (typeof text === "string" ? text.replaceAll(`${data.madeUpOrigin}/`, "/") : text);

/** @type {<Row>(label: string, urlOf: (row: Row) => Url | null) => Column<Row>} */
export const urlColumn = (label, urlOf) => ({ label, cell: (row) => urlLink(urlOf(row)) });
/**
 * @template Row
 * @param {string} label
 * @param {(row: Row) => number | null | undefined} valueOf
 * @param {(value: number) => Child} format
 * @returns {Column<Row>}
 */
export const numberColumn = (label, valueOf, format = number) => ({
  label,
  kind: "number",
  cell: (row) => {
    const value = valueOf(row);
    return value != null && format(value);
  },
});
