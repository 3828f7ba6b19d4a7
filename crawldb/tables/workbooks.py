"""A spreadsheet's rows, at a cost that follows its cells and not the space between them.

The library allocates the whole rectangle around a sheet's cells, which one stray cell makes vast.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache, reduce
from typing import Any

from python_calamine import CalamineWorkbook
from xlsxwriter.utility import xl_col_to_name

from crawldb import limits

NumberedRows = Iterator[tuple[int, list[Any]]]  # each with its number

_SMALL_AREA = 1_000_000
_XLSX_ROW = re.compile(rb"""<(?:\w+:)?row\s[^>]*?\br=["'](\d+)""")
# The last group is empty for a cell that has a value, and not only a style.
_XLSX_CELL = re.compile(rb"""(<(?:\w+:)?c(?=\s)[^>]*?\sr=["'])([A-Za-z]+)(\d+)([^>]*?)(/?)>""")
_XLSX_CELL_WITH_NO_PLACE = re.compile(rb"<(?:\w+:)?c(?=[\s>/])(?![^>]*\sr=)").search
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)((?:\s[^>]*)?)>")
_ODS_REPEATS = re.compile(rb'number-(?:rows|columns)-repeated="(\d+)"').search


class TooLargeError(Exception):
    """Its message says how large."""


def sheets(data: bytes) -> Iterator[tuple[str, NumberedRows]]:
    """Each with its name. Empty rows and columns may be missing."""
    true_rows: list[int] = []
    if zipfile.is_zipfile(file := io.BytesIO(data)):
        archive = zipfile.ZipFile(file)
        if "content.xml" in archive.namelist():
            _check_ods(archive.read("content.xml"))
        else:
            file, true_rows = _without_gaps(archive) or (file, [])
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    for name in book.sheet_names:
        rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
            skip_empty_area=False
        )
        yield name, zip(true_rows or range(1, len(rows) + 1), rows, strict=False)


def _without_gaps(archive: zipfile.ZipFile) -> tuple[io.BytesIO, list[int]] | None:
    """An .xlsx file without its unused rows and columns, and the number that each row had.

    None if they take up too little to matter. A row is unused if no sheet has anything in it.
    """
    parts = {name: archive.read(name) for name in archive.namelist()}
    grids = {name: xml for name, xml in parts.items() if b"sheetData" in xml}
    if any(map(_XLSX_CELL_WITH_NO_PLACE, grids.values())):  # it follows the cell before it
        for xml in grids.values():
            widest = max(row.count(b"<c") + row.count(b":c") for row in xml.split(b"row>"))
            last_row = max(map(int, _XLSX_ROW.findall(xml)), default=0)
            rows, columns = _used(xml)
            _check_area(max([last_row, xml.count(b"row>"), *rows]), max([widest, *columns]))
        return None
    used = {name: found for name, xml in grids.items() if all(found := _used(xml))}
    if all(rows[-1] * columns[-1] <= _SMALL_AREA for rows, columns in used.values()):
        return None
    true_rows = sorted({row for rows, _ in used.values() for row in rows})
    new_rows = {row: number for number, row in enumerate(true_rows, 1)}
    for name, (rows, columns) in used.items():
        _check_area(new_rows[rows[-1]], len(columns))
        parts[name] = _renumbered(parts[name], new_rows, columns)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as smaller:
        for name, part in parts.items():
            smaller.writestr(name, part)
    return file, true_rows


def _used(xml: bytes) -> tuple[list[int], list[int]]:
    """The rows and the columns that have a value, in order."""
    rows, letters = set(), set()
    for cell in _XLSX_CELL.finditer(xml):
        if not cell[5]:
            letters.add(cell[2])
            rows.add(cell[3])
    return sorted(set(map(int, rows))), sorted(set(map(_column_number, letters)))


def _renumbered(xml: bytes, new_rows: dict[int, int], columns: list[int]) -> bytes:
    new_letters = {column: xl_col_to_name(at).encode() for at, column in enumerate(columns)}

    def moved(cell: re.Match[bytes]) -> bytes:
        if cell[5]:
            return b""
        place = new_letters[_column_number(cell[2])], new_rows[int(cell[3])]
        return b"%s%s%d%s>" % (cell[1], *place, cell[4])

    return _XLSX_CELL.sub(moved, xml)


@lru_cache(maxsize=1024)
def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters.upper(), 0)


def _check_ods(xml: bytes) -> None:
    """Its rows and cells have no numbers, but each says how often it repeats."""
    row = column = last_column = 0
    for tag in _ODS_TAG.finditer(xml):
        repeats = int(found[1]) if (found := _ODS_REPEATS(tag[2])) else 1
        if tag[1] == b"table":
            row = last_column = 0
        elif tag[1] == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"office:value-type" in tag[2]:
                _check_area(row, last_column := max(last_column, column))


def _check_area(rows: int, columns: int) -> None:
    if rows * columns > limits.SHEET_CELLS:
        raise TooLargeError(
            f"a sheet reaches row {rows:,} and column {columns:,}, so spans over "
            f"{limits.SHEET_CELLS:,} cells. Delete any stray cell far from the table"
        )
