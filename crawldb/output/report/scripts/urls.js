// Spelling URLs for people. A `path` here is a path of the site, or another site's whole URL.

/**
 * The marks that reorder or break a line stay escaped, as does anything that is not UTF-8.
 * @param {string} path
 */
export function decoded(path) {
  return path.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURI(escapes).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, encodeURI);
    } catch {
      return escapes;
    }
  });
}

/** @param {string} path */
export const withoutIndex = (path) => path.replace(/\/index\.(html?|php|aspx?)(?=$|[?#])/, "/");

/**
 * A short name: the last `size` parts of the path, with the query. A number alone says too little.
 * @param {string} path
 */
export function nameOf(path, size = 1) {
  const [, before, query] = /** @type {RegExpExecArray} */ (/^([^?]*)(.*)$/s.exec(withoutIndex(path)));
  const parts = before.split("/").filter((part) => /[^#!]/.test(part));
  const name = parts
    .slice(/^\d+$/.test(parts.at(-1) ?? "") ? -2 : -size)
    .join("/")
    .replace(/\.html?$/, "");
  return decoded(name + query) || "home";
}

/**
 * The directory just below `directory` that holds a path, or "" if it lies in `directory` itself.
 * @param {string} path
 * @param {string} directory
 */
export function subdirectoryOf(path, directory) {
  const from = directory || path.startsWith("/") ? directory.length : path.indexOf("//") + 2;
  return path.slice(0, path.split("?")[0].indexOf("/", from) + 1);
}

/** @param {string[]} paths */
export function commonDirectory(paths) {
  let prefix = paths[0] ?? "";
  for (const path of paths) while (!path.startsWith(prefix)) prefix = prefix.slice(0, -1);
  const directory = prefix.slice(0, prefix.split("?")[0].lastIndexOf("/") + 1);
  return directory.endsWith("://") ? "" : directory;
}
