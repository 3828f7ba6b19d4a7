"""The questions that the reading commands ask about a whole crawl."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from crawldb import levels
from crawldb.model import ACTION, MISSING_FRAGMENT, Rows
from crawldb.store import views
from crawldb.store.sql import Row, Sql

_PAGE_COLUMNS = ", ".join(
    column.name for view in views.VIEWS if view.name == "pages" for column in view.columns
)
# Links with one cause are one fix: a dead URL whatever its fragment, or one missing fragment.
_CAUSE = f"CASE WHEN reason = '{MISSING_FRAGMENT}' THEN '#' || fragment ELSE '' END"


@dataclass(frozen=True)
class BrokenFilter:
    status: Sequence[int] = ()
    kind: Sequence[str] = ()
    internal: bool | None = None


def pages(sql: Sql, crawl_id: int) -> Rows:
    query = f"SELECT {_PAGE_COLUMNS} FROM all_pages WHERE crawl_id = :c"
    return sql.stream(f"{query} ORDER BY distance NULLS LAST, url", c=crawl_id)


def pages_by_distance(sql: Sql, crawl_id: int) -> Sequence[Row]:
    return sql.rows(
        f"""SELECT v.level / {levels.CLICK}, COUNT(*) FROM _visit v
        WHERE v.crawl_id = :c AND {views.is_page("v")} AND v.level < {levels.ORPHAN}
        GROUP BY 1 ORDER BY 1""",
        c=crawl_id,
    )


def outcomes(sql: Sql, crawl_id: int) -> dict[str, int]:
    query = "SELECT outcome, COUNT(*) FROM all_urls WHERE crawl_id = :c GROUP BY outcome"
    return dict(sql.rows(query, c=crawl_id))


def counts(sql: Sql, crawl_id: int) -> dict[str, int]:
    """The fields of `Totals`."""
    conditions = {
        "downloaded": views.is_node("v"),
        "orphans": f"{views.is_page('v')} AND v.level >= {levels.ORPHAN}",
        "queued": "v.outcome = 'queued'",
        "urls": "TRUE",
        "redirects": "v.outcome = 'redirect'",
        "unverified": "v.outcome = 'unverified'",
        "blocked": "v.outcome = 'blocked'",
        "unchecked_external": "v.reason = 'external'",
        "private": "v.reason = 'private address'",
        "dead_listed": f"v.outcome = 'broken' AND (v.in_sitemap OR v.level < {levels.CLICK})",
        "too_deep": "v.reason = 'too deep'",
        "trapped": "v.reason LIKE 'trap%'",
        "excluded": "v.reason = 'excluded'",
        "actions": f"v.reason = '{ACTION}'",
    }
    tallies = ", ".join(
        f"COUNT(CASE WHEN {condition} THEN 1 END)" for condition in conditions.values()
    )
    *numbers, links = sql.first(
        f"""SELECT {tallies}, COALESCE(SUM(d.link_count), 0)
        FROM _visit v LEFT JOIN _document d ON d.id = v.document_id AND {views.HOLDS_LINKS}
        WHERE v.crawl_id = :c AND v.level < {levels.PROBE}""",
        c=crawl_id,
    )
    broken = sql.value("SELECT COUNT(*) FROM all_broken_links WHERE crawl_id = :c", c=crawl_id)
    return dict(zip(conditions, numbers, strict=True), links=links, broken=broken)


def trap_patterns(sql: Sql, crawl_id: int) -> Sequence[Row]:
    """The commonest, each with its count of skipped URLs."""
    return sql.rows(
        """SELECT substr(reason, 7), COUNT(*) FROM _visit
        WHERE crawl_id = :c AND reason LIKE 'trap%' GROUP BY reason ORDER BY 2 DESC, 1 LIMIT 5""",
        c=crawl_id,
    )


def some_actions(sql: Sql, crawl_id: int, most: int) -> list[str]:
    """The first links that were skipped because they act."""
    return sql.values(
        """SELECT x.url FROM _visit v JOIN _url x ON x.id = v.url_id
        WHERE v.crawl_id = :c AND v.reason = :action ORDER BY v.url_id LIMIT :most""",
        c=crawl_id,
        action=ACTION,
        most=most,
    )


def page_outcomes(sql: Sql, crawl_id: int) -> Counter[str]:
    query = "SELECT outcome, COUNT(*) FROM all_pages WHERE crawl_id = :c GROUP BY outcome"
    return Counter(dict(sql.rows(query, c=crawl_id)))


def start_pages(sql: Sql, crawl_id: int, starts: Sequence[str]) -> Sequence[Row]:
    """Each start's `url`, with the `title` and `needs_scripts` of the page where it lands."""
    return sql.rows(
        """SELECT x.url, d.title, d.needs_scripts
        FROM _url x JOIN _visit t ON t.crawl_id = :c AND t.url_id = x.id
        JOIN _visit n ON n.crawl_id = :c AND n.url_id = t.node_id
        JOIN _document d ON d.id = n.document_id WHERE x.url IN :starts ORDER BY x.url""",
        c=crawl_id,
        starts=list(starts),
    )


def broken_links(sql: Sql, crawl_id: int, only: BrokenFilter) -> Rows:
    """Grouped by cause, worst first: by the summed PageRank of the pages that hold the link."""
    conditions = (
        " AND status IN :status" * bool(only.status)
        + " AND kind IN :kind" * bool(only.kind)
        + " AND internal = :internal" * (only.internal is not None)
    )
    return sql.stream(
        f"""WITH places AS MATERIALIZED (
            SELECT *, {_CAUSE} AS cause FROM all_broken_links WHERE crawl_id = :c {conditions}
        ), causes AS MATERIALIZED (
            SELECT target, cause, COUNT(*) AS pages, COALESCE(SUM(pagerank), 0) AS weight
            FROM (SELECT DISTINCT source, target, cause FROM places) holder
            JOIN _url x ON x.url = holder.source
            LEFT JOIN _rank r ON r.crawl_id = :c AND r.url_id = x.id GROUP BY target, cause
        )
        SELECT source, target, fragment, text, line, status, reason, kind, internal, template,
            ROUND(weight * 1e9) / 1e9 AS weight
        FROM places JOIN causes USING (target, cause)
        ORDER BY 11 DESC, pages DESC, target, cause, source, line NULLS LAST, text""",
        c=crawl_id,
        status=list(only.status),
        kind=list(only.kind),
        internal=only.internal,
    )


def link_key(source: str, target: str, missing_fragment: str) -> tuple[str, str, str]:
    """What makes a broken link the same one in another crawl. dir/index.html is dir/."""
    is_index = source.endswith("/index.html")
    return source.removesuffix("index.html") if is_index else source, target, missing_fragment


def broken_by_key(sql: Sql, crawl_id: int) -> dict[tuple[str, str, str], Row]:
    """The `source` and `reason` of each broken link."""
    # Not DISTINCT, for which SQLite would walk every link in the order of its source.
    query = f"SELECT source, target, {_CAUSE}, reason FROM all_broken_links WHERE crawl_id = :c"
    return {link_key(*row[:3]): row for rows in sql.batches(query, c=crawl_id) for row in rows}


def dead_internal_urls(sql: Sql, crawl_id: int) -> list[str]:
    query = "SELECT url FROM all_urls WHERE crawl_id = :c AND internal AND outcome = 'broken'"
    return sql.values(query, c=crawl_id)


def live_internal_urls(sql: Sql, crawl_id: int) -> Rows:
    query = "SELECT url FROM all_urls WHERE crawl_id = :c AND internal AND outcome = 'ok'"
    return sql.stream(query, c=crawl_id)


def user_query(
    sql: Sql, query: str, params: Mapping[str, Any], crawl_id: int | None
) -> AbstractContextManager[Rows]:
    """With a `crawl_id`, the plain views show that crawl."""
    for statement in views.shadow_statements(sql.dialect, crawl_id) if crawl_id else ():
        sql.connection.exec_driver_sql(statement, execution_options={"no_parameters": True})
    return sql.untrusted(query, params)


def schema() -> Rows:
    return Rows(
        ("view", "column", "meaning"),
        [
            (view.name, column.name, column.meaning)
            for view in (*views.VIEWS, views.CRAWLS)
            for column in view.columns
        ],
    )
