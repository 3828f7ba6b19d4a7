// Links worth adding, and pages that moved.

import { html, percent, quiet, tag } from "./elements.js";
import { numberColumn, urlColumn, urlLink } from "./links.js";
import { paged, setUpList, table } from "./lists.js";
import { matcher } from "./search.js";
import { data, moves, suggestions } from "./site.js";
import { state } from "./state.js";

/** @import { Column, CsvRecord, Move, Searchable, Suggestion } from "./types.js" */

/**
 * The sentence, with the words to link picked out.
 * @param {Suggestion} suggestion
 */
export function passageOf({ phrase, snippet }) {
  const at = phrase ? snippet.indexOf(phrase) : -1;
  if (!phrase || at < 0) return [quiet(phrase ? `It says “${phrase}”. ` : "On the same subject: "), snippet];
  return [snippet.slice(0, at), html("mark", {}, phrase), snippet.slice(at + phrase.length)];
}

/** @type {Column<Suggestion>[]} */
const suggestionColumns = [
  urlColumn("Link to", (link) => link.target),
  urlColumn("From", (link) => link.source),
  { label: "Where", kind: "wide", cell: passageOf },
  numberColumn(
    "Gain in PageRank",
    (link) => link.gain,
    (gain) => `+${percent(gain)}`,
  ),
];

/** @type {Column<Move>[]} */
export const moveColumns = [
  {
    label: "Old address",
    cell: (move) => [urlLink(move.url), html("div", { class: "quiet" }, move.title)],
  },
  {
    label: "Now",
    cell: ({ verdict, end }) => [
      tag(data.verdicts[verdict][0], verdict === "redirected" ? "good" : "bad"),
      end && [" to ", urlLink(end)],
    ],
  },
  {
    label: "What to do",
    cell: ({ verdict, suggestion }) =>
      suggestion ? ["Redirect it permanently to ", urlLink(suggestion)] : data.verdicts[verdict][1],
  },
  numberColumn("Former PageRank", (move) => move.pagerank, percent),
];

/**
 * @template Row
 * @param {string} part
 * @param {Row[]} rows
 * @param {object} options
 * @param {string} options.noun
 * @param {Column<Row>[]} options.columns
 * @param {(row: Row) => Searchable[]} options.wordsOf
 * @param {(row: Row) => CsvRecord} options.record
 */
function setUpRows(part, rows, { noun, columns, wordsOf, record }) {
  /** @param {Row[]} some */
  const draw = (some) => html("div", { class: "card" }, table(columns, some));
  setUpList(part, {
    chosen: () => {
      const matches = matcher(state.get(`${part}.search`));
      return rows.filter((row) => matches(...wordsOf(row)));
    },
    draw: (chosen) => paged(part, chosen, noun, draw, { size: 10, onPaper: 50, alwaysCount: true }),
    records: (chosen) => chosen.map(record),
  });
}

export function setUpAdvice() {
  setUpRows("suggestions", suggestions, {
    noun: "suggestion",
    columns: suggestionColumns,
    wordsOf: (link) => [link.source.path, link.target.path, link.snippet],
    record: (link) => ({ ...link }),
  });
  setUpRows("moves", moves, {
    noun: "move",
    columns: moveColumns,
    wordsOf: (move) => [move.url.path, move.suggestion?.path, move.title, move.verdict, data.verdicts[move.verdict][0]],
    record: ({ url, verdict, end, suggestion, pagerank, title }) => ({
      url,
      verdict,
      final_url: end,
      suggestion,
      pagerank,
      title,
    }),
  });
}
