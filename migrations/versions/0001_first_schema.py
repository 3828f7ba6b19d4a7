"""The first schema. crawldb/store/tables.py says what each table is for."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from crawldb.store.schema import frozen_views

revision = "0001"
down_revision = None

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
TYPES: dict[str, Any] = {
    "int": sa.Integer,
    "big": sa.BigInteger,
    "real": sa.Double,
    "bool": sa.Boolean,
    "text": TEXT,
    "blob": sa.LargeBinary,
}

# SQLite's planner is given the shape of a large crawl, once. Its plans are then the same in every
# file, and it knows to skip through the few shelves of _usage rather than scan the table.
STATISTICS = [
    ("_crawl", None, "2"),
    ("_url", "_url_by_text", "100000 1"),
    ("_link", "_link_by_target", "500000 5 1"),
    ("_document", None, "100000"),
    ("_chunk", "_chunk_by_document", "1000000 10"),
    ("_usage", "_usage", "100000000 25000000 5 1"),
    ("_anchor", "_anchor", "1000000 10 1"),
    ("_visit", "_visit", "200000 100000 1"),
    ("_visit", "_visit_queue", "20000 20000 10000 1000 1"),
    ("_visit", "_visit_by_node", "200000 100000 1"),
    ("_visit", "_visit_by_document", "200000 100000 1"),
    ("_rank", "_rank", "200000 100000 1"),
    ("_template", "_template", "2000 1000 1 1"),
]


def upgrade() -> None:
    sqlite = op.get_bind().dialect.name == "sqlite"
    create(
        "_crawl",
        "id",
        "id int, started_at text, finished_at text?, settings text, journal text, totals text?",
    )
    create("_url", "id", "id int, url text")
    create(
        "_link",
        "id",
        """id int, target_id int, digest big, anchor big?, fragment text?, kind text, region text,
        rel text, text text""",
    )
    create(
        "_document",
        "id",
        """id int, digest text, title text?, canonical text?, noindex bool, nofollow bool,
        link_count int, emails text, targets blob, link_ids blob, anchors blob""",
    )
    create("_chunk", "id", "id int, document_id int, first_line int, span int, places text")
    create(
        "_usage",
        "shelf link_id chunk_id" if sqlite else "link_id chunk_id",
        "shelf int, link_id int, chunk_id int",
    )
    create("_anchor", "document_id key", "document_id int, key big")
    create(
        "_visit",
        "crawl_id url_id",
        """crawl_id int, url_id int, level int, via_id int?, internal bool, origin_id int?,
        outcome text, node_id int, html bool, in_sitemap bool, document_id int?, twin_id int?,
        location_id int?, location_fragment text?, final_id int?, final_fragment text?, hops int?,
        status int?, reason text?, content_type text?, size big?, elapsed_ms int?,
        fetched_at text?, etag text?, modified text?, digest big?""",
    )
    create(
        "_rank",
        "crawl_id url_id",
        "crawl_id int, url_id int, pagerank real, inlinks int, outlinks int",
    )
    create("_template", "crawl_id link_id section", "crawl_id int, link_id int, section text")

    op.create_index("_url_by_text", "_url", ["url"], postgresql_using="hash")
    op.create_index("_link_by_target", "_link", ["target_id", "digest"])
    op.create_index("_chunk_by_document", "_chunk", ["document_id"])
    op.create_index("_visit_by_node", "_visit", ["crawl_id", "node_id"])
    for name, columns, where in (
        ("_visit_queue", ["crawl_id", "origin_id", "level", "url_id"], "outcome = 'queued'"),
        ("_visit_by_document", ["crawl_id", "document_id"], "document_id IS NOT NULL"),
    ):
        only = sa.text(where)
        op.create_index(name, "_visit", columns, sqlite_where=only, postgresql_where=only)

    if sqlite:
        op.execute("ANALYZE sqlite_master")  # makes sqlite_stat1
        op.get_bind().exec_driver_sql("INSERT INTO sqlite_stat1 VALUES (?, ?, ?)", STATISTICS)
        op.execute("ANALYZE sqlite_master")  # loads it
    frozen_views.apply(op.get_bind(), revision)


def create(table: str, key: str, columns: str) -> None:
    """`columns` reads "name type, ...", with ? after a type that may be NULL."""
    op.create_table(
        table,
        *(
            sa.Column(name, TYPES[kind.rstrip("?")], nullable="?" in kind, autoincrement=False)
            for name, kind in map(str.split, columns.split(","))
        ),
        sa.PrimaryKeyConstraint(*key.split()),
        sqlite_with_rowid=key == "id",
    )
