// The audit and the changes. Each is a few groups of rows, with a name and a meaning for each.

import { counted, html, number, percent, quiet, tag } from "./elements.js";
import { forFile, urlColumn, withLinks } from "./links.js";
import { entry, leftOut, paged, setUpList, table } from "./lists.js";
import { matcher } from "./search.js";
import { audit, changes } from "./site.js";
import { state } from "./state.js";

function setUpGroups(part, groups, { noun, wordsOf, columnsOf, record }) {
  const chosen = () => {
    const matches = matcher(state.get(`${part}.search`));
    const rowsOf = (group) => group.rows.filter((row) => matches(group.name, group.title, ...wordsOf(row)));
    return groups.map((group) => [group, rowsOf(group)]).filter(([, rows]) => rows.length);
  };
  const groupEntry = ([group, rows], _, all) => {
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
    records: (some) => some.flatMap(([group, rows]) => rows.map((row) => record(group, row))),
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

const CHANGED_VALUES = {
  content: (size) => counted(size, "byte"),
  distance: (clicks) => counted(clicks, "click"),
  orphaned: (clicks) => counted(clicks, "click"),
  rank: percent,
  noindex: (isHidden) => (isHidden ? "noindex" : "may be indexed"),
  canonical: withLinks,
};
export const changedValue = (group, value) =>
  value === null ? quiet("none") : (CHANGED_VALUES[group.name] ?? String)(value);

// Only those that the group has any use for.
function changeColumns(group) {
  const has = (field) => group.rows.some((row) => row[field] !== null);
  const value = (label, field) => has(field) && { label, cell: (row) => changedValue(group, row[field]) };
  const [url, target] =
    group.name === "moved" ? ["Old address", "New address"] : [has("target") ? "On the page" : "URL", "Target"];
  const columns = [urlColumn(url, (row) => row.url), has("target") && urlColumn(target, (row) => row.target)];
  return [...columns, value("Before", "before"), value("Now", "after")].filter(Boolean);
}

export function setUpChanges() {
  setUpGroups("changes", changes, {
    noun: "change",
    wordsOf: (row) => [row.url.path, row.target?.path, row.before, row.after],
    columnsOf: changeColumns,
    record: (group, row) => ({ change: group.name, ...row, before: forFile(row.before), after: forFile(row.after) }),
  });
}
