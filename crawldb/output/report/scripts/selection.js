// Selecting a URL, which opens its details, and closing them again.

import { byId } from "./elements.js";
import { keyOf, urlsByKey } from "./site.js";
import { state } from "./state.js";

/** @import { StateChanges, Url } from "./types.js" */

export const selectedUrl = () => urlsByKey.get(state.get("page")) ?? null;

/**
 * The map then opens the page's directory, unless `changes` name another.
 * @param {Url | null} url
 * @param {StateChanges} changes
 */
export function select(url, changes = {}, section = state.section) {
  state.go({ page: url && keyOf(url), ...changes }, { section, clear: url ? ["page.", "map.in"] : ["page."] });
}

/** @type {HTMLElement | null} */
let openedFrom = null; // what gets the focus back

/**
 * @param {Url} url
 * @param {HTMLElement} from
 */
export function showDetails(url, from) {
  const isFromInside = byId("details").contains(from);
  if (!isFromInside) openedFrom = from;
  const height = () => from.getBoundingClientRect().top;
  const before = height();
  select(url, {}, from.closest("section")?.id);
  if (from.isConnected) scrollBy(0, height() - before); // the lists have made room, and so grown longer
  byId("details").focus({ preventScroll: true });
}

/**
 * The map stays in `mapDirectory`.
 * @param {string | undefined} mapDirectory
 */
export function closeDetails(mapDirectory) {
  const hadFocus = byId("details").contains(document.activeElement);
  select(null, { "map.in": mapDirectory });
  const next = openedFrom?.isConnected ? openedFrom : (document.getElementById(state.section) ?? byId("finder"));
  if (hadFocus) next.focus({ preventScroll: true });
  openedFrom = null;
}
