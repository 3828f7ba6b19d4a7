"""A directed graph in compressed rows, at four bytes an edge."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]

_BLOCK_EDGES = 1 << 21
_FEW_EDGES = 300_000  # for which NumPy alone ends sooner than SciPy is imported


@dataclass(frozen=True)
class Graph:
    """Node i leads to `targets[starts[i]:starts[i + 1]]`: each once, and never to itself."""

    starts: Ints
    targets: Ints

    @classmethod
    def from_pairs(cls, size: int, batches: Iterable[tuple[Ints, Ints]]) -> Self:
        """From batches of (sources, targets). A later batch has only higher sources."""
        starts = np.zeros(size + 1, np.int64)
        targets = bytearray()
        for sources, ends in batches:
            pairs = np.sort((sources.astype(np.int64) << 32 | ends)[sources != ends])
            pairs = pairs[np.diff(pairs, prepend=-1) != 0]
            np.add.at(starts, (pairs >> 32) + 1, 1)
            targets += pairs.astype(np.int32).tobytes()
        return cls(np.cumsum(starts), np.frombuffer(targets, np.int32))

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    @property
    def outlinks(self) -> Ints:
        return np.diff(self.starts)

    @property
    def inlinks(self) -> Ints:
        counts = np.zeros(self.size, np.int64)
        for at in range(0, len(self.targets), _BLOCK_EDGES):
            counts += np.bincount(self.targets[at : at + _BLOCK_EDGES], minlength=self.size)
        return counts

    @property
    def sources(self) -> Ints:
        """The source of each edge, in the order of `targets`."""
        return np.repeat(np.arange(self.size, dtype=np.int32), self.outlinks)

    def leads_to(self, node: int) -> Ints:
        return self.targets[self.starts[node] : self.starts[node + 1]]

    def matrix(self, kind: type[np.number[Any]] = np.float64) -> csr_array[Any]:
        """The adjacency matrix: a row for each source."""
        from scipy.sparse import csr_array

        parts: Any = np.ones(len(self.targets), kind), self.targets, self.starts.astype(np.int32)
        return csr_array(parts, shape=(self.size, self.size))

    def reordered(self, order: Ints, place: Ints) -> Graph:
        """The same graph, whose node i is `order[i]` of this one. `place` is the inverse."""
        rows: Any = self.matrix(np.int8)[order]
        rows.indices = place[rows.indices]
        rows.has_sorted_indices = False
        rows.sort_indices()
        return Graph(rows.indptr.astype(np.int64), rows.indices)

    def among(self, is_kept: NDArray[np.bool_]) -> Graph:
        """The graph of some of its nodes, in the same order."""
        rows: Any = self.matrix(np.int8)[is_kept][:, is_kept]
        return Graph(rows.indptr.astype(np.int64), rows.indices)

    def sender(self) -> Callable[[Floats], Floats]:
        """A function that sends each node's value along all its edges, and sums what arrives.

        It works in blocks that share one array of ones; a whole matrix would triple the memory.
        """
        if len(self.targets) <= _FEW_EDGES:
            targets, outlinks = self.targets.astype(np.intp), self.outlinks
            return lambda values: np.bincount(
                targets, np.repeat(values, outlinks), self.size
            ).astype(np.float64)

        from scipy.sparse import csc_array

        cuts = np.searchsorted(
            self.starts, np.arange(_BLOCK_EDGES, len(self.targets), _BLOCK_EDGES)
        )
        ones = np.ones(min(len(self.targets), _BLOCK_EDGES + self.size))
        blocks = []
        for low, high in pairwise([0, *cuts.tolist(), self.size]):
            first, last = self.starts[low], self.starts[high]
            # Filled in afterwards, because the constructor would copy the targets.
            block: Any = csc_array((self.size, high - low))
            block.data, block.indices = ones[: last - first], self.targets[first:last]
            block.indptr = (self.starts[low : high + 1] - first).astype(np.int32)
            blocks.append((low, high, block))

        def send(values: Floats) -> Floats:
            arrived = np.zeros(self.size)
            for low, high, block in blocks:
                arrived += block @ values[low:high]
            return arrived

        return send
