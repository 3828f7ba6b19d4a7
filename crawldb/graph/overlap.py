"""How much of what sets each text apart is in each of some others, in near-linear time.

A text is the hashes of its runs of three words. A run weighs less the more texts have it, so pages
that are made from one form, as for products or releases, are compared by what is their own.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crawldb.graph.graph import Floats, Ints
from crawldb.graph.similarity import runs_of_three

Runs = NDArray[np.uint64]

_MOST_HOLDERS = 4  # a run that more texts have weighs nothing, which bounds the pairs
_RUNS_IN_ALL, _FEWEST_RUNS, _MOST_RUNS = 10_000_000, 32, 2048


class Overlaps(NamedTuple):
    """An entry for each pair of an old and a new text that have any rare run in common."""

    old: Ints
    new: Ints
    weight: Floats  # of those runs
    of_old: Floats  # as a share of the old text's weight
    of_new: Floats


def sample_size(texts: int) -> int:
    """How many runs of each text to keep, so that all fit in memory."""
    return min(max(_RUNS_IN_ALL // max(texts, 1), _FEWEST_RUNS), _MOST_RUNS)


def sample(words: Sequence[bytes], size: int) -> Runs:
    """The lowest hashes, so that two samples hold the same runs where the texts do."""
    return np.unique(runs_of_three([b"", b"", *words, b"", b""]))[: size if words else 0].copy()


def overlaps(old: Sequence[Runs], new: Sequence[Runs], size: int) -> Overlaps:
    from scipy.sparse import csr_array

    distinct, run_ids = np.unique(np.concatenate([*old, *new]), return_inverse=True)
    starts = [np.cumsum([0, *map(len, side)]) for side in (old, new)]
    ids = np.split(run_ids, [starts[0][-1]])
    holders = np.maximum(*(np.bincount(side, minlength=len(distinct)) for side in ids))
    roots = np.where(holders <= _MOST_HOLDERS, 1 / holders, 0)  # a run weighs the square of this
    rows: list[Any] = [
        csr_array((roots[side], side, cuts), shape=(len(cuts) - 1, len(distinct)))
        for side, cuts in zip(ids, starts, strict=True)
    ]
    for side in rows:
        side.eliminate_zeros()
    common = (rows[0] @ rows[1].T).tocoo()
    pairs = common.row, common.col
    # Two samples can agree only up to the lower of their last hashes.
    reaches = [_reaches(side, size)[at] for side, at in zip((old, new), pairs, strict=True)]
    shares = (
        common.data / (side.power(2).sum(axis=1)[at] * np.minimum(*reaches) / reach)
        for side, at, reach in zip(rows, pairs, reaches, strict=True)
    )
    return Overlaps(*pairs, common.data, *(np.minimum(share, 1) for share in shares))


def _reaches(samples: Sequence[Runs], size: int) -> Floats:
    return np.array([runs[-1] / 2.0**64 if len(runs) == size else 1.0 for runs in samples])
