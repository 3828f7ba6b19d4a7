"""A document's links are packed by target, and come out as they went in."""

import json

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from crawldb.store.write import references
from tests.server import page, redirect
from tests.support import path_of

LINK = st.tuples(
    st.integers(1, 3),  # its document
    st.sampled_from([-2, -1, 1, 2, 3]),  # its target, negated unless it is a click
    st.sampled_from([1, 2, 7, 2**31 - 1]),  # its id
    st.sampled_from([0, 1, 2, 2**25]),  # its line
)


def unpacked(links):
    rows = zip(*references.columns(*np.array(links).T).values(), strict=True)
    for document, target, _, is_click, first, height, width, places in rows:
        for place in json.loads(places):
            assert 0 <= place < 2**63
            yield (
                document,
                target,
                first + place // width // height,
                place // width % height,
                is_click,
            )


@given(st.lists(LINK, min_size=1, max_size=40), st.sampled_from([1, 200]))
def test_every_link_keeps_its_target_and_line(links, copies):
    links = sorted(links * copies, key=lambda link: link[0])
    clicked = {link[:2] for link in links}
    expected = [(d, abs(t), id_, line, (d, abs(t)) in clicked) for d, t, id_, line in links]
    assert sorted(unpacked(links)) == sorted(expected)


def test_links_on_one_line_keep_their_order_and_make_one_edge(serve, crawl, db):
    hrefs = ["/old", "/b", "/older", "/a", "/b#end", "/old"]
    routes = {
        "/old": redirect("/a"),
        "/older": redirect("/a"),
        "/a": "",
        "/b": page("/older", "/old"),
    }
    found = crawl(serve({"/": page(*hrefs).replace("\n", "")} | routes).url, db=db)
    shown = [path_of(link["target"]) for link in found.show("/")["links_out"]]
    assert shown == [href.partition("#")[0] for href in hrefs]
    edges = sorted(tuple(map(path_of, edge)) for edge in found.sql("SELECT * FROM edges").tuples)
    assert edges == [("/", "/a"), ("/", "/b"), ("/b", "/a")]
