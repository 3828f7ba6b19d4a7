"""A page's text as hashes, which is enough to find its template, count its words and compare it.

The text is a sequence of *blocks*: paragraphs, headings, cells, list items and other lines. A
template surrounds a page's own text, so only the blocks near either end are listed one by one.
"""

import struct
from array import array
from collections.abc import Sequence, Set
from itertools import groupby
from typing import NamedTuple, Self

from xxhash import xxh3_64_intdigest

MIDDLE = 0  # the key that stands for all the blocks between the two ends
MOST_WORDS = 2**16 - 1  # that are counted for one listed block

_HEAD = struct.Struct("<?IQ")
_MOST_WORDS_IN_A_LABEL = 6


class Measure(NamedTuple):
    """Of a main text."""

    words: int
    digest: int


class Outline(NamedTuple):
    is_marked: bool  # whether the page marks its main content, and this is the text of that
    words: int
    middle: int  # the hash of the blocks that are not listed
    keys: Sequence[int]  # a 32-bit hash of each listed block
    sizes: Sequence[int]  # and its words

    def template_blocks(self, template: Set[int]) -> list[int]:
        """The positions in `keys` of the blocks that are no part of the main text.

        A few words with the page's own text on both sides are a label, such as "Ingredients".
        """
        if template.isdisjoint(self.keys):
            return []
        found, last = [], len(self.keys) - 1
        for repeats, run in groupby(range(last + 1), lambda at: self.keys[at] in template):
            if repeats:
                blocks = list(run)
                is_inside = blocks[0] > 0 and blocks[-1] < last
                if not is_inside or sum(self.sizes[at] for at in blocks) > _MOST_WORDS_IN_A_LABEL:
                    found += blocks
        return found

    def measure(self, template: Set[int] = frozenset()) -> Measure:
        words, keys = self.words, array("I", self.keys)
        for at in reversed(self.template_blocks(template)):
            words -= self.sizes[at]
            del keys[at]
        return Measure(words, xxh3_64_intdigest(keys, self.middle))

    def pack(self) -> bytes:
        head = _HEAD.pack(*self[:3])
        return head + array("I", self.keys).tobytes() + array("H", self.sizes).tobytes()

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        keys_end = _HEAD.size + (len(packed) - _HEAD.size) // 6 * 4
        keys, sizes = array("I", packed[_HEAD.size : keys_end]), array("H", packed[keys_end:])
        is_marked, words, middle = _HEAD.unpack_from(packed)
        return cls(is_marked, words, middle, keys, sizes)
