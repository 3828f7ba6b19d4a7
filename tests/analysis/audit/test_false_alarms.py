"""The audit reports what is wrong with a site, and not what the crawl's own settings did."""

import pytest

from tests.server import page, redirect, typed
from tests.support import cli_rows, path_of


def audited(database, check, **options):
    return [path_of(row["url"]) for row in database.audit(check, **options)]


def with_sitemap(site, *paths):
    site.routes["/sitemap.xml"] = typed("\n".join(site.origin + p for p in paths), "text/plain")
    return site


def test_dead_seeds_and_sitemap_urls_are_listed(serve, crawl, db, tmp_path):
    site = with_sitemap(serve({"/": page(), "/old": redirect("/lost")}), "/", "/gone", "/old")
    (tmp_path / "seeds.txt").write_text(site.url + "seed")
    found = crawl(site.url, db=db, seeds="seeds.txt")
    assert audited(found, "listed-but-broken") == ["/gone", "/old", "/seed"]


def test_a_shortlink_is_no_link_to_a_redirect(serve, crawl):
    short = '<link rel="shortlink" href="/?p=1">'
    routes = {"/": page("/a"), "/a": page("/", extra=short), "/?p=1": redirect("/a")}
    assert not audited(crawl(serve(routes).url), "links-to-redirect")


def test_a_blocked_url_behind_an_orphan_is_no_orphan(serve, crawl, db):
    rules = typed("User-agent: *\nDisallow: /wp-admin/", "text/plain")
    site = serve({"/": page(), "/lone": page("/wp-admin/"), "/robots.txt": rules})
    found = crawl(with_sitemap(site, "/lone").url, db=db)
    assert (audited(found, "orphan"), found.status()["orphans"]) == (["/lone"], 1)


def test_a_site_that_never_links_to_its_start_is_no_rank_trap(serve, crawl):
    routes = {"/": page("/a"), "/a": page("/b", "/c"), "/b": page("/a"), "/c": page("/a", "/b")}
    assert not audited(crawl(serve(routes).url), "rank-trap")


@pytest.mark.parametrize("limit", [{"max_depth": 1}, {"max_pages": 3}, {"exclude": "/far"}])
def test_a_limit_makes_no_dead_end_and_no_orphan(serve, crawl, limit):
    routes = {"/": page("/a", "/end"), "/a": page("/far"), "/far": page("/z"), "/z": page("/")}
    found = crawl(with_sitemap(serve(routes | {"/end": page()}), "/z").url, **limit)
    assert (audited(found, "dead-end"), audited(found, "orphan")) == (["/end"], [])


def test_exclude_leaves_pages_out(serve, crawl, db):
    crawl(serve({"/": page("/tag/a", "/b"), "/tag/a": page(), "/b": page(title="B")}).url, db=db)
    rows = cli_rows("audit", "--db", db, "--only", "dead-end", "--exclude", "/tag/")
    assert [path_of(row["url"]) for row in rows] == ["/b"]
