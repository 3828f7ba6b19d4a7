"""Lists of ids as blobs, which NumPy reads many at a time."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]
PACKED = np.dtype("<i4")


def unpack(blobs: Sequence[bytes], kind: np.dtype | type = PACKED) -> tuple[Ids, Ids]:
    """The integers in some blobs, and for each the index of its blob."""
    values: NDArray[np.integer] = np.frombuffer(b"".join(blobs), kind)
    sizes = np.fromiter(map(len, blobs), np.int64, len(blobs)) // values.itemsize
    return values.astype(np.int64), np.repeat(np.arange(len(blobs)), sizes)


def distinct_pairs(high: Ids, low: Ids) -> tuple[Ids, Ids]:
    """Sorted by `high`. Both fit in 32 bits, and only `low` may be negative."""
    keys = np.sort(high << 32 | low & 0xFFFFFFFF)
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return keys >> 32, keys.astype(np.int32).astype(np.int64)


def pack_distinct(owners: Ids, values: Ids, count: int) -> list[bytes]:
    """A blob for each of `count` owners, with its distinct values."""
    owners, values = distinct_pairs(owners, values)
    packed = values.astype(PACKED).tobytes()
    bounds = np.searchsorted(owners, np.arange(count + 1)) * PACKED.itemsize
    return [packed[a:b] for a, b in pairwise(bounds.tolist())]
