"""Pages that are known to work. Probes request them again, to see whether the site still does."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable

from crawldb.web import urls

_MOST_FIRST, _MOST_RECENT = 6, 4


class KnownPages:
    def __init__(self, stored: Callable[[], Iterable[str]]) -> None:
        """`stored` gives a few from earlier runs. It is slow, so it waits until they are needed."""
        self._stored: Callable[[], Iterable[str]] | None = stored
        self._first: dict[str, list[str]] = defaultdict(list)
        self._recent: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=_MOST_RECENT))

    def add(self, origin: str, url: str) -> None:
        if len(self._first[origin]) < _MOST_FIRST:
            self._first[origin].append(url)
        self._recent[origin].appendleft(url)

    def of(self, origin: str) -> list[str]:
        """The newest few, and then the first few."""
        self._load()
        return list(dict.fromkeys([*self._recent.get(origin, ()), *self._first.get(origin, ())]))

    def origins(self) -> Iterable[str]:
        self._load()
        return self._first.keys()

    def _load(self) -> None:
        if self._stored:
            stored, self._stored = self._stored, None
            for url in stored():
                self._first[urls.origin_of(url)].append(url)
