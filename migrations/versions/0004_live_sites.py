"""Families of URLs, by which traps are judged, and the site's other names."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

CRAWL = sa.table("_crawl", *map(sa.column, ("id", "state")))


def upgrade() -> None:
    op.add_column("_visit", sa.Column("family", sa.BigInteger))
    connection = op.get_bind()
    for crawl in connection.execute(sa.select(CRAWL)).all():
        state = json.loads(crawl.state) | {"traps": [], "twins": []}
        state.pop("catch_all_directories", None)
        connection.execute(
            CRAWL.update().where(CRAWL.c.id == crawl.id), {"state": json.dumps(state)}
        )
