"""Running the Alembic migrations, which alone make and change the schema."""

import threading
from pathlib import Path

from sqlalchemy import Connection, column, select, table

# Oldest first. Listed here so that opening an up-to-date database need not import Alembic.
REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006", "0007", "0008", "0009")
# A PostgreSQL schema may be shared with another program that uses Alembic.
VERSION_TABLES = {"sqlite": "alembic_version", "postgresql": "_crawldb_version"}

_alembic_is_busy = threading.Lock()  # its context is one for the whole process


def scripts() -> Path:
    """A wheel carries the migrations inside the package; a checkout has them beside it."""
    package = Path(__file__).parents[2]
    packaged = package / "migrations"
    return packaged if packaged.is_dir() else package.parent / "migrations"


def revision_in(connection: Connection, version_table: str) -> str | None:
    return connection.scalar(select(table(version_table, column("version_num"))))


def upgrade(connection: Connection) -> None:
    """Bring the schema to the newest revision, within the caller's transaction."""
    with _alembic_is_busy:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(scripts()).replace("%", "%%"))
        command.upgrade(config, "head")
