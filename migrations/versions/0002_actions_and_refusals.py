"""Links that act, crawls that were turned away, the extractor's version, and plainer names."""

import json

import sqlalchemy as sa
from alembic import op

from crawldb.store.schema import frozen_views

revision = "0002"
down_revision = "0001"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
CRAWL = sa.table("_crawl", *map(sa.column, ("id", "settings", "state", "totals")))
RENAMED_COLUMNS = [
    ("_crawl", "journal", "state"),
    ("_visit", "twin_id", "alias_id"),
    ("_usage", "shelf", "partition_id"),
]
RENAMED_STATE = {
    "mirrors": "catch_all_directories",
    "turned_away": "deferred",
    "notes": "sitemap_notes",
}
# dir/ and dir/index.html now count their links once.
RECOUNT = sa.text(
    """SELECT (SELECT COUNT(*) FROM all_broken_links WHERE crawl_id = :c) AS broken,
        COALESCE(SUM(d.link_count), 0) AS links
    FROM _visit v JOIN _document d ON d.id = v.document_id
    WHERE v.crawl_id = :c AND v.node_id = v.url_id"""
)
EXCLUDED = sa.text("SELECT COUNT(*) FROM all_urls WHERE crawl_id = :c AND reason = 'excluded'")
HAS_ALIASES = sa.text("SELECT 1 FROM _visit WHERE crawl_id = :c AND alias_id IS NOT NULL LIMIT 1")


def upgrade() -> None:
    op.add_column("_document", sa.Column("version", sa.Integer, nullable=False, server_default="1"))
    op.add_column("_document", sa.Column("needs_scripts", sa.Boolean))
    op.add_column("_document", sa.Column("asks_for_password", sa.Boolean))
    op.add_column("_document", sa.Column("actions", sa.LargeBinary))
    op.add_column("_visit", sa.Column("page_headers", TEXT))
    connection = op.get_bind()
    with frozen_views.set_aside(connection):
        for table, old, new in RENAMED_COLUMNS:
            op.alter_column(table, old, new_column_name=new)
    frozen_views.apply(connection, revision)

    for crawl in connection.execute(sa.select(CRAWL)).all():
        settings = json.loads(crawl.settings) | {"follow_actions": False}
        state = {RENAMED_STATE.get(name, name): v for name, v in json.loads(crawl.state).items()}
        # What is still queued was admitted before any link was known to act.
        state |= {"refusal": None, "suspects": [], "must_readmit": True}
        excluded = connection.scalar(EXCLUDED, {"c": crawl.id})
        totals = crawl.totals and json.loads(crawl.totals) | {"excluded": excluded, "actions": 0}
        if totals and connection.scalar(HAS_ALIASES, {"c": crawl.id}):
            totals |= connection.execute(RECOUNT, {"c": crawl.id}).one()._asdict()
        connection.execute(
            CRAWL.update().where(CRAWL.c.id == crawl.id),
            {
                "settings": json.dumps(settings),
                "state": json.dumps(state),
                "totals": totals and json.dumps(totals),
            },
        )
