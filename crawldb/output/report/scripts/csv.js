// Saving a list. As in the commands' CSV, a site's text never becomes a formula.

import { byId, html } from "./elements.js";
import { fullUrl } from "./site.js";

/** @import { CsvRecord } from "./types.js" */

/** @param {CsvRecord[string]} value */
function csvField(value) {
  if (value == null || typeof value === "number") return value ?? "";
  const text = String(typeof value === "object" ? fullUrl(value) : value);
  return `"${/^[ "]*[=+\-@＝＋－＠]/.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/**
 * `records` gives an object for each row that the section's search and filters leave.
 * @param {string} section
 * @param {() => CsvRecord[]} records
 */
export function offerCsv(section, records) {
  byId(`${section}-save`).addEventListener("click", () => {
    const rows = records();
    const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(csvField))];
    const marked = "\ufeff" + lines.map((fields) => `${fields.join(",")}\r\n`).join(""); // for Excel
    const href = URL.createObjectURL(new Blob([marked], { type: "text/csv" }));
    html("a", { href, download: `${section}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
