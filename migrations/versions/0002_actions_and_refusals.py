"""Links that act, crawls that were turned away, and the extractor's version."""

import json

import sqlalchemy as sa
from alembic import op

from crawldb.store import frozen_views

revision = "0002"
down_revision = "0001"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
CRAWL = sa.table("_crawl", *map(sa.column, ("id", "settings", "journal", "totals")))
# Twin pages now count their links once.
RECOUNT = sa.text(
    """SELECT (SELECT COUNT(*) FROM all_broken_links WHERE crawl_id = :c) AS broken,
        COALESCE(SUM(d.link_count), 0) AS links
    FROM _visit v JOIN _document d ON d.id = v.document_id
    WHERE v.crawl_id = :c AND v.node_id = v.url_id"""
)
EXCLUDED = sa.text("SELECT COUNT(*) FROM all_urls WHERE crawl_id = :c AND reason = 'excluded'")
HAS_TWINS = sa.text("SELECT 1 FROM _visit WHERE crawl_id = :c AND twin_id IS NOT NULL LIMIT 1")


def upgrade() -> None:
    op.add_column("_document", sa.Column("version", sa.Integer, nullable=False, server_default="1"))
    op.add_column("_document", sa.Column("needs_scripts", sa.Boolean))
    op.add_column("_document", sa.Column("actions", sa.LargeBinary))
    op.add_column("_visit", sa.Column("page_headers", TEXT))
    connection = op.get_bind()
    frozen_views.apply(connection, revision)

    for crawl in connection.execute(sa.select(CRAWL)).all():
        settings = json.loads(crawl.settings) | {"follow_actions": False}
        # What is still queued was admitted before any link was known to act.
        journal = json.loads(crawl.journal) | {"refusal": None, "must_readmit": True}
        excluded = connection.scalar(EXCLUDED, {"c": crawl.id})
        totals = crawl.totals and json.loads(crawl.totals) | {"excluded": excluded, "actions": 0}
        if totals and connection.scalar(HAS_TWINS, {"c": crawl.id}):
            totals |= connection.execute(RECOUNT, {"c": crawl.id}).one()._asdict()
        connection.execute(
            CRAWL.update().where(CRAWL.c.id == crawl.id),
            {
                "settings": json.dumps(settings),
                "journal": json.dumps(journal),
                "totals": totals and json.dumps(totals),
            },
        )
