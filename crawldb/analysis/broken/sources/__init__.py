"""The Markdown or reStructuredText file and line behind a link on a built page.

A file is taken for a page's source if it has the link, and its path or its text is the page's.
Where two files or two lines fit equally well, none is given.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from crawldb.analysis.broken.hrefs import BrokenLink
from crawldb.analysis.broken.locations import in_repository
from crawldb.analysis.broken.sources import markdown, rst
from crawldb.analysis.broken.sources.links import Written, name_of, prose_of
from crawldb.analysis.content.reading import files_at, read_each
from crawldb.errors import UsageError
from crawldb.extract import stored, words
from crawldb.messages import Message
from crawldb.model import Crawl, StoredFile
from crawldb.options.declaring import Location
from crawldb.store.sql import Sql
from crawldb.web import media, urls

Name = tuple[str, str]  # as `name_of` gives it
WordPairs = set[tuple[str, str]]  # of words that stand next to each other

_READERS = dict.fromkeys([".md", ".markdown", ".mdx"], markdown.links_in) | {".rst": rst.links_in}
_NOT_SOURCES = ("node_modules", "site-packages", "_sources")
_LARGEST_FILE = 5_000_000
_MENUS = ("head", "nav", "footer")
_SAME_TEXT, _SOME_TEXT = 0.6, 0.25  # shares of a file's pairs that are on the page
_CLEAR_LEAD = 0.2
_FEWEST_PAIRS = 10  # less text than this proves nothing, either way
_NONE = (0, 0.0)
_PLAIN_RUN = re.compile("[a-z0-9]+")  # which no escape changes
_ORDERING_PREFIX = re.compile(r"^\d{4}-\d\d-\d\d-|^\d+[-_. ]")


class _File:
    def __init__(self, path: Path, root: Path) -> None:
        self.path, self.route = path, _route(path.relative_to(root).as_posix())

    def read(self) -> str:
        return self.path.read_text(encoding="utf-8-sig", errors="replace")

    @cached_property
    def pairs(self) -> WordPairs:
        return _pairs(prose_of(self.read()))


class _BuiltPage(NamedTuple):
    route: list[str]
    pairs: WordPairs


def check_folder(folder: Location) -> Path:
    root = Path(os.path.realpath(os.path.expanduser(folder)))
    if next(_paths(root), None) is None:
        why = "has no Markdown or reStructuredText file" if root.is_dir() else "is not a folder"
        raise UsageError(Message("{sources} names {}, which {}.", folder, why))
    return root


class Sources:
    def __init__(self, sql: Sql, crawl: Crawl, folder: Location) -> None:
        self._sql, self._crawl, self._root = sql, crawl, check_folder(folder)

    def add_locations(self, links: Sequence[BrokenLink]) -> None:
        """Each gains `source_file` and `source_line`, which may be None. It must have `href`."""
        groups: dict[str, dict[Name, list[BrokenLink]]] = defaultdict(lambda: defaultdict(list))
        for link in links:
            link["source_file"] = link["source_line"] = None
            if link["region"] not in _MENUS:
                written = link["href"] or f"{link['target']}#{link['fragment'] or ''}"
                groups[link["source"]][name_of(written)].append(link)
        mentions = self._mentions({name for names in groups.values() for name in names})
        pages = [url for url, names in groups.items() if not mentions.keys().isdisjoint(names)]
        for url, pairs in read_each(_page_pairs, files_at(self._sql, self._crawl, pages)):
            base = self._crawl.settings.folder_url or urls.origin_of(url)
            page = _BuiltPage(_route(unquote(url.removeprefix(base).partition("?")[0])), pairs)
            for name, alike in groups[url].items():
                if file := _source_of(page, list(mentions.get(name, ()))):
                    for link, line in _lines(alike, mentions[name][file]):
                        link["source_file"], link["source_line"] = in_repository(file.path), line

    def _mentions(self, names: set[Name]) -> dict[Name, dict[_File, list[Written]]]:
        """Parsing is slow, so a file that cannot hold any of the names is passed over."""
        found: dict[Name, dict[_File, list[Written]]] = {}
        built = self._crawl.settings.folder
        clues = {max(_PLAIN_RUN.findall(" ".join(name)), key=len, default="") for name in names}
        for path in _paths(self._root) if names else ():
            if built and path.is_relative_to(built) and not self._root.is_relative_to(built):
                continue  # a copy that the build made
            text = (file := _File(path, self._root)).read()
            if any(map(text.lower().__contains__, clues)):
                for link in _READERS[path.suffix.lower()](text):
                    found.setdefault(name_of(link.destination), {}).setdefault(file, []).append(
                        link
                    )
        return found


def _paths(root: Path) -> Iterator[Path]:
    for directory, inner, names in os.walk(root):
        inner[:] = sorted(n for n in inner if not n.startswith(".") and n not in _NOT_SOURCES)
        for path in (Path(directory, name) for name in sorted(names)):
            is_readable = path.suffix.lower() in _READERS and os.access(path, os.R_OK)
            if is_readable and path.is_file() and path.stat().st_size < _LARGEST_FILE:
                yield path


def _route(path: str) -> list[str]:
    """What a source's path and its page's have in common: guide/02-Install.md is guide, install."""
    stem = re.sub(r"\.(?:md|mdx|markdown|rst|html?)$", "", path.lower())
    parts = [_ORDERING_PREFIX.sub("", part) for part in stem.split("/") if part]
    return parts[:-1] if parts[-1:] in (["index"], ["_index"], ["readme"]) else parts


def _source_of(page: _BuiltPage, files: list[_File]) -> _File | None:
    """The best by path and then by text. Only the very same path needs no text to bear it out."""

    def fit(file: _File) -> tuple[int, float]:
        share = len(file.pairs & page.pairs) / max(len(file.pairs), 1)
        common = min(len(file.route), len(page.route))
        is_ending = common > 0 and file.route[-common:] == page.route[-common:]
        is_short = len(file.pairs) < _FEWEST_PAIRS
        if file.route == page.route and (share >= _SOME_TEXT or is_short):
            return common + 2, share
        if is_ending and share >= _SOME_TEXT:
            return common + 1, share
        return (1, share) if share >= _SAME_TEXT and not is_short else _NONE

    by_path = [file for file in files if file.route[-1:] == page.route[-1:]]
    for candidates in (by_path, files):
        fits = {file: fit(file) for file in candidates}
        (kind, share), (next_kind, next_share), *_ = sorted([*fits.values(), _NONE, _NONE])[::-1]
        if kind > 1 or (kind and candidates is files):
            is_clear = kind > next_kind or share > next_share + _CLEAR_LEAD
            return max(fits, key=fits.__getitem__) if is_clear else None
    return None


def _lines(links: list[BrokenLink], mentions: list[Written]) -> Iterator[tuple[BrokenLink, int]]:
    """For a page's links of one name: by their text, or else by their order."""
    by_text = defaultdict(list)
    for link in sorted(links, key=lambda link: link["line"] or 0):
        by_text[_folded(link["text"])].append(link)
    for text, alike in by_text.items():
        fitting = [one for one in mentions if one.text and _folded(one.text) == text]
        if not fitting and not any(link["template"] for link in alike):
            is_alone = len(mentions) == len(links) == 1
            fitting = [one for one in mentions if is_alone or not one.text]
        if len(fitting) == len(alike):
            yield from zip(alike, (one.line for one in fitting), strict=True)
        elif len(fitting) == 1 and fitting[0].text is None:  # a definition, which many links share
            yield from ((link, fitting[0].line) for link in alike)


def _folded(text: str) -> str:
    return " ".join(words.fold(text).split())


def _pairs(text: str) -> WordPairs:
    return {pair for line in words.fold(text).split("\n") for pair in pairwise(line.split())}


def _page_pairs(file: StoredFile) -> tuple[str, WordPairs]:
    text = "" if file.media_type == media.CSS else stored.main_text(file)
    return file.url, _pairs(text.replace("\n", " "))
