"""`copy` carries a user's own tables and views, or names them."""

import pytest

import crawldb
from tests.support import MILLBROOK, cli, connected

OWN = [
    """CREATE TABLE "Page owners" (url TEXT PRIMARY KEY, since DATE, mixed, share REAL, data BLOB,
        twice AS (share * 2))""",
    """INSERT INTO "Page owners"
        VALUES ('/a', 'soon', 1, 0.5, x'00ff'), ('/b', NULL, 'b', 1, NULL)""",
    'CREATE INDEX by_share ON "Page owners" (share)',
    'CREATE VIEW shared AS SELECT url FROM "Page owners" WHERE share < 1',
    "CREATE TABLE log (said)",
    """CREATE TRIGGER noted AFTER INSERT ON "Page owners" BEGIN INSERT INTO log VALUES (1); END""",
    "CREATE VIRTUAL TABLE notes USING fts5(text)",
]
ROWS = 'SELECT * FROM "Page owners" ORDER BY url'


@pytest.fixture
def source(crawl):
    database = crawl(MILLBROOK, db="crawl.db")
    list(database.search("ghost")), database.extract("h=h1", into="headings")
    with connected("crawl.db") as run:
        for statement in OWN:
            run(statement)
    return database


def test_from_sqlite_to_sqlite_all_is_as_it_was(source):
    said = cli("copy", "crawl.db", "other.db").stderr
    assert "were not copied: notes, notes_config" in said and "_search" not in said
    copy = crawldb.open("other.db")
    made = "SELECT sql FROM sqlite_master WHERE sql LIKE '%Page owners%' ORDER BY name"
    for query in (ROWS, made, *(f"SELECT * FROM {name}" for name in ("shared", "log", "headings"))):
        assert list(copy.sql(query)) == list(source.sql(query))


def test_to_postgresql_tables_go_and_from_it_they_are_named(source, new_postgres):
    assert "notes_idx, shared." in cli("copy", "crawl.db", server := new_postgres()).stderr
    assert [list(row) for row in crawldb.open(server).sql(ROWS).tuples] == [
        ["/a", "soon", "1", 0.5, b"\0\xff", 1.0],
        ["/b", None, "b", 1.0, None, 2.0],
    ]
    assert "were not copied: Page owners, log." in cli("copy", server, "back.db").stderr
