"""The row formats. Each streams, and only `table` may shorten."""

import csv
import json
import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any

from crawldb.model import Rows
from crawldb.output import text
from crawldb.output.table import write_table


def write_delimited(rows: Rows, out: IO[str], delimiter: str = ",") -> None:
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n")
    writer.writerow(map(text.for_spreadsheet, rows.columns))
    writer.writerows(map(text.for_spreadsheet, row) for row in rows.tuples)


def write_json(rows: Rows, out: IO[str]) -> None:
    before = "[\n"
    for line in _objects(rows):
        out.write(before + line)
        before = ",\n"
    out.write("[]\n" if before == "[\n" else "\n]\n")


def write_jsonl(rows: Rows, out: IO[str]) -> None:
    out.writelines(line + "\n" for line in _objects(rows))


def write_markdown(rows: Rows, out: IO[str]) -> None:
    out.write(f"| {' | '.join(map(text.for_markdown, rows.columns))} |\n")
    out.write("|---" * len(rows.columns) + "|\n")
    out.writelines(f"| {' | '.join(map(text.for_markdown, row))} |\n" for row in rows.tuples)


WRITERS: dict[str, Callable[[Rows, IO[str]], None]] = {
    "table": write_table,
    "csv": write_delimited,
    "tsv": partial(write_delimited, delimiter="\t"),
    "json": write_json,
    "jsonl": write_jsonl,
    "markdown": write_markdown,
}


def _objects(rows: Rows) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=text.plain).encode
    for row in rows:
        try:
            encoded = encode(row)
        except ValueError:
            encoded = encode({name: _finite(value) for name, value in row.items()})
        yield encoded if encoded.isprintable() else text.for_json(encoded)


def _finite(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value
