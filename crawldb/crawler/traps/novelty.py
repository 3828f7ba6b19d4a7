"""Whether a page says anything that no earlier page of this run has said.

Nothing here is stored, and the memory starts afresh when it is full. What is forgotten seems new,
which errs towards crawling on.
"""

from collections.abc import Sequence

import numpy as np

from crawldb.model import Result
from crawldb.store.sql import Row
from crawldb.web import urls

_BITS = 1 << 27
_SHIFTS = np.array([[0], [18], [37]])  # a hash gives three positions
_MOST_HASHES = 2_000_000  # by then, one new word in 10,000 seems old
_MOST_SEEN = 100_000
_FEWEST_WORDS_IF_NOINDEX = 10  # as in an archive of messages, and not on a wiki's thousandth form
_FEWEST_NUMBERS = 3  # a counter and a request's id make two on every page


class Novelty:
    def __init__(self) -> None:
        self._said = _BloomFilter()
        self._said_if_noindex = _BloomFilter()  # an edit form must not make its article old
        self._seen: set[int] = set()  # hashes of files' digests, and of canonical URLs
        self._heeds_noindex = True
        self._homes: set[str | None] = set()

    def note_starts(self, pages: Sequence[Row]) -> None:
        """A mark that the start has, as on a staging site, says nothing of any one page."""
        self._heeds_noindex = not any(page.noindex for page in pages)
        self._homes = {url for page in pages for url in (page.url, page.canonical)}

    def learn(self, url: str, page: Result) -> bool:
        """Remember what a page says. Returns whether any of it is new."""
        if not (page.facts and (said := page.fingerprint)):
            return self._add(page.digest)  # a static file is new if its bytes are
        canonical = page.facts.values["canonical"] or url
        is_a_copy = not self._add(canonical) and canonical != url
        if is_a_copy and canonical not in self._homes:  # which many sites name in error
            return False
        if self._heeds_noindex and page.facts.values["noindex"]:
            is_plain = len(urls.parameter_names(url)) <= 1
            return is_plain and self._said_if_noindex.add(said.words) >= _FEWEST_WORDS_IF_NOINDEX
        words, numbers = self._said.add(said.words + said.link_words), self._said.add(said.numbers)
        return words > 0 or numbers >= _FEWEST_NUMBERS

    def _add(self, thing: object) -> bool:
        """Returns whether it is new."""
        if len(self._seen) >= _MOST_SEEN:
            self._seen.clear()
        is_first = hash(thing) not in self._seen
        self._seen.add(hash(thing))
        return is_first


class _BloomFilter:
    def __init__(self) -> None:
        self._bits = np.zeros(_BITS // 8, np.uint8)
        self._hashes = 0

    def add(self, hashes: bytes) -> int:
        """Returns how many are new."""
        if self._hashes > _MOST_HASHES:
            self._bits[:], self._hashes = 0, 0
        places = np.frombuffer(hashes, np.int64) >> _SHIFTS & (_BITS - 1)
        slots, masks = places >> 3, (1 << (places & 7)).astype(np.uint8)
        is_unset = self._bits[slots] & masks == 0
        np.bitwise_or.at(self._bits, slots[is_unset], masks[is_unset])
        new = int(np.count_nonzero(is_unset.any(axis=0)))
        self._hashes += new
        return new
