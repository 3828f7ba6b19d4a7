"""Spotting URL spaces that never end.

Being many is never a reason: a catalogue is wide, and a trap is deep. `pattern` depends only on a
URL and how many links away it is, so it is the same in any order and after any resume.
"""

import re
from collections.abc import Iterable
from datetime import date

from crawldb import urls

MOST_STEPS = 10_000
MOST_CALENDAR_STEPS = 300
MOST_STEPS_TO_A_FAR_YEAR = 10
MOST_REPEATS = 3
_NEAR_YEARS = range(1990, date.today().year + 6)

_DATE_WORD = r"(?<![a-z])(?:cal|calendar|agenda|date|day|week|month|year)s?(?![a-z])"
# A path that ends in a date or in numbers after a calendar word, or a query that has either.
_CALENDAR = re.compile(
    rf"(?:(?<!\d)\d{{4}}[-/]\d\d(?:[-/]\d\d)?|{_DATE_WORD}[-\d/_w]{{0,20}}\d)(?:/|\.\w+)?(?:\?|$)"
    rf"|{_DATE_WORD}[^/?]{{0,20}}/?\?.*\d"
    rf"|[?&][^=&]*=\d{{4}}-\d\d|{_DATE_WORD}[^=&/]{{0,20}}=-?\d",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_NUMBER = re.compile(r"(?<!%)(?<!%.)\d+")


def pattern(url: str, steps: int) -> str | None:
    """The trap that this URL belongs to, written as a pattern for `exclude`; None if none."""
    target = url[url.index("/", 8) :]
    if steps > MOST_REPEATS and (repeated := _repeated(target)):
        return f"*{repeated}*{repeated}*"
    if steps > MOST_STEPS or (steps > MOST_STEPS_TO_A_FAR_YEAR and _is_far_date(target, steps)):
        return _NUMBER.sub("*", target)[:200]
    return None


class CatchAllDirectories:
    """Directories a/b/ whose page links on down to both a/b/a/ and a/b/b/.

    A server that gives one page for every path turns each relative link into a new directory, in
    every order, so there are millions before any name has repeated much.
    """

    def __init__(self, known: Iterable[str]) -> None:
        self._known = set(known)

    def consider(self, url: str, links: bytes) -> str | None:
        """The page's directory, if with these `PageFacts.links` it proves to be a new one."""
        directory = urls.directory_of(url)
        names = {name for name in directory.split("/")[3:-1][-2:] if not name.isdigit()}
        if len(names) < 2 or directory in self._known:
            return None
        last = directory.split("/")[-2]
        if f"{last}/{last}/".encode() not in links:  # the same test, but far quicker to fail
            return None
        if not all(f"{directory}{name}/".encode() in links for name in names):
            return None
        self._known.add(directory)
        return directory

    def pattern(self, url: str) -> str | None:
        """For a URL in a directory below one of them."""
        parts = url.partition("?")[0].split("/") if self._known else []
        for depth in range(5, min(len(parts) - 1, 50)):
            if "/".join(parts[:depth]) + "/" in self._known:
                return "/".join(["", *parts[3 : depth - 2], "*/*/*/"])[:200]
        return None


def _repeated(target: str) -> str | None:
    """The commonest part of a path or query that keeps gaining parts it already has."""
    path, _, query = target.partition("?")
    if not query and path.count("/") <= MOST_REPEATS + 2:
        return None
    for parts in (path.split("/")[1:-1] or [""], re.split("[&?]|%3F|%253F", query)):
        words = [part for part in parts if not part.isdigit()]
        if len(words) - len(set(words)) > MOST_REPEATS:
            return max(words[:100], key=words.count)[:80] or "//"
    return None


def _is_far_date(target: str, steps: int) -> bool:
    if not _CALENDAR.search(target[:500]):
        return False
    years = [int(year) for year in _YEAR.findall(target)]
    far_year = bool(years) and not any(year in _NEAR_YEARS for year in years)
    return far_year or steps > MOST_CALENDAR_STEPS
