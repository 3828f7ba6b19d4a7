"""Files whose bodies are not wanted are asked for by their first byte."""

import pytest

from tests.server import Reply, page, typed

SIZE = 300_000


def ranged(body, content_type, to_a_range=None):
    def answer(request):
        if request.headers["Range"] is None or "gzip" in request.headers["Accept-Encoding"]:
            return typed(body, content_type)
        assert request.headers["Range"] == "bytes=0-0"
        headers = {"Content-Type": content_type, "Content-Range": f"bytes 0-0/{len(body)}"}
        return to_a_range or Reply(body[:1], 206, headers)

    return answer


def answers(found):
    rows = found.sql("SELECT url, outcome, status, size FROM urls").tuples
    return {url.rpartition("/")[2]: tuple(rest) for url, *rest in rows}


def test_large_files_share_one_connection(serve, crawl):
    names = ["1.jpg", "2.JPG?v=1", "3", "4.js"]
    routes = {f"/{name}": ranged(bytes(SIZE), "image/jpeg") for name in names}
    routes["/a.pdf"] = ranged(bytes(SIZE), "application/pdf")
    images = "".join(f"<img src={name}>" for name in [*names, "gone.png"])
    site = serve(routes | {"/": page("a.pdf", extra=images)})
    found = answers(crawl(site.url, concurrency=1, workers=0))
    assert {found[name] for name in [*names, "a.pdf"]} == {("ok", 200, SIZE)}
    assert found["gone.png"][:2] == ("broken", 404)
    assert len(site.clients) == 1
    assert len(site.paths()) == len(set(site.paths()))


@pytest.mark.parametrize("refusal", [400, 416, 501])
def test_a_server_that_refuses_the_range_is_asked_without_it(serve, crawl, refusal):
    site = serve({"/": "<img src=a.png>", "/a.png": ranged(bytes(SIZE), "image/png", refusal)})
    assert answers(crawl(site.url))["a.png"] == ("ok", 200, SIZE)
    assert site.paths().count("/a.png") == 2


def test_a_style_sheet_with_no_ending_is_read_whole(serve, crawl):
    sheet = ranged("p { background: url(a.png) }", "text/css")
    site = serve({"/": "<link rel=stylesheet href=style>", "/style": sheet})
    assert answers(crawl(site.url))["a.png"][:2] == ("broken", 404)


def test_a_page_that_is_named_like_an_image_is_read_whole(serve, crawl):
    about_an_image = ranged(page("/b"), "text/html")
    site = serve({"/": page("/File:a.png"), "/File:a.png": about_an_image, "/b": page()})
    assert answers(crawl(site.url))["b"][:2] == ("ok", 200)


@pytest.mark.parametrize("content_type", ["text/html", "application/json", "image/png"])
def test_a_server_that_cuts_its_404_answer_to_the_range(serve, crawl, content_type):
    def missing(request):
        return ranged("Not here", content_type)(request) if request.headers["Range"] else 404

    routes = {"/": "<img src=a.png><img src=img/gone.png><script src=gone.js></script>"}
    found = answers(crawl(serve(routes | {"/a.png": ranged("PNG", "image/png"), "*": missing}).url))
    assert [found[name][1] for name in ("a.png", "gone.png", "gone.js")] == [200, 404, 404]
