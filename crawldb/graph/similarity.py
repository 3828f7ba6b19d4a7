"""Texts that are nearly the same, found by MinHash in near-linear time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from crawldb.graph.graph import Floats, Ints

SIGNATURE_BYTES = 128

_POINTS = np.arange(SIGNATURE_BYTES, dtype=np.uint64) * np.uint64(2**64 // SIGNATURE_BYTES)
_ODD = np.uint64(0x9E3779B97F4A7C15)
_NEIGHBOURS = 2  # compared with each text, of those that share a band with it
_AT_ONCE = 50_000


def runs_of_three(words: Sequence[bytes]) -> NDArray[np.uint64]:
    each = np.fromiter(map(xxh3_64_intdigest, words), np.uint64, len(words))
    return (each[:-2] * _ODD + each[1:-1]) * _ODD + each[2:]


def signature(words: Sequence[bytes]) -> bytes:
    """Of the runs of three words, hashed onto a ring: the first one past each of some points.

    Two texts agree at a point as often as their sets of runs overlap, by Jaccard's measure.
    """
    runs = np.sort(runs_of_three(words))
    firsts = runs.take(np.searchsorted(runs, _POINTS), mode="wrap")
    return (firsts >> np.uint64(24)).astype(np.uint8).tobytes()


def closest(signatures: bytes) -> tuple[Ints, Floats]:
    """For each text, the likest other that was found, and the share of runs that they have alike.

    Texts are compared only if they agree on a band of four bytes, as very similar ones do.
    """
    rows = np.frombuffer(signatures, np.uint8).reshape(-1, SIGNATURE_BYTES)
    bands = rows.view(np.uint32)
    other, agreed = np.zeros(len(rows), np.int64), np.zeros(len(rows), np.int64)
    for band in range(bands.shape[1]):
        order = np.lexsort((bands[:, band - 1], bands[:, band]))
        values = bands[order, band]
        for apart in range(1, _NEIGHBOURS + 1):
            alike = np.flatnonzero(values[apart:] == values[:-apart])
            firsts, seconds = order[alike], order[alike + apart]
            found = _agreement(rows, firsts, seconds)
            for these, those in ((firsts, seconds), (seconds, firsts)):
                better = found > agreed[these]
                other[these[better]], agreed[these[better]] = those[better], found[better]
    return other, 2 * agreed / (agreed + SIGNATURE_BYTES)


def _agreement(rows: NDArray[np.uint8], firsts: Ints, seconds: Ints) -> Ints:
    parts = (slice(at, at + _AT_ONCE) for at in range(0, len(firsts) + 1, _AT_ONCE))
    return np.concatenate([(rows[firsts[part]] == rows[seconds[part]]).sum(1) for part in parts])
