"""What a crawl failed to see is counted, and traps are judged by whether a page repeats others."""

import json

import sqlalchemy as sa
from alembic import op

from crawldb.store.schema import frozen_views

revision = "0008"
down_revision = "0007"

CRAWL = sa.table("_crawl", *map(sa.column, ("id", "state", "totals")))
ASSET, VANISHED = 2 << 28, 3 << 28  # levels
UNSEEN = sa.text(
    f"""SELECT COUNT(*) FROM _visit WHERE crawl_id = :c AND internal AND level < {VANISHED} AND (
    reason LIKE 'trap: %' OR reason = 'robots.txt cannot be read'
    OR outcome = 'unverified' AND COALESCE(status, 0) <> 401
    AND NOT (reason = 'symbolic link leads out of the folder' AND level >= {ASSET}))"""
)


def upgrade() -> None:
    connection = op.get_bind()
    op.add_column("_visit", sa.Column("answer_key", sa.BigInteger))
    op.add_column("_visit", sa.Column("repeats", sa.Boolean))
    op.execute("UPDATE _visit SET repeats = COALESCE(family, 0) <> 0 WHERE status IS NOT NULL")
    op.execute(
        "UPDATE _visit SET reason = 'trap: ' || reason WHERE reason LIKE 'an endless chain%'"
    )
    with frozen_views.set_aside(connection):
        op.execute("ALTER TABLE _visit DROP COLUMN family")
    frozen_views.apply(connection, revision)
    for crawl in connection.execute(sa.select(CRAWL)).all():
        state = json.loads(crawl.state) | {"failed_sitemaps": []}
        state.pop("traps", None)
        totals = crawl.totals
        if totals:
            unseen = connection.scalar(UNSEEN, {"c": crawl.id})
            totals = json.dumps(json.loads(totals) | {"unseen": unseen})
        connection.execute(
            CRAWL.update().where(CRAWL.c.id == crawl.id),
            {"state": json.dumps(state), "totals": totals},
        )
