"""Robots meta tags and X-Robots-Tag headers."""

from pathlib import Path

import pytest

from crawldb.extract import directives
from tests.server import page
from tests.support import by_path


@pytest.mark.parametrize(
    ("said", "hides"),
    [
        ("max-image-preview: none", False),
        ("index, follow, MAX-IMAGE-PREVIEW:NONE, max-snippet:-1", False),
        ("max-image-preview : none, noindex", True),
        ("unavailable_after: Wed, 03 Dec 2025 13:09:53 GMT, noindex", True),
        ("nofollow noindex", True),
        ("None", True),
    ],
)
def test_a_value_is_no_rule(said, hides):
    for rules in (directives.for_crawler("a", [said], None), directives.for_crawler("a", [], said)):
        assert rules.isdisjoint(["noindex", "none"]) != hides


def test_a_crawlers_name_holds_only_within_its_header(serve, crawl, recrawl, db):
    def answer(*values):
        fields = "".join(f"X-Robots-Tag: {value}\r\n" for value in values)
        return f"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n{fields}\r\n<p>{values}".encode()

    routes = {
        "/second": answer("otherbot: nofollow", "noindex"),
        "/ours": answer("otherbot: nofollow, crawldb: noindex"),
        "/theirs": answer("nosnippet", "otherbot: nofollow, noindex"),
    }
    hidden = {"/": False, "/second": True, "/ours": True, "/theirs": False}
    found = crawl(serve({"/": page(*routes)} | routes).url, db=db)
    assert by_path(found, "noindex", "pages") == hidden
    assert by_path(recrawl(offline=True), "noindex", "pages") == hidden
    found.export("pages.warc")
    assert b"otherbot: nofollow\r\nX-Robots-Tag: noindex\r\n" in Path("pages.warc").read_bytes()
