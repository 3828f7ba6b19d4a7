"""Whether a page says anything that no earlier page of this run has said.

Nothing here is stored, and each table starts afresh when it is full. What is forgotten seems new,
which errs towards crawling on.
"""

from collections import Counter
from enum import Enum, auto

import numpy as np

from crawldb.model import Sketch

_BITS = 1 << 27
_SHIFTS = np.array([[0], [18], [37]])  # a hash gives three positions
_MOST_FEATURES = 2_000_000  # by then, one new word in 10,000 seems old
_MOST_KEYS = 100_000
_FEWEST_PHRASES = 8  # a time, a counter and a request's id make a few on every page
_SENTENCE = 15  # in words and phrases
_MOST_COPIES = 50


class Novelty(Enum):
    NEW = auto()
    VARIANT = auto()  # old text, put together in another way
    REPEAT = auto()


class SeenKeys:
    def __init__(self) -> None:
        self._keys: set[int] = set()

    def add(self, key: int) -> bool:
        """Returns whether it is new."""
        if key in self._keys:
            return False
        if len(self._keys) >= _MOST_KEYS:
            self._keys.clear()
        self._keys.add(key)
        return True


class SeenText:
    def __init__(self) -> None:
        self._filter = np.zeros(_BITS // 8, np.uint8)  # a Bloom filter
        self._features = 0
        self._wholes = SeenKeys()

    def judge(self, sketch: Sketch, is_strict: bool) -> Novelty:
        """If strict, one new word is not enough on a long page."""
        new_words, new_phrases = self._add(sketch.words), self._add(sketch.phrases)
        is_new = new_words > 0 or new_phrases >= _FEWEST_PHRASES
        if is_strict:
            features = (len(sketch.words) + len(sketch.phrases)) // 8
            is_new &= new_words + new_phrases >= min(_SENTENCE, features / 10)
        is_unseen = self._wholes.add(sketch.whole)
        return Novelty.NEW if is_new else Novelty.VARIANT if is_unseen else Novelty.REPEAT

    def _add(self, hashes: bytes) -> int:
        """Returns how many are new."""
        if self._features > _MOST_FEATURES:
            self._filter[:], self._features = 0, 0
        places = np.frombuffer(hashes, np.int64) >> _SHIFTS & (_BITS - 1)
        slots, masks = places >> 3, (1 << (places & 7)).astype(np.uint8)
        is_unset = self._filter[slots] & masks == 0
        np.bitwise_or.at(self._filter, slots[is_unset], masks[is_unset])
        new = int(np.count_nonzero(is_unset.any(axis=0)))
        self._features += new
        return new


class Copies:
    """A manual has each page once for every version. Those are few, and are all real."""

    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()

    def note_original(self, key: int) -> None:
        if len(self._counts) >= _MOST_KEYS:
            self._counts.clear()
        self._counts.setdefault(key, 0)

    def admit(self, key: int) -> bool:
        """Whether this is among the first few copies of an original."""
        if self._counts.get(key, _MOST_COPIES) >= _MOST_COPIES:
            return False
        self._counts[key] += 1
        return True
