"""Only a POST that holds nothing but GraphQL queries may be sent."""

import json

import pytest

from crawldb.crawler.rendering.graphql import as_query
from crawldb.model import Subrequest


def posted(body, url="http://town.test/graphql", method="POST", kind="application/json"):
    text = body if isinstance(body, str) else json.dumps(body)
    return as_query(Subrequest(url, method, {"content-type": kind}, True, text.encode()))


@pytest.mark.parametrize(
    ("document", "is_sent"),
    [
        ("{ news { title } }", True),
        ('query News($a: In = {b: 1}) @live { news(q: "} mutation {") { mutation } }', True),
        ("# mutation\nquery { ...F } fragment F on Query { a }", True),
        ('query { a(text: """ \\""" } mutation { """) }', True),
        ("mutation { seen }", False),
        ("query A { a } mutation B { b }", False),
        ("{ a },mutation{b}", False),
        ("# query\rmutation { b }", False),
        ('{ a(q: "\\\\") } mutation { b(q: "") }', False),
        ("subscription { a }", False),
        ("query { a", False),
        ("kettle", False),
        ("query", False),
        ('{"match": 1}', False),
        ("", False),
    ],
)
def test_documents(document, is_sent):
    assert bool(posted({"query": document, "variables": {}})) == is_sent
    assert bool(posted(document, kind="application/graphql")) == is_sent


def test_requests():
    query, mutation = {"query": "{ a }"}, {"query": "mutation { a }"}
    assert posted([query, query])
    assert not any(map(posted, [[query, mutation], [], query | {"id": "stored"}, "[" * 10**5, 7]))
    assert not posted(query, method="PUT")
    assert not posted(query, url="http://town.test/graphql?query=mutation{a}")
    assert b"mutation" not in posted('{"query": "mutation { a }", "query": "{ a }"}')
