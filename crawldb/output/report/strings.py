"""Keeping the report small: each URL and text is stored once, and each list has so much room."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from crawldb.output.text import plain
from crawldb.web.urls import CUT

Item = TypeVar("Item")

LONGEST = 400  # characters of a URL or a text


class Strings:
    """The data names a URL or a text by its place here. A URL is stored without `origin`."""

    def __init__(self, origin: str) -> None:
        self.origin = origin
        self.urls: list[str] = []
        self.texts: list[str] = []
        self._url_places: dict[str, int] = {}
        self._text_places: dict[str, int] = {}
        self._size = 0

    def url(self, url: str | None) -> int | None:
        if url is not None and url not in self._url_places:
            self._url_places[url] = self._add(self.urls, self.short(url))
        return None if url is None else self._url_places[url]

    def text(self, text: str | None) -> int | None:
        if text is not None and text not in self._text_places:
            self._text_places[text] = self._add(self.texts, text)
        return None if text is None else self._text_places[text]

    def short(self, url: str) -> str:
        """A path that begins with // would read as another host's."""
        path = url.removeprefix(self.origin)
        return path if path.startswith("/") and not path.startswith("//") else url

    def share(
        self, room: int, groups: Sequence[Sequence[Item]], encode: Callable[[Item], Any]
    ) -> list[list[Any]]:
        """As many of each group's first items as fit in `room` bytes, taken from each in turn."""
        end = self._size + room
        kept: list[list[Any]] = [[] for _ in groups]
        turns = sorted(
            (at, group) for group, items in enumerate(groups) for at in range(len(items))
        )
        for at, group in turns:
            if self._size > end:
                break
            kept[group].append(encoded := encode(groups[group][at]))
            self._size += len(str(encoded))
        return kept

    def _add(self, strings: list[str], string: str) -> int:
        strings.append(cut(string))
        self._size += len(strings[-1].encode()) + 3
        return len(strings) - 1


def cut(text: str) -> str:
    return plain(text if len(text) <= LONGEST else text[:LONGEST] + CUT)
