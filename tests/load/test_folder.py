"""Crawling a built site from its files."""

import os
from unittest import mock

import pytest

import crawldb
from tests.server import page
from tests.support import broken_targets, by_path, everything, write_folder


def test_a_file_is_one_page_however_it_is_spelled(tmp_path, crawl):
    hrefs = ["./", "docs/", "docs/index.html", "docs", "c%2B%2B.html?v=1", "c++.html", "é f.html"]
    files = {
        "index.html": page(*hrefs),
        "docs/index.html": page("/"),
        "c++.html": "",
        "é f.html": "",
    }
    found = crawl(write_folder(tmp_path / "site", files | {"lone.html": "", ".git/x.html": ""}))
    assert by_path(found, "distance") == {
        "/index.html": 0,
        "/docs": 1,
        "/docs/index.html": 1,
        "/c++.html": 1,
        "/%C3%A9%20f.html": 1,
        "/lone.html": None,
    }
    assert found.show("docs/")["inlinks"] == 1
    assert everything(crawl((tmp_path / "site").rename(tmp_path / "moved"))) == everything(found)


def test_nothing_outside_the_folder_is_read(tmp_path, crawl):
    hrefs = [
        "../secret.html",
        "..%2Fsecret.html",
        "%2e%2e/secret.html",
        "link.html",
        "pipe.html",
        "%00",
    ]
    write_folder(
        tmp_path, {"secret.html": page("/leak", title="Secret"), "site/index.html": page(*hrefs)}
    )
    (tmp_path / "site/link.html").symlink_to(tmp_path / "secret.html")
    (tmp_path / "site/up").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "site/pipe.html")
    outcomes = by_path(crawl(tmp_path / "site"))
    assert outcomes.pop("/index.html") == "ok"
    assert outcomes.pop("/link.html") == "unverified"
    assert set(outcomes.values()) == {"broken"}


def test_base_url_resolves_absolute_links_in_the_folder(tmp_path, serve, crawl):
    live = serve({"/elsewhere": ""})
    hrefs = [f"{live.url}docs/a.html", "/docs/gone.html", "/docs", "/elsewhere"]
    folder = write_folder(tmp_path / "site", {"index.html": page(*hrefs), "a.html": ""})
    found = crawl(folder, base_url=live.url + "docs", external=True)
    assert broken_targets(found) == {("/docs/gone.html", "not found")}
    assert found.status()["downloaded"] == 2
    assert live.paths() == ["/elsewhere"]


def test_a_folder_needs_an_index(tmp_path):
    with pytest.raises(crawldb.CrawldbError, match=r"has no index\.html"):
        crawldb.crawl(write_folder(tmp_path / "site", {"a.html": ""}), workers=0)
    assert os.listdir(tmp_path) == ["site"]


def test_a_link_in_the_wrong_case_is_broken_on_any_disk(tmp_path, crawl):
    files = {"index.html": page("Docs/A.html", "docs/a.html", "Docs/a.html"), "Docs/A.html": ""}
    folder = write_folder(tmp_path / "site", files)
    real_stat = os.stat

    def stat_in_any_case(path, **options):
        head, found, rest = os.fspath(path).partition(f"{folder}/")
        spelled = {name.lower(): name for name in (*files, "Docs")}
        return real_stat(head + found + spelled.get(rest.lower(), rest), **options)

    with mock.patch("os.stat", stat_in_any_case):
        found = crawl(folder)
    assert broken_targets(found) == {("/docs/a.html", "not found"), ("/Docs/a.html", "not found")}
    assert by_path(found)["/Docs/A.html"] == "ok"


def test_a_backslash_is_never_handed_to_the_disk(tmp_path, crawl):
    """On Windows it would be a separator, so this file stands for one outside the folder."""
    files = {"index.html": page("..%5Csecret.html"), "..\\secret.html": page("/leak")}
    found = crawl(write_folder(tmp_path / "site", files))
    assert by_path(found) == {"/index.html": "ok", "/..%5Csecret.html": "broken"}
