"""The views, SQL, and the answers about one crawl."""

import sqlite3
from contextlib import closing

import pytest

import crawldb
from crawldb import UsageError
from tests.server import page, redirect, typed
from tests.support import MILLBROOK, broken_targets, by_path, path_of, write_folder


def test_schema_describes_every_column_of_every_view(town):
    described = {}
    for row in town.schema():
        described.setdefault(row["view"], []).append(row["column"])
    for view, columns in described.items():
        assert list(town.sql(f"SELECT * FROM {view}").columns) == columns
        if view != "crawls":
            assert list(town.sql(f"SELECT * FROM all_{view}").columns) == ["crawl_id", *columns]


@pytest.mark.parametrize(
    "lookup",
    [
        "urls.url",
        "pages.url",
        "ranks.url",
        "redirects.url",
        "links.source",
        "links.target",
        "edges.source",
        "edges.target",
        "broken_links.source",
        "broken_links.target",
    ],
)
def test_a_filter_on_a_url_uses_an_index_in_plain_sqlite(crawl, tmp_path, lookup):
    crawl(MILLBROOK, db=tmp_path / "town.db")
    view, column = lookup.split(".")
    with closing(sqlite3.connect(tmp_path / "town.db")) as connection:
        plan = connection.execute(f"EXPLAIN QUERY PLAN SELECT * FROM {view} WHERE {column} = 'x'")
        steps = [row[3] for row in plan if row[3].startswith(("SCAN", "SEARCH"))]
    steps = [step for step in steps if step.split()[1] not in ("_crawl", "j", view)]
    assert "_url_by_text (url=?)" in steps[0]
    assert not [step for step in steps if step.startswith("SCAN") or step.endswith("(crawl_id=?)")]


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM _visit",
        "DROP VIEW pages",
        "UPDATE pages SET title = 'x'",
        "CREATE TABLE t (a int)",
        "CREATE TEMP TABLE t (a int)",
        "SELECT 1; DELETE FROM _visit",
        "COMMIT; DELETE FROM _visit",
        "WITH gone AS (DELETE FROM _visit RETURNING 1) SELECT * FROM gone",
        "SELECT * INTO t FROM pages",
        "VACUUM INTO 'copy.db'",
        "ATTACH 'other.db' AS other",
        "PRAGMA user_version = 5",
        "COPY (SELECT 1) TO '/dev/null'",
        "SELEC 1",
        "SELECT nothing FROM pages",
        "SELECT :unbound",
        "",
    ],
)
def test_sql_that_writes_or_is_faulty_is_refused(town, statement, tmp_path):
    with pytest.raises(UsageError):
        list(town.sql(statement))
    assert len(list(town.pages())) == 26
    assert {file.name for file in tmp_path.iterdir()} <= {"both.db"}


def test_sql_takes_parameters_colons_and_percent_signs(town):
    query = (
        "SELECT title, ':to' AS a, 1 AS a FROM pages WHERE url LIKE '%/' || :to AND distance > :d;"
    )
    rows = town.sql(query, {"to": "ghost.html", "d": 1})
    assert list(rows) == [{"title": "The ghost", "a": ":to", "a:2": 1}]


def test_long_urls_nul_and_order_are_the_same_in_either_database(serve, crawl, db):
    long = "/" + "".join(f"{number * 7919:x}" for number in range(1500))[:8192]
    site = serve({"/": page(long, "/b", "/B", "/_a", "/a", title="a\0b"), "*": ""})
    found = crawl(site.url, db=db)
    assert [path_of(row["url"]) for row in found.pages()] == ["/", long, "/B", "/_a", "/a", "/b"]
    assert found.show("/")["title"] == "a\ufffdb"
    assert found.show(site.origin + long)["inlinks"] == 1


def test_a_page_is_named_by_any_unambiguous_ending(serve, crawl, db):
    paths = ["/map.html", "/sitemap.html", "/a/x.html", "/b/x.html", "/café.html"]
    found = crawl(serve({"/": page(*paths), "*": ""}).url, db=db)
    for typed_as, path in {
        "map.html": "/map.html",
        "emap.html": "/sitemap.html",
        "a/x.html#top": "/a/x.html",
        "café.html": "/caf%C3%A9.html",
        "/": "/",
    }.items():
        assert path_of(found.show(typed_as)["url"]) == path
    with pytest.raises(UsageError, match=r"(?s)could be any.*/a/x\.html.*/b/x\.html"):
        found.show("x.html")
    with pytest.raises(UsageError, match=r"most like it:\n  \S+/sitemap\.html"):
        found.show("sietmap.html")


def test_show_accounts_for_all_of_a_rank(town):
    legend = town.show("legend.html")
    shares = {path_of(giver["url"]): giver["share"] for giver in legend["rank_from"]}
    ranks = by_path(town, "pagerank", "ranks")
    assert shares["/ghost.html"] == pytest.approx(
        0.85 * ranks["/ghost.html"] / ranks["/legend.html"]
    )
    jumps = (0.15 + 0.85 * ranks["/apple_pie.html"]) / 24
    assert legend["share_from_jumps"] == pytest.approx(jumps / ranks["/legend.html"])
    assert [step["click"] for step in legend["path"]] == [
        "our history",
        "the mill",
        "the legend",
        None,
    ]


def test_a_path_may_start_at_an_orphan_and_end_at_a_404(town):
    steps = [path_of(step["url"]) for step in town.path("time_capsule.html", "old_newsletter.html")]
    assert steps == ["/time_capsule.html", "/index.html", "/events.html", "/old_newsletter.html"]
    assert not list(town.path("ghost.html", "index.html"))


def test_the_audit_finds_each_fault(serve, crawl, db):
    def linked(title, *hrefs, extra=""):
        return page("/", *hrefs, title=title, extra=extra)

    site = serve(
        {
            "/": linked(
                "Home", "/end", "/t1", "/r1", "/same1", "/same2", "/untitled", "/d2", "/hid"
            ),
            "/end": page(title="Twice", extra="write to ann@town.example, not logo@2x.png"),
            "/t1": page("/t2", title="Twice"),
            "/t2": page("/t1", title="T2", extra='<link rel="canonical" href="/r2">'),
            "/r1": redirect("/r2"),
            "/r2": redirect("/"),
            "/same1": linked("Same"),
            "/same2": linked("Same"),
            "/untitled": linked(" ", "mailto:bob%40town.example"),
            "/d2": linked("2", "/d3"),
            "/d3": linked("3", "/d4"),
            "/d4": linked("4"),
            "/hid": linked("Hidden", extra='<meta name="robots" content="noindex">'),
            "/lone": linked("Lone"),
        }
    )
    site.routes["/sitemap.xml"] = typed(f"{site.url}hid\n{site.url}lone", "text/plain")
    found = {}
    for row in crawl(site.url, db=db).audit(deep=2):
        found.setdefault(row["check"], []).append(path_of(row["url"]))
    assert all(
        len(found.pop(check)) == 10 for check in ("thin", "missing-description", "missing-h1")
    )
    assert found == {
        "orphan": ["/lone"],
        "dead-end": ["/end"],
        "rank-trap": ["/t1", "/t2"],
        "deep": ["/d4"],
        "redirect-chain": ["/r1"],
        "redirect-to-home": ["/r1", "/r2"],
        "links-to-redirect": ["/", "/t2"],
        "duplicate-content": ["/same1", "/same2"],
        "duplicate-title": ["/end", "/t1", "/same1", "/same2"],
        "missing-title": ["/untitled"],
        "canonical": ["/t2"],
        "noindex": ["/hid"],
        "noindex-in-sitemap": ["/hid"],
        "exposed-email": ["/end", "/untitled"],
    }


@pytest.fixture
def sections(tmp_path, crawl, db):
    """A footer on every page, and a menu on the pages of one small section."""
    footer = '<a href="/index.html">Home</a><a href="/terms.html">Terms</a>'
    files = {f"blog/{n}.html": page(f"{(n + 1) % 12}.html", extra=footer) for n in range(12)}
    files |= {
        f"docs/{n}.html": page("0.html", f"{(n + 1) % 5}.html#s", extra=footer) for n in range(5)
    }
    files["blog/0.html"] += page("../docs/0.html")
    files["index.html"] = page("blog/0.html", "docs/1.html", "gone.html", extra=footer)
    return crawl(write_folder(tmp_path / "site", files), db=db)


def test_templates_are_found_site_wide_and_by_section(sections):
    marked = sections.sql("SELECT text, COUNT(*) FROM links WHERE template GROUP BY text").tuples
    assert dict(marked) == {"Home": 18, "Terms": 18, "to 0.html": 5}
    by_option = list(sections.rank(without=["template"]))
    assert by_option == list(sections.rank(where="NOT template"))
    assert by_option == list(sections.rank(where="1 = 1 -- all", without="template"))
    assert by_option[0]["url"] != next(sections.rank())["url"]


def test_the_fix_list_is_worst_first_and_can_be_filtered(sections):
    links = list(sections.broken())
    assert [path_of(link["target"]) for link in links[17:19]] == ["/terms.html", "/gone.html"]
    assert links[0]["template"] and links[0]["weight"] == pytest.approx(1)
    assert len(list(sections.broken(status=[404]))) == 19
    assert not list(sections.broken(kind=["img"])) and not list(sections.broken(internal=False))


def test_suggestions_are_made_only_for_a_clear_near_match(tmp_path, crawl, db):
    expected = {
        "contcat.html": "/contact.html",
        "About_Us.htm": "/about-us.html",
        "old/pricing.html": "/shop/pricing.html",
        "contact.html#Opening_Hours": "/contact.html#opening-hours",
        "contact.html#adress": "/contact.html#address",
        "contact.html#parking": None,
        "chapter13.html": None,
        "contact.png": None,
        "c/twice.html": None,
    }
    files = dict.fromkeys(
        ["about-us.html", "shop/pricing.html", "chapter12.html", "a/twice.html", "b/twice.html"], ""
    )
    files |= {
        "index.html": page(*expected),
        "contact.html": '<p id="opening-hours"><p id="address">',
    }
    found = crawl(write_folder(tmp_path / "site", files), db=db)
    assert {b["text"][3:]: path_of(b["suggestion"]) for b in found.broken()} == expected


def test_without_a_region_or_nofollow(tmp_path, crawl, db):
    files = {
        "index.html": '<nav><a href="a.html"></a></nav>'
        '<a rel="ugc nofollow" href="b.html"></a><a href="c.html"></a>',
        "c.html": '<meta name="robots" content="nofollow"><a href="index.html"></a>',
    }
    found = crawl(write_folder(tmp_path / "site", files | {"a.html": "", "b.html": ""}), db=db)
    for where in (None, "line > 0"):
        assert found.matrix(without=["nav"], where=where).matrix.sum() == 3
        assert found.matrix(without=["nofollow"], where=where).matrix.sum() == 2
    assert [row["pages"] for row in found.distances(without=["nav"])] == [1, 2]
    assert not broken_targets(found)


def test_a_what_if_can_bring_in_an_orphan_and_stores_nothing(town):
    before = by_path(town, "pagerank", "ranks")
    ranks = {
        path_of(r["url"]): r for r in town.rank(add_link=[("mayor.html", "time_capsule.html")])
    }
    capsule = ranks["/time_capsule.html"]
    assert (capsule["distance"], capsule["change"]) == (3, capsule["pagerank"])
    assert ranks["/map.html"]["change"] == pytest.approx(
        ranks["/map.html"]["pagerank"] - before["/map.html"]
    )
    list(town.rank(jump=0.5))
    assert by_path(town, "pagerank", "ranks") == before


def test_reading_never_creates_a_database(db, tmp_path):
    with pytest.raises(crawldb.CrawldbError, match="There is no crawl"):
        crawldb.open(db)
    assert not list(tmp_path.iterdir())
