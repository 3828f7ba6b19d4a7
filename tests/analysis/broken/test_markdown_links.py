"""The links of a Markdown source, with their lines."""

import pytest

from crawldb.analysis.broken.sources.markdown import links_in


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("See [`Client`](#c) and `x`.", [(1, "#c", "Client")]),
        ("[`a` or `b`](x.md), `[no](no.md)` and ``[`no`](no.md)``", [(1, "x.md", "a or b")]),
        ("`one\ntwo` [*a*\nb](<x y.md> 'title')", [(3, "x%20y.md", "a b")]),
        ("[![Logo](a.png)](b.md)", [(1, "a.png", "Logo"), (1, "b.md", "Logo")]),
        ("\\[no](no.md) [a\\]](x\\).md)", [(1, "x).md", "a]")]),
        ("!!! note\n\n    [a](x.md)\n\n    ```\n    [no](no.md)\n    ```", [(3, "x.md", "a")]),
        ("> ~~~\n> [no](no.md)\n\n<!-- [no](no.md)\n\n<a href='no'> -->", []),
        (
            "<div markdown>\n[a](x.md)\n<img\n src='a.png'></div>",
            [(2, "x.md", "a"), (4, "a.png", None)],
        ),
        ("| a | b |\n|-|-|\n| ` | [a](x.md) |\n| ` | c |", [(3, "x.md", "a")]),
        ("A[^1]\n\n[^1]: [a](x.md)", [(3, "x.md", "a")]),
        ("| a | b |\n|-|-|\n| `x|y` | [a](x.md) |", [(3, "x.md", "a")]),
        ("[a][r] [b][]\n\n[r]: x.md\n[^1]: A", [(3, "x.md", None)]),
        (
            "<http://a.test> or http://b.test.",
            [(1, "http://a.test", "http://a.test"), (1, "http://b.test", None)],
        ),
        ("[http://a.test](http://a.test)", [(1, "http://a.test", "http://a.test")]),
        ('[a]({{< ref "x.md" >}}) [b]({{ base }}/y)', [(1, "x.md", "a"), (1, "/y", "b")]),
        ('<Link to={"/x"}>a</Link>\r\n\r\n[a](y)', [(1, "/x", None), (3, "y", "a")]),
    ],
)
def test_links(source, found):
    assert links_in(source) == found
