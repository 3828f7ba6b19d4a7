"""The PageRank that one more link would bring a node, for every source, from one ranking.

Let S hold the chance of each click, d be 1 - jump, and Z = (I - dS)⁻¹ count a visitor's steps from
one node to another before a jump. A new link from u to t changes one row of S. So, by the
Sherman-Morrison formula, if u has the rank r and k links, the rank of t rises by

    r (d Z[t,t] - Z[u,t]) / (k + Z[u,u] - d Z[t,u])

One column of Z gives every source's numerator, and a bound. Only the best need their own column.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crawldb.graph.graph import Floats, Graph, Ints
from crawldb.graph.ranking import pagerank
from crawldb.options import JUMP

_D = 1 - JUMP
_TOLERANCE = 1e-7
_ENTRIES_AT_ONCE = 4_000_000


class _Steps:
    """A graph's ranks, and columns of its Z."""

    def __init__(self, graph: Graph) -> None:
        self.links, self.ranks = graph.outlinks, pagerank(graph).values
        self._clicks: Any = graph.matrix()
        self._clicks.data /= np.repeat(self.links, self.links)

    def columns(self, nodes: Ints) -> Floats:
        """Each click averages the chances, so all that is still to come lies within their range."""
        chances = np.zeros((len(self.links), len(nodes)))
        chances[nodes, np.arange(len(nodes))] = 1
        total, weight = chances.copy(), _D
        while weight / JUMP * np.ptp(chances, axis=0).max() > _TOLERANCE:
            from_dead_end = chances.mean(axis=0)
            chances = self._clicks @ chances
            chances[self.links == 0] = from_dead_end
            total += weight * chances
            weight *= _D
        columns: Floats = total + weight / JUMP * chances
        return columns


class Gains:
    """Of one target, from sources that have no link to it yet."""

    def __init__(self, steps: _Steps, numbers: Ints, target: int, is_new: bool) -> None:
        """`numbers` gives each page's node in the graph of `steps`."""
        self._steps, self._numbers, self._target = steps, numbers, numbers[target]
        [column] = steps.columns(numbers[[target]]).T
        self._numerators = steps.ranks * (_D * column[self._target] - column)
        self._own_rank = float(steps.ranks[self._target]) if is_new else 0.0

    def at_most(self, sources: Ints) -> Floats:
        """Since Z[u,u] is 1 or more, and Z[t,u] is at most d times that."""
        return self._gains(self._numbers[sources], 1 - _D**2)

    def exactly(self, sources: Ints) -> Floats:
        found = [np.empty(0)]
        width = max(_ENTRIES_AT_ONCE // len(self._numerators), 1)
        for at in range(0, len(sources), width):
            nodes = self._numbers[sources[at : at + width]]
            columns = self._steps.columns(nodes)
            returns = columns[nodes, np.arange(len(nodes))] - _D * columns[self._target]
            found.append(self._gains(nodes, returns))
        return np.concatenate(found)

    def _gains(self, nodes: Ints, returns: Floats | float) -> Floats:
        rises: Floats = self._numerators[nodes] / (self._steps.links[nodes] + returns)
        return self._own_rank + rises


class SiteGains:
    """For a graph of all the pages, of which only those that clicks reach have a rank."""

    def __init__(self, pages: Graph, is_reached: NDArray[np.bool_]) -> None:
        self._pages, self._is_reached = pages, is_reached

    def of_links_to(self, target: int) -> Gains:
        """A link brings an orphan in with all that it leads to, and its whole rank is the gain."""
        if self._is_reached[target]:
            return Gains(self._as_stored, np.cumsum(self._is_reached) - 1, target, is_new=False)
        from crawldb.graph import paths

        is_node = self._is_reached | (paths.distances(self._pages, [target]) < np.inf)
        steps = _Steps(self._pages.among(is_node))
        return Gains(steps, np.cumsum(is_node) - 1, target, is_new=True)

    @cached_property
    def _as_stored(self) -> _Steps:
        is_whole = self._is_reached.all()
        return _Steps(self._pages if is_whole else self._pages.among(self._is_reached))
