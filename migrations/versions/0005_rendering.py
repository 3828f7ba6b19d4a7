"""Pages that were run in a browser, and whether a site has asked for a slower pace."""

import json

import sqlalchemy as sa
from alembic import op

from crawldb.store.schema import frozen_views

revision = "0005"
down_revision = "0004"

CRAWL = sa.table("_crawl", *map(sa.column, ("id", "settings", "state")))
TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    rendered = sa.Column("rendered", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("_document", rendered)
    op.add_column("_document", sa.Column("script_errors", TEXT))
    connection = op.get_bind()
    frozen_views.apply(connection, revision)
    for crawl in connection.execute(sa.select(CRAWL)).all():
        settings = json.loads(crawl.settings) | {"render": "auto", "reads_text": True}
        state = json.loads(crawl.state) | {"no_browser": None, "not_loaded": [], "throttled": False}
        connection.execute(
            CRAWL.update().where(CRAWL.c.id == crawl.id),
            {"settings": json.dumps(settings), "state": json.dumps(state)},
        )
