// Matching what the reader types: whatever its case, accents, hyphens or percent-encoding.

import { groupBy } from "./elements.js";
import { answerOf, data, faultOf, urls } from "./site.js";
import { decoded, nameOf, withoutIndex } from "./urls.js";

/** @import { Searchable, Url } from "./types.js" */

/** @param {string} text */
const fold = (text) => decoded(text).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[-_]/g, " ");

/** @type {Map<string, string>} */
const foldedTexts = new Map();
/** @param {string} text */
function foldOnce(text) {
  let folded = foldedTexts.get(text);
  if (folded === undefined) foldedTexts.set(text, (folded = fold(text)));
  return folded;
}

const hosts = new Set(urls.map(({ path }) => /^https?:\/\/([^/]*)/.exec(path)?.[1]));

/**
 * A whole URL is looked for by its path, unless it is of another host that the report names. So
 * www., the scheme and a folder's unknown host do not matter.
 * @param {string} word
 */
function searchTerm(word) {
  const bare = word.replace(/^https?:\/\//i, "");
  const [host] = bare.split("/");
  const isOwnHost = data.origin.endsWith(`//${host}`) || data.origin.endsWith(`//www.${host}`);
  if (hosts.has(host) || (bare === word && !isOwnHost)) return fold(bare);
  return fold(withoutIndex(bare.slice(host.length) || "/"));
}

/** @param {string} query */
const searchTerms = (query) => query.split(/\s+/).filter(Boolean).map(searchTerm);

/**
 * Gives a test of whether some texts, between them, have every term.
 * @param {string} query
 * @returns {(...texts: Searchable[]) => boolean}
 */
export function matcher(query) {
  const terms = searchTerms(query);
  return (...texts) =>
    terms.every((term) => texts.some((text) => text != null && foldOnce(String(text)).includes(term)));
}

/** @param {Url} url */
const wordsOf = (url) => [url.path, url.path.replaceAll("/", "."), url.title, answerOf(url), faultOf(url)];

/**
 * The best first: by how closely the path, the name or the title fits, and then by rank.
 * @param {string} query
 * @param {Url[]} among
 */
export function findUrls(query, among) {
  const withoutFragment = query.replace(/(\S)#[^/!\s]*(?=\s|$)/, "$1");
  const matches = matcher(withoutFragment);
  const asked = searchTerms(withoutFragment).join(" ");
  if (!asked) return among;
  /** @param {string} text */
  const words = (text) => ` ${text.replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  /** @param {Url} url */
  const misfit = (url) => {
    const [path, name] = [foldOnce(url.path).replace(/^https?:\/\//, ""), foldOnce(nameOf(url.path))];
    const endings = [path, path.replace(/(\/index)?\.html$|\/$/, "").replaceAll("/", ".")]; // as in java.util.List
    const tests = [
      () => [path, withoutIndex(path)].includes(asked),
      () =>
        url.is_navigable &&
        (name === asked || endings.some((one) => one.endsWith(`/${asked}`) || one.endsWith(`.${asked}`))),
      () => url.is_navigable && words(`${name} ${foldOnce(url.title ?? "")}`).includes(words(asked)),
      () => url.is_navigable && name.startsWith(asked),
      () => url.is_navigable,
      () => true,
    ];
    return tests.findIndex((test) => test());
  };
  const found = among.filter((url) => matches(...wordsOf(url)));
  return [...groupBy(found, misfit)].sort(([a], [b]) => a - b).flatMap(([, some]) => some);
}
