"""Each host's robots.txt is kept, and what a soft 404 was like, so that `show` can say why."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
CRAWL = sa.table("_crawl", *map(sa.column, ("id", "settings", "state")))


def upgrade() -> None:
    op.add_column("_visit", sa.Column("evidence", TEXT))
    op.create_table(
        "_robots",
        sa.Column("crawl_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("origin_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("rules", TEXT, nullable=False),
    )
    connection = op.get_bind()
    for crawl in connection.execute(sa.select(CRAWL)).all():
        settings = {"static_host": "auto", "guessed_host": None} | json.loads(crawl.settings)
        state = {"has_ordinary_pages": False} | json.loads(crawl.state)
        state["refusal"] = state["refusal"] and f"{state['refusal']}."  # now a whole sentence
        connection.execute(
            CRAWL.update().where(CRAWL.c.id == crawl.id),
            {"settings": json.dumps(settings), "state": json.dumps(state)},
        )
