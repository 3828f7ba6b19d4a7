// What the lists are made of: tables, a pager, and entries that open.
// A list's `name` is its part of the state, and then whatever tells it from the others there.

import { offerCsv } from "./csv.js";
import { byId, clamp, counted, fill, html, note, number, quiet, refill } from "./elements.js";
import { controlsIn, partOf, state } from "./state.js";

/** @import { Child, Column, CsvRecord, StateChanges } from "./types.js" */

const ROWS = 20;

/** @type {(name: string, changes: StateChanges) => void} */
export const go = (name, changes) => state.go(changes, partOf(name) === "page" ? {} : { section: partOf(name) });

/** @param {string} what */
export const leftOut = (what) => note(`To keep its size down, this file has ${what}.`);

/**
 * A column has a `label`, and a `cell` for a row. On a phone, the label stands beside the value.
 * @template Row
 * @template {Column<Row>} C
 * @param {C[]} columns
 * @param {Row[]} rows
 * @param {(column: C) => Child} heading
 */
export function table(
  columns,
  rows,
  heading = (column) => html("th", { scope: "col", class: column.kind }, column.label),
) {
  /** @param {Row} row */
  const line = (row) =>
    html(
      "tr",
      {},
      columns.map(({ label, kind, cell }) => html("td", { class: kind, "data-label": label }, cell(row))),
    );
  return html(
    "table",
    { class: "rows" },
    html("thead", {}, html("tr", {}, columns.map(heading))),
    html("tbody", {}, rows.map(line)),
  );
}

/**
 * Draws a screenful of items, with buttons for the rest. Paper gets the first `onPaper`.
 * @template T
 * @param {string} name
 * @param {T[]} items
 * @param {string} noun
 * @param {(some: T[], from: number) => Child} draw
 */
export function paged(name, items, noun, draw, { size = ROWS, onPaper = 25, alwaysCount = false } = {}) {
  if (!items.length) return html("p", { class: "empty" }, "Nothing matches.");
  if (state.isPrinting) {
    const rest = items.length - onPaper;
    return [
      draw(items.slice(0, onPaper), 0),
      rest > 0 && note(`The HTML report has ${counted(rest, `more ${noun}`)}.`),
    ];
  }
  const key = name.replace(/^[^.]*/, "$&.from");
  const last = size * Math.floor((items.length - 1) / size);
  const from = clamp(Math.floor(Number(state.get(key))) || 0, 0, last);
  const shown = items.slice(from, from + size);
  /** @type {(label: string, to: number, isPossible: boolean) => Child} */
  const button = (label, to, isPossible) => {
    const turn = () => {
      if (!isPossible) return;
      go(name, { [key]: to });
      const list = byId(`${key}-pager`).previousElementSibling;
      if (list && list.getBoundingClientRect().top < byId("menu").offsetHeight) list.scrollIntoView();
    };
    return html(
      "button",
      { type: "button", id: `${key}-${label}`, "aria-disabled": !isPossible && "true", click: turn },
      label,
    );
  };
  const range = last ? `${number(from + 1)}–${number(from + shown.length)} of ` : "";
  const buttons = last > 0 && [button("Previous", from - size, from > 0), button("Next", from + size, from < last)];
  const pager = html("p", { class: "pager", id: `${key}-pager` }, quiet(range + counted(items.length, noun)), buttons);
  return [draw(shown, from), (last > 0 || alwaysCount) && pager];
}

/**
 * `body` is drawn only while the entry is open, as all are on paper. A list's only entry is open
 * until the reader closes it.
 * @param {string} part
 * @param {string | number} id
 * @param {Child} summary
 * @param {() => Child} body
 * @param {boolean} isOnly
 */
export function entry(part, id, summary, body, isOnly) {
  const key = `${part}.open`;
  const open = new Set(state.get(key).split(" ").filter(Boolean));
  const isOpen = state.isPrinting || open.has(String(id)) || (isOnly && !open.size);
  /** @param {Event} event */
  const toggle = (event) => {
    event.preventDefault();
    open.delete("none");
    if (isOpen) open.delete(String(id));
    else open.add(String(id));
    go(part, { [key]: [...open].join(" ") || (isOnly && "none") });
  };
  return html(
    "details",
    { open: isOpen && "" },
    html("summary", { id: `${part}-${id}`, click: toggle }, summary),
    isOpen && body(),
  );
}

/**
 * Keeps a section's list drawn, and its CSV ready. `chosen` applies the search and the filters.
 * @template T
 * @param {string} part
 * @param {{ chosen: () => T[], draw: (some: T[]) => Child, records: (some: T[]) => CsvRecord[] }} options
 */
export function setUpList(part, { chosen, draw, records }) {
  const list = document.getElementById(`${part}-list`);
  if (!list) return;
  offerCsv(part, () => records(chosen()));
  state.watch([part], () => {
    const some = chosen();
    refill(list, state.isPrinting && choicesOnPaper(part), draw(some));
    byId(`${part}-save`).toggleAttribute("disabled", !some.length);
    const result = list.querySelector(":scope > .empty, :scope > .pager > span");
    if (state.section === part) byId("announcement").textContent = result?.textContent ?? "";
  });
}

/** @param {string} part */
function choicesOnPaper(part) {
  const used = controlsIn(`#${part}`).filter(({ name }) => state.get(name));
  const said = used.map(
    (control) =>
      (control instanceof HTMLSelectElement ? control.selectedOptions[0]?.text : null) ??
      control.labels?.[0]?.textContent.trim() ??
      `“${control.value}”`,
  );
  return said.length > 0 && note(`Chosen: ${said.join(", ")}.`);
}

/**
 * @param {string} name
 * @param {string[][]} labelled
 */
export function addOptions(name, labelled) {
  const select = document.querySelector(`select[name="${name}"]`);
  if (select)
    fill(
      select,
      {},
      labelled.map(([value, label]) => html("option", { value }, label)),
    );
}
