"""PageRank and distances against public test data."""

import numpy as np
import pytest

from crawldb import pagerank
from crawldb.graph.graph import Graph
from crawldb.graph.paths import distances
from tests.support import vectors


def graphalytics(name, answer):
    def table(file):
        lines = (vectors("graphalytics") / file).read_text().splitlines()
        return {int(line.split()[0]): line.split()[1:] for line in lines if line.strip()}

    neighbours, expected = table(name), table(answer)
    nodes = sorted(expected)
    pairs = [(nodes.index(a), nodes.index(int(b))) for a, bs in neighbours.items() for b in bs]
    graph = Graph.from_pairs(len(nodes), [tuple(np.array(pairs).T)])
    return graph, [float(expected[node][0]) for node in nodes]


@pytest.mark.parametrize("kind", ["dir", "undir"])
def test_graphalytics_pagerank(kind):
    graph, expected = graphalytics(f"pr/{kind}-input", f"pr/{kind}-output")
    assert pagerank(graph).values == pytest.approx(expected, rel=1e-4)
    example = f"example/example-{kind}ected"
    graph, expected = graphalytics(f"{example}-input", f"{example}-PR")
    assert pagerank(graph, max_iterations=2).values == pytest.approx(expected)


@pytest.mark.parametrize("kind", ["dir", "undir"])
def test_graphalytics_distances(kind):
    example = f"example/example-{kind}ected"
    for files in (
        (f"bfs/{kind}-input", f"bfs/{kind}-output"),
        (f"{example}-input", f"{example}-BFS"),
    ):
        graph, expected = graphalytics(*files)
        assert np.minimum(distances(graph, [0]), 2.0**63).tolist() == expected
