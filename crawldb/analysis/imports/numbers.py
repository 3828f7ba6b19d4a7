"""A table's columns with names and types for SQL. Numbers are read as any locale writes them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple
from unicodedata import category, normalize

from crawldb.errors import UsageError
from crawldb.messages import Message
from crawldb.store.write.user_tables import SYSTEM_COLUMNS
from crawldb.tables.layout import Table

Reading = list[Decimal | None]  # a column's values under one decimal mark

_MISSING = {"", "-", "--", "–", "—", "n/a", "#n/a", "na", "nan", "null", "(not set)", "#div/0!"}
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽]|USD|EUR|GBP|CHF)"
_FIGURE = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+−]?)\s*(?:{_CURRENCY}|%)?\s*(?P<inner>[-−]?)"
    rf"(?P<digits>[.,]?\d(?:[\d.,'’\s]*\d)?(?:[eE][-+]?\d\d?)?)"
    rf"\s*(?:%|{_CURRENCY})?(?(open)\))(?P<after>-?)"
).fullmatch
_GROUPED = r"(?:0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{0}'’\s]\d\d)*(?:[{0}'’\s]\d{{3}})+)?"
_WRITTEN_WITH = {
    "point": re.compile(_GROUPED.format(",") + r"(?:\.\d+)?(?:[eE].+)?").fullmatch,
    "comma": re.compile(_GROUPED.format(".") + r"(?:,\d+)?(?:[eE].+)?").fullmatch,
}
_MOST_DIGITS = 18
_LONGEST_NAME = 58  # in bytes; PostgreSQL keeps 63


class TypedColumn(NamedTuple):
    name: str
    type: type
    values: list[Any]


def typed(table: Table, decimal: str | None) -> tuple[list[TypedColumn], list[str]]:
    """Gives the columns, and a note on each that a few cells kept from being numbers."""
    if decimal not in (None, *_WRITTEN_WITH):
        raise UsageError(Message("{decimal} takes point or comma, not {}.", decimal))
    marks = [decimal] if decimal else list(_WRITTEN_WITH)
    readings = [
        {mark: values for mark in marks if (values := _read(cells, mark))}
        for _, cells in table.columns
    ]
    shown = {next(iter(found)) for found in readings if len(found) == 1}
    columns, notes = [], []
    for name, (_, cells), found in zip(_names(table), table.columns, readings, strict=True):
        if found:
            columns.append(_numeric(name, _settle(found, shown, cells, table), cells))
        else:
            columns.append(TypedColumn(name, str, list(map(_as_text, cells))))
            notes += _why_text(name, cells, table.lines, marks)
    return columns, notes


def _names(table: Table) -> Iterator[str]:
    taken = {"url", *SYSTEM_COLUMNS}
    for position, (heading, _) in enumerate(table.columns, 2):
        letters = (c if category(c)[0] in "LNM" else " " for c in normalize("NFC", heading.lower()))
        plain = "_".join("".join(letters).split()) or f"column_{position}"
        plain = f"_{plain}" if plain[0].isdigit() else plain
        name = plain = plain.encode()[:_LONGEST_NAME].decode(errors="ignore")
        number = 1
        while name in taken:
            name = f"{plain}_{(number := number + 1)}"
        taken.add(name)
        yield name


def _read(cells: list[Any], mark: str) -> Reading | None:
    """Gives None unless every cell is a number or missing, and one is a number."""
    values = {}
    for cell in dict.fromkeys(cells):
        if not _is_missing(cell):
            values[cell] = _number(cell, mark)
            if values[cell] is None:
                return None
    return list(map(values.get, cells)) if values else None


def _number(cell: Any, mark: str) -> Decimal | None:
    if not isinstance(cell, str):
        return Decimal(f"{cell:.15g}") if type(cell) in (int, float) else None
    figure = _FIGURE(normalize("NFKC", cell))  # which makes full-width digits plain
    if not figure or not _WRITTEN_WITH[mark](digits := figure["digits"]):
        return None
    digits = re.sub(r"[,'’\s]" if mark == "point" else r"[.'’\s]", "", digits).replace(",", ".")
    if len(digits.partition(".")[0]) > _MOST_DIGITS:  # an id, which a float would spoil
        return None
    is_negative = figure["open"] or figure["sign"].strip("+") or figure["inner"] or figure["after"]
    return Decimal(digits) * (-1 if is_negative else 1) / (100 if "%" in figure[0] else 1)


def _settle(found: dict[str, Reading], shown: set[str], cells: list[Any], table: Table) -> Reading:
    """Only a column such as "1.234" reads both ways. The file's other columns may tell."""
    first, last = next(iter(found.values())), next(reversed(found.values()))
    if first == last:
        return first
    if len(shown) == 1:
        return found[next(iter(shown))]
    at = next(at for at, pair in enumerate(zip(first, last, strict=True)) if len(set(pair)) > 1)
    if any(str(cell).isdigit() and len(str(cell)) > 3 for cell in cells):  # it groups no digits
        return found["comma" if "," in cells[at] else "point"]
    if "," in cells[at] and table.separator == ",":
        return found["point"]
    raise UsageError(
        Message(
            "{}, line {}: {} could be {} or {}. Say which mark is the decimal one: {decimal} "
            "takes point or comma.",
            table.place,
            table.lines[at],
            cells[at],
            first[at],
            last[at],
        )
    )


def _numeric(name: str, values: Reading, cells: list[Any]) -> TypedColumn:
    is_whole = all(v is None or (v == int(v) and abs(v) < 10**_MOST_DIGITS) for v in set(values))
    kind = int if is_whole and not any("%" in str(cell) for cell in set(cells)) else float
    return TypedColumn(name, kind, [None if value is None else kind(value) for value in values])


def _why_text(name: str, cells: list[Any], lines: list[int], marks: list[str]) -> list[str]:
    given = [(line, cell) for line, cell in zip(lines, cells, strict=True) if not _is_missing(cell)]
    others = min(([one for one in given if _number(one[1], m) is None] for m in marks), key=len)
    if not others or 2 * len(others) > len(given):
        return []
    return [f"The column {name} stays text, because line {others[0][0]} has {others[0][1]}."]


def _is_missing(cell: Any) -> bool:
    return isinstance(cell, str) and cell.lower() in _MISSING


def _as_text(cell: Any) -> str | None:
    if isinstance(cell, bool):
        return str(cell).upper()  # as a spreadsheet writes it to CSV
    return (f"{cell:.15g}" if isinstance(cell, float) else str(cell)) or None
