"""Whether a page says anything that no earlier page of this run has said.

The tables are of a fixed size, and are not stored. What they forget seems new, so they err towards
crawling on.
"""

from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from crawldb.model import Sketch

_SLOTS = 1 << 22
_FEWEST_PHRASES = 8  # a time, a counter and a request's id make a few on every page
_SENTENCE = 15  # in words and phrases
_MOST_COPIES = 50


class Novelty(Enum):
    NEW = auto()
    VARIANT = auto()  # old text, put together in another way
    REPEAT = auto()


class SeenText:
    def __init__(self) -> None:
        self._tags = np.zeros(_SLOTS, np.uint32)  # a hash's high half, in the slot of its low bits
        self._copies = bytearray(_SLOTS)

    def judge(self, sketch: Sketch, is_strict: bool) -> Novelty:
        """If strict, one new word is not enough on a long page."""
        words, phrases = (np.frombuffer(part, np.uint64) for part in (sketch.words, sketch.phrases))
        new_words, new_phrases = self._add(words), self._add(phrases)
        is_unseen = self.add(sketch.whole)
        is_new = new_words > 0 or new_phrases >= _FEWEST_PHRASES
        if is_strict:
            is_new &= new_words + new_phrases >= min(_SENTENCE, (len(words) + len(phrases)) / 10)
        if is_new:
            return Novelty.NEW
        return Novelty.VARIANT if is_unseen else Novelty.REPEAT

    def note_original(self, key: int) -> None:
        """Of a new page, by its title or its digest."""
        self._copies[key % _SLOTS] = self._copies[key % _SLOTS] or 1

    def is_copy(self, key: int) -> bool:
        """Whether it is among the first few pages like a new one, as in a manual's versions."""
        is_early = 0 < self._copies[key % _SLOTS] <= _MOST_COPIES
        self._copies[key % _SLOTS] += is_early
        return is_early

    def add(self, key: int) -> bool:
        """Whether it is new."""
        slot, tag = key % _SLOTS, key >> 32
        is_new = bool(self._tags[slot] != tag)
        self._tags[slot] = tag
        return is_new

    def _add(self, hashes: NDArray[np.uint64]) -> int:
        slots, tags = hashes % _SLOTS, hashes >> 32
        new = np.count_nonzero(self._tags[slots] != tags)
        self._tags[slots] = tags
        return int(new)
