"""A site can move to another address within one history."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

CRAWL = sa.table("_crawl", *map(sa.column, ("id", "state")))


def upgrade() -> None:
    connection = op.get_bind()
    for crawl in connection.execute(sa.select(CRAWL)).all():
        state = json.loads(crawl.state) | {"moves": 0, "moved_from": None, "slash_added": False}
        connection.execute(
            CRAWL.update().where(CRAWL.c.id == crawl.id), {"state": json.dumps(state)}
        )
