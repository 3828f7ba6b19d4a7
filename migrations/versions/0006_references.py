"""A document's links are stored by target, which makes the graph a plain indexed table."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from crawldb.store.schema import frozen_views

revision = "0006"
down_revision = "0005"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["document_id", "target_id", "partition_id"], sa.Integer),
    "is_click": sa.Boolean,
    **dict.fromkeys(["first_link", "height", "width"], sa.Integer),
    "places": TEXT,
}
DOCUMENTS_AT_ONCE = 2000
STATISTICS = [
    ("_reference", "_reference", "4000000 40 1"),
    ("_reference", "_reference_by_partition", "4000000 1000000 10 10"),
    ("_visit", "_visit_as_target", "200000 100000 1 1 1 1 1"),
]
PLACES = {
    "sqlite": "json_each(c.places) j",
    "postgresql": "unnest(translate(c.places, '[]', '{}')::bigint[]) WITH ORDINALITY j(value, key)",
}
AS_JSON = {
    "sqlite": "json_group_array({})",
    "postgresql": "'[' || string_agg({}::text, ',') || ']'",
}
PLACE = "(((id - first_link) * height + line) * width + rank % width)"
CONVERT = """INSERT INTO _reference
WITH places AS (
    SELECT c.document_id, l.target_id, CAST(l.id AS bigint) AS id, l.kind,
        c.first_line + j.value % c.span AS line,
        row_number() OVER (
            PARTITION BY c.document_id, c.first_line + j.value % c.span ORDER BY c.id, j.key
        ) - 1 AS rank
    FROM _chunk c CROSS JOIN {places} CROSS JOIN _link l
    WHERE l.id = j.value / c.span AND c.document_id BETWEEN :low AND :high
), measured AS (
    SELECT *, MIN(id) OVER w AS first_link, MAX(id) OVER w AS last_link,
        MAX(line) OVER w + 1 AS height, MAX(rank) OVER w + 1 AS ranks
    FROM places WINDOW w AS (PARTITION BY document_id, target_id)
), fitted AS (
    SELECT *, CASE WHEN (last_link - first_link + 1) * height > 4611686018427387904 / ranks
        THEN 1 ELSE ranks END AS width
    FROM measured
)
SELECT document_id, target_id, document_id >> 15,
    MAX(CASE WHEN kind IN ('a', 'frame', 'refresh') THEN 1 ELSE 0 END) = 1,
    MIN(first_link), MIN(height), MIN(width), {as_json}
FROM fitted GROUP BY document_id, target_id ORDER BY document_id, target_id"""
READERS = sa.text(
    """SELECT CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE CAST(CAST(grantee AS regrole) AS text) END
    FROM pg_class, aclexplode(relacl)
    WHERE oid = to_regclass('_chunk') AND privilege_type = 'SELECT' AND grantee <> relowner"""
)


def upgrade() -> None:
    connection = op.get_bind()
    dialect = connection.dialect.name
    op.create_table(
        "_reference",
        *(
            sa.Column(name, kind, nullable=False, autoincrement=False)
            for name, kind in COLUMNS.items()
        ),
        sa.PrimaryKeyConstraint("document_id", "target_id"),
        sqlite_with_rowid=False,
    )
    convert = CONVERT.format(places=PLACES[dialect], as_json=AS_JSON[dialect].format(PLACE))
    last = connection.scalar(sa.text("SELECT MAX(id) FROM _document")) or 0
    for low in range(1, last + 1, DOCUMENTS_AT_ONCE):
        connection.execute(sa.text(convert), {"low": low, "high": low + DOCUMENTS_AT_ONCE - 1})

    if dialect == "sqlite":
        op.create_index(
            "_reference_by_partition", "_reference", ["partition_id", "target_id", "is_click"]
        )
        as_target = ["crawl_id", "url_id", "node_id", "level", "html", "document_id"]
        op.create_index("_visit_as_target", "_visit", as_target)
        op.execute("PRAGMA default_cache_size = 16384")  # in pages, for any program that reads it
        op.execute("ANALYZE sqlite_master")  # makes sqlite_stat1, if the user has dropped it
        connection.exec_driver_sql("INSERT INTO sqlite_stat1 VALUES (?, ?, ?)", STATISTICS)
        op.execute("ANALYZE sqlite_master")
    else:
        op.create_index("_reference_by_target", "_reference", ["target_id"])
        op.execute("ANALYZE _reference")
        for role in connection.scalars(READERS).all():
            grant = f"GRANT SELECT ON _reference TO {role}"
            connection.exec_driver_sql(grant, execution_options={"no_parameters": True})
    frozen_views.apply(connection, revision)
    op.drop_table("_usage")
    op.drop_table("_chunk")
