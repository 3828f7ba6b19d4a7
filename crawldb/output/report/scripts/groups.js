// The audit and the changes. Each is a few groups of rows, with a name and a meaning for each.

import { counted, html, number, percent, quiet, tag } from "./elements.js";
import { forFile, urlColumn, withLinks } from "./links.js";
import { entry, leftOut, paged, setUpList, table } from "./lists.js";
import { matcher } from "./search.js";
import { audit, changes } from "./site.js";
import { state } from "./state.js";

/** @import { Change, ChangedValue, Child, Column, CsvRecord, Group, Searchable } from "./types.js" */

/**
 * @template Row
 * @template {Group<Row> & { advice?: string }} G
 * @param {string} part
 * @param {(G & Group<Row>)[]} groups
 * @param {object} options
 * @param {string} options.noun
 * @param {(row: Row) => Searchable[]} options.wordsOf
 * @param {(group: G) => Column<Row>[]} options.columnsOf
 * @param {(group: G, row: Row) => CsvRecord} options.record
 */
function setUpGroups(part, groups, { noun, wordsOf, columnsOf, record }) {
  const chosen = () => {
    const matches = matcher(state.get(`${part}.search`));
    /** @param {G} group */
    const rowsOf = (group) => group.rows.filter((row) => matches(group.name, group.title, ...wordsOf(row)));
    return groups.map((group) => ({ group, rows: rowsOf(group) })).filter(({ rows }) => rows.length);
  };
  /** @type {(chosen: { group: G, rows: Row[] }, at: number, all: unknown[]) => Child} */
  const groupEntry = ({ group, rows }, _, all) => {
    const size =
      rows.length < group.rows.length
        ? `${number(rows.length)} of ${counted(group.size, noun)}`
        : counted(group.size, noun);
    const summary = [tag(size), " ", html("b", {}, group.title), " ", quiet(group.meaning)];
    const body = () => [
      group.advice && html("p", {}, html("b", {}, "What to do: "), group.advice),
      paged(`${part}.${group.name}`, rows, noun, (some) => table(columnsOf(group), some)),
      group.size > group.rows.length && leftOut(`${number(group.rows.length)} of them`),
    ];
    return entry(part, group.name, summary, body, all.length === 1);
  };
  setUpList(part, {
    chosen,
    draw: (some) =>
      paged(part, some, "group", () => html("div", { class: "entries" }, some.map(groupEntry)), {
        size: 100,
        onPaper: 100,
      }),
    records: (some) => some.flatMap(({ group, rows }) => rows.map((row) => record(group, row))),
  });
}

export function setUpAudit() {
  setUpGroups("audit", audit, {
    noun: "finding",
    wordsOf: (row) => [row.url.path, row.detail],
    columnsOf: () => [urlColumn("URL", (row) => row.url), { label: "Finding", cell: (row) => withLinks(row.detail) }],
    record: (group, row) => ({ check: group.name, url: row.url, detail: forFile(row.detail), advice: group.advice }),
  });
}

/** @type {Record<string, (value: NonNullable<ChangedValue>) => Child>} */
const CHANGED_VALUES = {
  content: (size) => counted(Number(size), "byte"),
  distance: (clicks) => counted(Number(clicks), "click"),
  orphaned: (clicks) => counted(Number(clicks), "click"),
  rank: (share) => percent(Number(share)),
  noindex: (isHidden) => (isHidden ? "noindex" : "may be indexed"),
  canonical: (url) => withLinks(String(url)),
};
/** @type {(group: Group<Change>, value: ChangedValue) => Child} */
export const changedValue = (group, value) =>
  value === null ? quiet("none") : (CHANGED_VALUES[group.name] ?? String)(value);

/**
 * Only those that the group has any use for.
 * @param {Group<Change>} group
 * @returns {Column<Change>[]}
 */
function changeColumns(group) {
  /** @param {keyof Change} field */
  const has = (field) => group.rows.some((row) => row[field] !== null);
  /** @type {(label: string, field: "before" | "after") => Column<Change> | false} */
  const value = (label, field) => has(field) && { label, cell: (row) => changedValue(group, row[field]) };
  const [url, target] =
    group.name === "moved" ? ["Old address", "New address"] : [has("target") ? "On the page" : "URL", "Target"];
  /** @type {(Column<Change> | false)[]} */
  const columns = [urlColumn(url, (row) => row.url), has("target") && urlColumn(target, (row) => row.target)];
  return [...columns, value("Before", "before"), value("Now", "after")].filter((column) => column !== false);
}

export function setUpChanges() {
  setUpGroups("changes", changes, {
    noun: "change",
    wordsOf: (row) => [row.url.path, row.target?.path, row.before, row.after],
    columnsOf: changeColumns,
    record: (group, row) => ({ change: group.name, ...row, before: forFile(row.before), after: forFile(row.after) }),
  });
}
