"""A user's file as rows of cells: CSV with any separator, a workbook, or a ZIP of CSV files."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import webencodings

from crawldb import limits
from crawldb.errors import UsageError
from crawldb.options.declaring import Location

Line = tuple[int, list[Any]]  # its number, and its cells; only a workbook has any but strings

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PARTS_OF_A_WORKBOOK = {"[Content_Types].xml", "content.xml"}
_SEPARATORS = "\t;|,"  # a comma is last, as the one most likely to stand within a cell
_NAMED_SEPARATOR = re.compile(r'\s*"?sep=(.)"?\W*?\n', re.IGNORECASE).match  # Excel's hint
_SAMPLED_LINES, _SAMPLED_CHARACTERS = 2000, 100_000


class Sheet(NamedTuple):
    place: str  # for messages
    name: str
    lines: list[Line]  # none is empty, and none ends in an empty cell
    separator: str | None = None
    fault: str | None = None  # why it cannot be used


def read(file: Location) -> list[Sheet]:
    try:
        with Path(file).expanduser().open("rb") as opened:
            data = opened.read(limits.IMPORT_BYTES + 1)
    except OSError as error:
        raise UsageError(f"Cannot read {file}: {error.strerror}.") from None
    _check_size(len(data), file)
    if data.startswith(_OLD_EXCEL):
        return _workbook(data, file)
    if not data.startswith(_ZIP):
        return [_delimited(data, str(file), Path(file).stem)]
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        _check_size(sum(member.file_size for member in archive.infolist()), file)
        if _PARTS_OF_A_WORKBOOK.intersection(archive.namelist()):
            return _workbook(data, file)
        return [
            _delimited(archive.read(name), f"{name} in {file}", Path(name).stem)
            for name in archive.namelist()
            if name.lower().endswith((".csv", ".tsv")) and not name.startswith("__MACOSX")
        ]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise UsageError(f"Cannot read {file}: {error}. Save the table as CSV.") from None


def _check_size(size: int, file: Location) -> None:
    if size > limits.IMPORT_BYTES:
        raise UsageError(f"{file} holds over {limits.IMPORT_BYTES // limits.MB} MB. Split it.")


def _workbook(data: bytes, file: Location) -> list[Sheet]:
    from python_calamine import CalamineError

    from crawldb.tables import workbooks

    try:
        return [
            Sheet(f"The sheet {name} of {file}", name, _tidied(rows))
            for name, rows in workbooks.sheets(data)
        ]
    except workbooks.TooLargeError as error:
        raise UsageError(f"Cannot read {file}: {error}.") from None
    except CalamineError as error:
        raise UsageError(f"Cannot read {file}: {error}. Save the table as CSV.") from None


def _delimited(data: bytes, place: str, name: str) -> Sheet:
    text = re.sub("\r\n?", "\n", webencodings.decode(data, "utf-8")[0])
    if "\0" in text:
        return Sheet(place, name, [], fault="is not UTF-8 text. Save it as CSV UTF-8, or as .xlsx")
    if "\ufffd" in text and "\ufffd".encode() not in data:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        return Sheet(place, name, [], fault=f"is not UTF-8, at line {line}. Save it as CSV UTF-8")
    if named := _NAMED_SEPARATOR(text):
        text = "\n" * named[0].count("\n") + text[named.end() :]
    separator = named[1] if named else max(_SEPARATORS, key=lambda one: _fit(text, one))
    try:
        return Sheet(place, name, _tidied(_split(text, separator)), separator)
    except csv.Error as error:
        return Sheet(place, name, [], fault=str(error))


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many lines it splits into one same number of cells, and that number.

    A URL may hold commas and semicolons, as "/a;1,5" does. So a heading must be among those lines,
    unless the separator stands somewhere as it would not within a URL.
    """
    lines: list[Line] = []
    try:
        lines.extend(islice(_split(text, separator), _SAMPLED_LINES))
    except csv.Error:
        return len(lines) // 2, 0
    headed = {len(cells) for _, cells in lines if cells and not any("/" in c[:8] for c in cells)}
    sample, mark = re.sub(r"(?m)(^|[ \t])#.*", "", text[:_SAMPLED_CHARACTERS]), re.escape(separator)
    is_plain = re.search(rf'(?m)(?=\t){mark}|{mark}(?:[ "]|$|https?://)|"{mark}', sample)
    found = (len(cells) for _, cells in lines if len(cells) > 1)
    widths = Counter(width for width in found if width in headed or (is_plain and not headed - {1}))
    return max(((times, width) for width, times in widths.items()), default=(0, 0))


def _split(text: str, separator: str) -> Iterator[Line]:
    # A remark may hold a lone quote, so it is emptied before the reader sees it.
    lines = io.StringIO(re.sub(r"(?m)\A(?:#[^\n]*\n|\s)+", _without_quotes, text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    for cells in reader:
        if reader.line_num > number and any(re.search(r"\n(?:https?:)?/", c) for c in cells):
            raise csv.Error(f"has a quote on line {number} that is never closed. Mend it")
        yield number, cells
        number = reader.line_num + 1


def _without_quotes(remarks: re.Match[str]) -> str:
    return remarks[0].replace('"', "")


def _tidied(lines: Iterator[Line]) -> list[Line]:
    kept = []
    for number, row in lines:
        cells = [
            cell.strip(" \t\n\xa0\ufeff\u200b") if isinstance(cell, str) else cell for cell in row
        ]
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            kept.append((number, cells))
    return kept
