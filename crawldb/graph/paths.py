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


def outward_edges(graph: Graph, distances: Floats) -> tuple[Ints, Ints]:
    """The sources and targets of the edges that lie on shortest paths from the starts."""
    steps = np.where(distances < np.inf, distances, -2).astype(np.int32)
    sources = graph.sources
    is_outward = steps[sources] + 1 == steps[graph.targets]
    return sources[is_outward], graph.targets[is_outward]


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
