"""Distances, shortest paths, and the groups of nodes that cannot be left."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csgraph

from crawldb.graph.graph import Floats, Graph, Ints


def distances(graph: Graph, starts: Sequence[int]) -> Floats:
    """The fewest edges from any start to each node; infinite where no path leads."""
    if not len(starts):
        return np.full(graph.size, np.inf)
    return np.asarray(csgraph.dijkstra(graph.matrix(), indices=starts, min_only=True), np.float64)


def shortest_path(graph: Graph, start: int, ends: Ints) -> list[int] | None:
    """The nodes from `start` to the nearest of `ends`, both included."""
    order, before = csgraph.breadth_first_order(graph.matrix(), start)
    reached = order[np.isin(order, ends)]
    if not len(reached):
        return None
    path = [int(reached[0])]
    while path[-1] != start:
        path.append(int(before[path[-1]]))
    return path[::-1]


def traps(graph: Graph, starts: Sequence[int]) -> list[Ints]:
    """Groups of two or more nodes, with no start among them, that no edge leaves.

    A group that holds most of the nodes is the site itself, behind a start that nothing links to.
    """
    count, group_of = csgraph.connected_components(graph.matrix(), connection="strong")
    sizes = np.bincount(group_of, minlength=count)
    is_trap = (sizes > 1) & (2 * sizes <= graph.size)
    from_group = np.repeat(group_of, graph.outlinks)
    is_trap[from_group[from_group != group_of[graph.targets]]] = False
    is_trap[group_of[list(starts)]] = False
    members = np.flatnonzero(is_trap[group_of])
    members = members[np.argsort(group_of[members], kind="stable")]
    return np.split(members, np.flatnonzero(np.diff(group_of[members])) + 1) if len(members) else []
