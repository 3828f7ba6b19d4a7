"""`search`, on both databases."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import crawldb
from tests.server import page
from tests.support import cli, cli_rows, connected, path_of, prose, read_only_cli, write_folder

TEXTS = {
    "cafe": "The Lighthouse CAFÉ on Straße 9 is run by Łukasz, from dawn.",
    "decomposed": "A cafe\u0301 with no light, and a house.",
    "tokyo": "東京都の灯台は朝に開きます。",
    "kyoto": "京の都は東にあります。ガス",
    "hindi": "यह हिन्दी में है",
    "code": "Call os.path.join or sqlite3_open() in Java™, with -fPIC.",
    "plus": "Write C++.<p>Take vitamin D",
    "vitamin": "Take vitamin C, or write<p>c",
    "long": f"{prose(0, 20_000)} the old ferry {prose(1, 30)} ferry old",
    "other": f"{prose(2, 20_000)} the ferry is old",
}


@pytest.fixture
def site(tmp_path, crawl, db):
    files = {f"{name}.html": f"<meta charset=utf-8><p>{text}" for name, text in TEXTS.items()}
    return crawl(write_folder(tmp_path / "site", files | {"index.html": page(title="Ahoy")}), db=db)


def found(database, query, **options):
    return [path_of(hit["url"])[1:-5] for hit in database.search(query, **options)]


def test_what_each_kind_of_query_finds(site):
    for query, pages in {
        "cafe": "cafe decomposed",
        "lighthouse Café": "cafe",
        "light house": "decomposed",
        "strasse lukasz": "cafe",
        '"from dawn" café': "cafe",
        "“dawn from”": "",
        '"old ferry"': "long",
        "old ferry": "long other",
        "東京": "tokyo",
        "灯台 朝": "tokyo",
        "都": "kyoto tokyo",
        "ｶﾞｽ": "kyoto",
        "カス": "",
        "हिन्दी": "hindi",
        "os.path.join java sqlite3_open": "code",
        "join.path": "",
        "C++": "plus",
        '"write c"': "plus",
        "灯台，朝": "tokyo",
        "ahoy": "index",
        "dawn OR nothing": "",
        "": "",
        '"': "",
        " ".join(prose(0, 3000).split()): "long",
    }.items():
        assert sorted(found(site, query)) == pages.split(), query[:50]


def test_snippets_show_the_words_as_written(site):
    assert next(site.search("lighthouse cafe"))["snippet"] == TEXTS["cafe"]
    snippet = next(site.search('"old ferry"'))["snippet"]
    assert snippet[0] == snippet[-1] == "…" and "the old ferry" in snippet and len(snippet) < 200


def test_any_text_is_a_query(site):
    @settings(max_examples=40)
    @given(st.lists(st.sampled_from([*"\"'()*:^-+{}\\&|!<>\0\ud800 aé東", " AND ", " NEAR("])))
    def search(query):
        assert all(hit["snippet"] is not None for hit in site.search("".join(query)))

    search()


def test_the_order_is_by_relevance_and_pagerank_together(tmp_path, crawl, db):
    said = f"<p>A kettle. {prose(0)}"
    files = {f"{name}.html": said + f"<p>{name}" for name in ("alone", "cited")}
    files["titled.html"] = f"<title>Kettle</title><p>{prose(1)}"
    files |= {f"{n}.html": page("cited.html", extra=prose(n + 2)) for n in range(9)}
    site = crawl(write_folder(tmp_path / "s", files | {"index.html": page(*files)}), db=db)
    assert found(site, "kettle") == ["titled", "cited", "alone"]
    assert found(site, "kettle", top=1) == ["titled"]


@pytest.mark.parametrize("title", ["Tea kettle", "3.1. Tea Kettle | Manual", "Tea-kettle (2020)"])
def test_the_page_that_the_words_name_comes_first(tmp_path, crawl, db, title):
    files = {
        "named.html": f"<title>{title}</title><p>The tea kettle. {prose(0)}",
        "uses.html": "<title>Uses of the tea kettle</title><p>No tea kettle is used.",
        "lid.html": "<title>Tea kettle lid | Manual</title><p>The tea kettle has a lid.",
    }
    files |= {f"{n}.html": f"<p>{prose(n + 1)}" for n in range(9)}
    site = crawl(write_folder(tmp_path / "s", files | {"index.html": page(*files)}), db=db)
    assert found(site, "tea kettle")[0] == "named"


def test_each_crawl_is_searched_as_it_was_and_only_new_text_is_indexed(site, tmp_path, recrawl, db):
    first, second = [], []
    found(site, "dawn", progress=lambda *counts: first.append(counts))
    (tmp_path / "site/cafe.html").write_text("Closed at dusk")
    newer = recrawl()
    assert found(newer, "dusk", progress=lambda *counts: second.append(counts)) == ["cafe"]
    assert (first[-1], second[-1]) == ((11, 11), (1, 1))
    assert (found(newer, "dawn"), found(site, "dawn")) == ([], ["cafe"])
    newer.prune(1)
    assert (found(newer, "dawn"), found(newer, "dusk")) == ([], ["cafe"])


@pytest.mark.parametrize("way", ["plain", "with its schema", "in a view"])
def test_sql_on_the_index_sees_every_crawl(tmp_path, recrawl, db, way):
    for text in ("Coal", "Net zero", "Net zero soon", "Gas"):
        newest = recrawl(write_folder(tmp_path / "s", {"index.html": f"<p>{text}"}))
    schema, matches = "main", "_search MATCH 'zero'"
    if "://" in db:
        schema, matches = db.rpartition("%3D")[2], "words @@ to_tsquery('simple', 'zero')"
    index = f'{schema}."_search"' if way == "with its schema" else "/* it's */ _search"
    query = f"SELECT crawl_id FROM {index} JOIN all_texts ON text_id = _search.rowid"
    query += f" WHERE {matches}"
    if way == "in a view":
        with connected(db) as run:
            run(f"CREATE VIEW mine AS {query}")
        query = "SELECT * FROM mine"
    assert not list(newest.sql("SELECT * FROM all_texts WHERE url NOT LIKE '%_search%'"))
    assert sorted(crawl for (crawl,) in newest.sql(query).tuples) == [2, 3]


def test_reading_another_sites_ids_leaves_the_bodies_whole(serve, tmp_path, crawl, db):
    other = serve({"/b": "<p id=there>Elsewhere"})
    files = {"index.html": page(other.url + "b#there", extra="<p>Walrus")}
    site = crawl(write_folder(tmp_path / "s", files), db=db, external=True)
    assert found(site, "walrus") == ["index"] and not found(site, "elsewhere")
    assert len(list(site.extract("text=p"))) == 1 and not list(site.suggest())
    site.export("pages.warc"), site.export("pages.jsonl")
    assert not site.audit().notes and crawldb.recrawl(db=db, offline=True).check().passed
    with pytest.raises(crawldb.UsageError, match="has no stored body"):
        site.cat(other.url + "b")


def test_several_first_searches_at_once(site):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: found(site, "dawn"), range(3))) == [["cafe"]] * 3


def test_a_page_with_more_distinct_words_than_postgresql_holds(tmp_path, crawl, db):
    vast = "kettle kettle " + " ".join(f"word{n}" for n in range(200_000))
    site = crawl(write_folder(tmp_path / "s", {"index.html": vast}), db=db)
    assert found(site, "kettle word7") == ["index"]


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_killed_crawl_can_be_searched(site, db):
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.executescript(
            "UPDATE _crawl SET totals = NULL, finished_at = NULL; DELETE FROM _main_text"
        )
    killed = crawldb.open(db)
    assert [path_of(row["url"]) for row in killed.audit("thin")][:1] == ["/cafe.html"]
    assert found(killed, "dawn") == ["cafe"] and not killed.status()["finished"]


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_the_command(site, db):
    assert "builds an index, but" in read_only_cli(db, "search", "dawn", exits=3).stderr
    done = cli("search", "-fPIC", "--db", db)
    assert done.stdout.startswith("/code.html\n") and "Indexing 11 pages" in done.stderr
    assert "/cafe.html" in read_only_cli(db, "search", "dawn").stdout
    assert cli_rows("search", "zebra", "--db", db) == []
