"""The product's own functions against public test data."""

import ast
import json
import re

import numpy as np
import pytest
import webencodings

from crawldb import pagerank
from crawldb.graph.graph import Graph
from crawldb.graph.paths import distances
from crawldb.web import urls
from crawldb.web.parsers import parse_page
from crawldb.web.robots import Rules
from tests.support import vectors


def test_web_platform_urls():
    entries = json.loads((vectors("wpt-url") / "urltestdata.json").read_text(encoding="utf-8"))
    cases = [
        case
        for case in entries
        if isinstance(case, dict)
        and (case.get("protocol") in ("http:", "https:") or case.get("failure"))
    ]
    assert len(cases) >= 445
    for case in cases:
        # A page's text never holds a lone surrogate: decoding has replaced it.
        href = re.sub("[\ud800-\udfff]", "\ufffd", case["input"])
        found = urls.resolve(case["base"], href) if case["base"] else urls.absolute(href)
        assert found == case.get("href"), case


def test_encodings():
    data = b"".join(
        path.read_bytes() for path in sorted(vectors("html5lib-encoding").glob("*.dat"))
    )
    cases = re.findall(rb"#data\n(.*?)\n#encoding\n(\S+)", data, re.DOTALL)
    assert len(cases) == 81
    for body, label in cases:
        found = parse_page(body, "text/html", None, "turbohtml").encoding
        assert webencodings.lookup(found).name == webencodings.lookup(label.decode()).name, body


def robots_cases():
    field = re.compile(r'^\s*(\w+):\s*((?:\s*"(?:[^"\\]|\\.)*")+|\w+)|^\s*(\})', re.MULTILINE)
    for path in sorted(vectors("robotstxt-spec-test").glob("*.textproto")):
        case = {}
        for name, value, closing in field.findall(path.read_bytes().decode("latin-1")):
            if value.startswith('"'):
                value = ast.literal_eval(f"({value})").encode("latin-1")
            case[name] = value
            if closing and "testurl" in case:
                if case.get("test_type") != "GOOGLE_SPECIFIC":
                    yield case
                case = {"robotstxt": case["robotstxt"]}


def test_robots():
    right = [
        Rules(case["robotstxt"], case["useragent"].decode()).allow(case["testurl"].decode())
        == (case["expected_outcome"] == "ALLOWED")
        for case in robots_cases()
    ]
    assert len(right) == 124
    assert sum(right) >= 119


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
