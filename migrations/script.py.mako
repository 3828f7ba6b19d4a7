"""${message}"""

import sqlalchemy as sa
from alembic import op
${imports if imports else ""}
from crawldb.store.schema import frozen_views

revision = ${repr(up_revision)}  # add it to crawldb.store.schema.migrate.REVISIONS too
down_revision = ${repr(down_revision)}


def upgrade() -> None:
    ${upgrades if upgrades else ""}
    frozen_views.apply(op.get_bind(), revision)
