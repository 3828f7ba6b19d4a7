"""Bodies, facts about a page's content, the full-text index, and folders as hosts serve them."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from crawldb.store.schema import frozen_views

revision = "0003"
down_revision = "0002"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INT, BIG, BLOB = sa.Integer, sa.BigInteger, sa.LargeBinary
CRAWL = sa.table("_crawl", *map(sa.column, ("id", "settings", "state", "totals")))
# The settings are today's defaults, so that a recrawl takes them up.
NEW_SETTINGS = {
    "bodies": True,
    "clean_urls": True,
    "guessed_url": None,
    "index_pages": ["index.html"],
}
NEW_STATE = {"offline": False, "folder_notes": [], "folder_rules": 1}
# A canonical link is no longer among the broken ones.
WITH_DEAD_CANONICALS = sa.text(
    """SELECT DISTINCT t.crawl_id FROM _link l CROSS JOIN _crawl c CROSS JOIN _visit t
    WHERE l.kind = 'link' AND l.rel LIKE '%canonical%' AND t.crawl_id = c.id
    AND t.url_id = l.target_id AND (t.outcome IN ('broken', 'redirect') OR l.anchor IS NOT NULL)"""
)
BROKEN = sa.text("SELECT COUNT(*) FROM all_broken_links WHERE crawl_id = :c")
STATISTICS = [
    ("_body", "_body_by_digest", "100000 1"),
    ("_dictionary", "_dictionary_by_digest", "200 1"),
    ("_response", None, "100000"),
    ("_main_text", "_main_text", "200000 100000 1"),
    ("_main_text", "_main_text_by_digest", "200000 100000 1"),
    ("_indexed", "_indexed_by_digest", "100000 1"),
]
# Whoever may read the first may read the others.
READERS = {
    "_document": "_dictionary, _body, _response, _text_template, _main_text, _indexed, _search",
    "pages": "alternates, texts",
    "all_pages": "all_alternates, all_texts",
}
GRANTEES = sa.text(
    """SELECT CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE CAST(CAST(grantee AS regrole) AS text) END
    FROM pg_class, aclexplode(relacl)
    WHERE oid = to_regclass(:name) AND privilege_type = 'SELECT' AND grantee <> relowner"""
)


def upgrade() -> None:
    for name in ("description", "h1", "lang", "alternates", "forwards_to"):
        op.add_column("_document", sa.Column(name, TEXT))
    op.add_column("_document", sa.Column("outline", BLOB))
    op.add_column("_document", sa.Column("text_digest", BIG))
    op.add_column("_visit", sa.Column("response_id", INT))
    op.add_column("_visit", sa.Column("forward_id", INT))
    create("_dictionary", {"id": INT}, digest=BIG, data=BLOB)
    create("_body", {"id": INT}, digest=BIG, dictionary_id=INT, data=BLOB)
    create("_response", {"id": INT}, body_id=INT, status=INT, fetched_at=TEXT, headers=TEXT)
    create("_text_template", {"crawl_id": INT, "section": TEXT}, blocks=BLOB)
    create("_main_text", {"crawl_id": INT, "url_id": INT}, words=INT, digest=BIG)
    create("_indexed", {"id": INT}, digest=BIG)
    for table in ("_dictionary", "_body", "_indexed"):
        op.create_index(f"{table}_by_digest", table, ["digest"])
    op.create_index("_main_text_by_digest", "_main_text", ["crawl_id", "digest"])

    connection = op.get_bind()
    if connection.dialect.name == "sqlite":
        op.execute(
            """CREATE VIRTUAL TABLE _search USING fts5(title, text, content='',
    tokenize="unicode61 remove_diacritics 2 categories 'L* N* M*'")"""
        )
        # With more held in memory, the index is written in fewer pieces, and is a tenth smaller.
        op.execute("INSERT INTO _search (_search, rank) VALUES ('hashsize', 16777216)")
        op.execute("ANALYZE sqlite_master")  # makes sqlite_stat1, if the user has dropped it
        connection.exec_driver_sql("INSERT INTO sqlite_stat1 VALUES (?, ?, ?)", STATISTICS)
        op.execute("ANALYZE sqlite_master")
    else:
        op.execute("CREATE TABLE _search (rowid integer PRIMARY KEY, words tsvector NOT NULL)")
        op.execute("CREATE INDEX _search_by_words ON _search USING gin (words)")
    made = frozen_views.apply(connection, revision)
    if connection.dialect.name == "postgresql":
        grant_to_readers(connection, made)

    to_recount = connection.scalars(WITH_DEAD_CANONICALS).all()
    for crawl in connection.execute(sa.select(CRAWL)).all():
        totals = crawl.totals
        if totals and crawl.id in to_recount:
            broken = connection.scalar(BROKEN, {"c": crawl.id})
            totals = json.dumps(json.loads(totals) | {"broken": broken})
        connection.execute(
            CRAWL.update().where(CRAWL.c.id == crawl.id),
            {
                "settings": json.dumps(json.loads(crawl.settings) | NEW_SETTINGS),
                "state": json.dumps(json.loads(crawl.state) | NEW_STATE),
                "totals": totals,
            },
        )


def create(table: str, key: dict[str, Any], **columns: Any) -> None:
    op.create_table(
        table,
        *(
            sa.Column(name, kind, nullable=name == "dictionary_id", autoincrement=False)
            for name, kind in (key | columns).items()
        ),
        sa.PrimaryKeyConstraint(*key),
        sqlite_with_rowid="id" in key,
    )


def grant_to_readers(connection: sa.Connection, views: list[str]) -> None:
    for old, new in READERS.items():
        ours = [name for name in new.split(", ") if name.startswith("_") or name in views]
        for role in connection.scalars(GRANTEES, {"name": old}).all() if ours else ():
            connection.exec_driver_sql(
                f"GRANT SELECT ON {', '.join(ours)} TO {role}",
                execution_options={"no_parameters": True},
            )
