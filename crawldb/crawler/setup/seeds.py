"""Reading `seeds`: a list of URLs, or a spreadsheet saved as CSV."""

import csv
import io
import re
from collections import Counter
from itertools import takewhile
from pathlib import Path

import webencodings

from crawldb.errors import UsageError
from crawldb.options import Location
from crawldb.web import urls

_FULL_URL = re.compile(r"https?://", re.IGNORECASE).match
_BARE_URL = re.compile(rf"{urls.BARE_HOST}(?:[/?]\S*)?", re.IGNORECASE).fullmatch
# One word with the signs of an address, such as htp://a.example or www.example,org/a.
_NEARLY_URL = re.compile(
    r"h?t+p+s?\W\S*|/\S+|\S*(?::/|//|www\W|\.\w+/)\S*", re.IGNORECASE
).fullmatch
# A space may be part of a file's name, but not of a remark or of a second URL.
_MORE_THAN_A_URL = re.compile(r"\s(?:\S*//|[^./]*$)").search
_SWALLOWED_URL = re.compile(r"\n.*https?://|^https?://.*\n", re.IGNORECASE).search
_COMMENT = re.compile(r'^([ \t]*[^\s"#][^\s"]*)[ \t]+#.*', re.MULTILINE)  # after a lone URL
_URL_HEADINGS = {"url", "urls", "address", "page", "pageurl", "loc", "link", "seed", "website"}

Line = tuple[int, list[str]]


def read(path: Location) -> list[tuple[int, str]]:
    """Each seed as it was typed, with its line number."""
    try:
        text, _ = webencodings.decode(Path(path).expanduser().read_bytes(), "utf-8")
        lines = _table(text.replace("\r\n", "\n").replace("\r", "\n"), path)
    except OSError as error:
        raise UsageError(f"Cannot read the seeds in {path}: {error.strerror}.") from None
    except csv.Error as error:
        raise UsageError(f"Cannot read the seeds in {path}: {error}. Save it as CSV.") from None
    if "\0" in text:
        raise UsageError(f"{path} is not a text file. Save the seeds as CSV, or one URL a line.")
    column = _url_column(lines, path)
    cells = [(number, row[column]) for number, row in lines if row[column:] and row[column]]
    # Titles and the heading come first, and a title may well be the site's name.
    above = takewhile(lambda line: not _FULL_URL(line[1]), cells[:5])
    start = next((i + 1 for i, (_, cell) in enumerate(above) if _is_heading(cell)), 0)
    looks_right = [bool(_FULL_URL(cell) or _BARE_URL(cell)) for _, cell in cells]
    first = looks_right.index(True, start if any(looks_right[start:]) else 0)
    mistyped = [(number, cell) for number, cell in cells[start:first] if _NEARLY_URL(cell)]
    for number, cell in mistyped + cells[first:]:
        if "\ufffd" in cell:
            raise UsageError(f"{path}, line {number}: {cell} is not UTF-8. Save it as CSV UTF-8.")
        if not (_FULL_URL(cell) or _BARE_URL(cell)) or _MORE_THAN_A_URL(cell):
            raise UsageError(f"{path}, line {number}: {cell!r} is not a URL. Mend or remove it.")
    return cells[first:]


def _table(text: str, path: Location) -> list[Line]:
    text = _COMMENT.sub(r"\1", text)
    separator = _separator(text, path)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    lines, number = [], 1
    for cells in reader:
        row = [cell.strip() for cell in cells]
        if any(_SWALLOWED_URL(cell) for cell in row):
            raise UsageError(f"{path}, line {number}: a quote is never closed. Mend or remove it.")
        if any(row) and not _is_comment(row):
            lines.append((number, row))
        number = reader.line_num + 1
    return lines


def _is_comment(row: list[str]) -> bool:
    return row[0].startswith("#") and not any(map(_FULL_URL, row[1:]))


def _separator(text: str, path: Location) -> str:
    """URLs may hold commas and semicolons, so a separator must be shown by the whole file."""
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    with_url = [i for i, line in enumerate(lines) if re.search(r"://|\w\.[a-z]{2}", line)]
    heading = lines[with_url[0] - 1] if with_url and with_url[0] else ""
    for separator in "\t;,|":
        holders = [lines[i] for i in with_url if separator in lines[i]]
        beside_url = re.compile(rf'[{separator}](?: |"|$|https?://)|"[{separator}]', re.IGNORECASE)
        shown = separator in heading or separator == "\t" or any(map(beside_url.search, holders))
        if holders and shown and 2 * len(holders) > len(with_url):
            return separator
        if 2 * len(holders) > len(with_url) and not _is_heading(heading):
            raise UsageError(
                f'{path} has no heading, and "{separator}" on its lines could part two columns '
                f'or belong to the URL. Add a first line: "url{separator}other", or just "url".'
            )
    plain = all(" " not in lines[i].strip() for i in with_url)
    return "\t" if plain else max("\t;,", key=text.count)


def _url_column(lines: list[Line], path: Location) -> int:
    for is_url in (_FULL_URL, _BARE_URL):
        found = Counter(i for _, row in lines for i, cell in enumerate(row) if is_url(cell))
        columns = [i for i, urls in found.items() if 2 * urls > max(found.values())]
        named = [
            i for i in columns if any(row[i:] and _is_heading(row[i]) for _, row in lines[:20])
        ]
        if len(named or columns) == 1:
            return (named or columns)[0]
        if columns:
            raise UsageError(
                f"{path} has URLs in columns {' and '.join(str(i + 1) for i in sorted(columns))}. "
                'Head the one to crawl, and only that one, "url".'
            )
    raise UsageError(f"{path} holds no URL. Give one URL a line, or a CSV with a column of them.")


def _is_heading(cell: str) -> bool:
    return re.sub(r"[\W_]", "", cell).lower() in _URL_HEADINGS
