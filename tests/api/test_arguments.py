"""An argument is obeyed or refused, and never misread."""

import inspect
import re
from pathlib import Path

import networkx
import numpy as np
import pytest

import crawldb
from crawldb.options import CRAWL_OPTIONS, GraphFilter
from tests.support import MILLBROOK


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return crawldb.crawl(MILLBROOK, db=tmp_path_factory.mktemp("town") / "crawl.db", workers=0)


def test_every_parameter_refuses_a_compiled_pattern(town):
    functions = [crawldb.crawl, crawldb.resume, crawldb.recrawl, crawldb.check, crawldb.open]
    functions += [crawldb.copy, crawldb.pagerank]
    functions += [m for name, m in inspect.getmembers(town, inspect.ismethod) if name[0] != "_"]
    more = {"options": [*CRAWL_OPTIONS], "graph_filter": [*GraphFilter.__annotations__]}
    tried = 0
    for function in functions:
        parameters = inspect.signature(function).parameters.values()
        named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        required = {p.name: 1 if p.name == "keep" else "x" for p in named if p.default is p.empty}
        starts = ["x" for p in parameters if p.kind is p.VAR_POSITIONAL]
        for name in [p.name for p in named] + [n for p in parameters for n in more.get(p.name, ())]:
            with pytest.raises(crawldb.UsageError, match=f"`{name}` takes|square array"):
                function(*starts, **required | {name: re.compile("mill")})
            tried += 1
    assert tried > 150


@pytest.mark.parametrize(
    "options",
    [
        {"exclude": [re.compile("mill")]},
        {"include": lambda url: True},
        {"exclude": {"mill": True}},
        {"exclude": b"mill"},
        {"external": "no"},
        {"max_pages": "5"},
        {"max_depth": 1.5},
        {"max_depth": True},
        {"auth": ("ann", "secret")},
        {"accept": [re.compile("mill")]},
        {"new_only": "false"},
    ],
)
def test_an_option_of_another_type_is_refused_before_any_work(options):
    with pytest.raises(crawldb.UsageError, match=f"`{next(iter(options))}` takes") as error:
        crawldb.check(MILLBROOK, db="crawl.db", **options)
    assert "secret" not in str(error.value) and not list(Path().iterdir())


def test_what_plainly_means_the_type_is_obeyed(crawl, town):
    found = crawl(MILLBROOK, exclude=(p for p in ["ghost"]), max_depth=np.int64(9), delay=0)
    assert found.status()["excluded"] == 1
    assert len(list(town.broken(status=404, kind={"a"}))) == 1 and not list(town.broken(500))
    link = ("ghost.html", "index.html")
    assert list(town.rank(add_link=link)) == list(town.rank(add_link=[list(link)]))
    assert len(list(town.rank(top=np.int32(2), without=None))) == 2


def test_an_unknown_keyword_or_value_is_refused(town):
    for call in (
        lambda: town.distances(exclude=[]),
        lambda: town.export("pages.jsonl", withuot=None),
        lambda: town.pages(top=3),
        lambda: town.sql("SELECT :a", {"a": re.compile("")}),
    ):
        with pytest.raises(crawldb.UsageError):
            call()


def test_weights_in_jump_to(town):
    urls, matrix = town.matrix()
    weights = {1: 3, 5: 0.5}
    graph = networkx.from_scipy_sparse_array(matrix, create_using=networkx.DiGraph)
    expected = networkx.pagerank(graph, personalization=weights, tol=1e-12, max_iter=1000)
    near = {"abs": 1e-8}
    found = crawldb.pagerank(matrix, jump_to=weights).values
    assert found == pytest.approx([*expected.values()], **near)
    ranks = town.rank(jump_to={urls[node]: weight for node, weight in weights.items()})
    assert {urls.index(r["url"]): r["pagerank"] for r in ranks} == pytest.approx(expected, **near)
    for unclear in ([0.5, 0.5], [0, 0, 1], np.array([True, False]), {1: -1, 2: 2}, {1: 0}):
        with pytest.raises(crawldb.UsageError, match="`jump_to` takes"):
            crawldb.pagerank(matrix, jump_to=unclear)
