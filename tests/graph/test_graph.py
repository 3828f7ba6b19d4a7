"""Graph answers against NetworkX, on random sites."""

import random
import shutil
import subprocess
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse

import crawldb
from crawldb.graph import graph as graph_module
from crawldb.output import exports
from tests.server import page
from tests.support import MILLBROOK, as_routes, cli, path_of, random_links, write_folder


@pytest.fixture(params=range(8))
def pair(request, serve, crawl):
    """A crawl of a random site, and the same graph built from the site's description."""
    links = random_links(request.param, 60, redirects=0.15)

    def lands(path, hops=0):
        to = links.get(path)
        return lands(to, hops + 1) if isinstance(to, str) and hops < 20 else path

    graph = nx.DiGraph()
    graph.add_nodes_from(path for path, to in links.items() if isinstance(to, list))
    clicks = [(path, lands(target)) for path in graph for target in links[path]]
    graph.add_edges_from((a, b) for a, b in clicks if a != b and b in graph)
    graph = graph.subgraph(nx.descendants(graph, "/") | {"/"}).copy()
    return crawl(serve(as_routes(links)).url), graph


def assert_scores(rows, expected, key="pagerank"):
    found = {path_of(row["url"]): row[key] for row in rows}
    assert found.keys() == expected.keys()
    assert sum(abs(found[node] - expected[node]) for node in expected) < 1e-7


def reference(graph, **options):
    return nx.pagerank(graph, tol=1e-13, max_iter=5000, **options)


def test_edges_and_ranks(pair, monkeypatch):
    found, graph = pair
    monkeypatch.setattr(graph_module, "_BLOCK_EDGES", 16)
    monkeypatch.setattr(graph_module, "_FEW_EDGES", 0)  # the stored ranks were made without SciPy
    assert {tuple(map(path_of, e)) for e in found.sql("SELECT * FROM edges").tuples} == set(
        graph.edges
    )
    assert_scores(found.sql("SELECT * FROM ranks"), reference(graph))
    assert_scores(found.rank(jump=0.4), reference(graph, alpha=0.6))
    chosen = sorted(graph)[-2:]
    assert_scores(
        found.rank(jump_to=chosen), reference(graph, personalization=dict.fromkeys(chosen, 1))
    )


def test_hits(pair):
    found, graph = pair
    for by, expected in zip(("hub", "authority"), nx.hits(graph, 100_000, 1e-14), strict=True):
        assert_scores(found.rank(by=by, tolerance=1e-13, max_iterations=20_000), expected, by)


def test_paths_and_traps(pair):
    found, graph = pair
    rng = random.Random(0)
    for _ in range(8):
        source, target = rng.choices(sorted(graph), k=2)
        steps = [path_of(step["url"]) for step in found.path(source, target)]
        assert bool(steps) == nx.has_path(graph, source, target)
        if steps:
            assert nx.is_path(graph, steps) and (steps[0], steps[-1]) == (source, target)
            assert len(steps) == len(nx.shortest_path(graph, source, target))
        way = [path_of(step["url"]) for step in found.show(target)["path"]]
        assert way == min(nx.all_shortest_paths(graph, "/", target), key=lambda one: one[::-1])
        assert way == [path_of(step["url"]) for step in found.path("/", target)]
    traps = [
        group for group in nx.attracting_components(graph) if len(group) > 1 and "/" not in group
    ]
    assert {path_of(row["url"]) for row in found.audit("rank-trap")} == set().union(*traps)


def test_what_ifs(pair):
    found, graph = pair
    assert list(found.distances(where="1 = 1")) == list(found.distances())
    rng = random.Random(1)
    gone, *added = rng.sample(sorted(set(graph) - {"/"}), 3)
    dropped = rng.choice(sorted(edge for edge in graph.edges if gone not in edge))
    graph.remove_edge(*dropped)
    graph.remove_node(gone)
    graph.add_edge(*added)
    rows = list(found.rank(add_link=[added], drop_link=[dropped], drop_page=[gone]))
    assert_scores(rows, reference(graph))
    distances = {
        path_of(row["url"]): row["distance"] for row in rows if row["distance"] is not None
    }
    assert distances == nx.single_source_shortest_path_length(graph, "/")


def test_matrices(pair):
    found, graph = pair
    urls, adjacency = found.matrix()
    order = list(map(path_of, urls))
    assert (adjacency.toarray() == nx.to_numpy_array(graph, order)).all()
    transition = found.matrix(transition=True).matrix
    assert transition.toarray() == pytest.approx(nx.google_matrix(graph, 1, nodelist=order))
    expected = [reference(graph)[node] for node in order]
    for array in (adjacency, adjacency.toarray().tolist(), transition):
        assert crawldb.pagerank(array).values == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("array", [[[1, 2, 3]], [[-1]], [[np.nan]], [["a"]], [1, 2]])
def test_pagerank_refuses_what_is_no_graph(array):
    with pytest.raises(crawldb.UsageError):
        crawldb.pagerank(array)


def test_matrix_files(crawl):
    urls, expected = crawl(MILLBROOK, db="crawl.db").matrix()
    for name, read in (
        ("m.npy", np.load),
        ("m.npz", scipy.sparse.load_npz),
        ("m.mtx", scipy.io.mmread),
    ):
        cli("matrix", "-o", name)
        assert (scipy.sparse.csr_array(read(name)) != expected).nnz == 0
    with open("m.urls.txt") as listed:
        assert listed.read().split() == urls


@pytest.fixture
def hostile(tmp_path, crawl):
    title = '=1+1 &lt;b> "q" \\ &amp; \x1b[2J'
    files = {"index.html": page("a&b.html", title=title), "a&b.html": page("index.html", "c.html")}
    files["c.html"] = '<meta name="robots" content="noindex">'
    return crawl(write_folder(tmp_path / "site", files), base_url="https://town.example/")


@pytest.mark.parametrize(
    ("name", "read"), [("g.graphml", nx.read_graphml), ("g.gexf", nx.read_gexf)]
)
def test_networkx_reads_the_exports(hostile, name, read):
    hostile.export(name)
    graph = read(name)
    assert set(graph.edges) == set(map(tuple, hostile.sql("SELECT * FROM edges").tuples))
    home = graph.nodes["https://town.example/index.html"]
    assert (home["title"], home["distance"]) == ('=1+1 <b> "q" \\ & \\x1b[2J', 0)
    assert home["pagerank"] == pytest.approx(
        nx.pagerank(graph, tol=1e-12, max_iter=999)[home["url"]]
    )


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_reads_the_dot_export(hostile):
    hostile.export("g.dot")
    lines = subprocess.check_output(["dot", "-Tplain", "g.dot"], text=True).splitlines()
    assert [line.split()[0] for line in lines[1:-1]] == ["node"] * 3 + ["edge"] * 3


def test_the_csv_export_has_a_row_for_each_edge(hostile, tmp_path):
    hostile.export("g.csv")
    heading, *rows = (tmp_path / "g.csv").read_text().splitlines()
    assert heading.startswith("source,target,source_pagerank") and len(rows) == 3
    assert ",\"'=1+1" in rows[0]


def test_a_sitemap_leaves_out_noindex_and_splits_when_large(hostile, monkeypatch):
    def locations(file):
        return [path_of(loc.text) for loc in ElementTree.parse(file).iterfind(".//{*}loc")]

    hostile.export("sitemap.xml")
    assert locations("sitemap.xml") == ["/index.html", "/a&b.html"]
    monkeypatch.setattr(exports, "_SITEMAP_URLS", 1)
    hostile.export("sitemap.xml")
    assert locations("sitemap.xml") == ["/sitemap-1.xml", "/sitemap-2.xml"]
    assert locations("sitemap-2.xml") == ["/a&b.html"]
