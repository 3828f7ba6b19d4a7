"""How URLs differ between two crawls. Each query gives (url, before, after)."""

from collections.abc import Iterator, Sequence
from typing import Any

from crawldb import levels
from crawldb.store import views
from crawldb.store.sql import Sql

# A rank has moved notably if by a fifth of itself, and by a tenth of the average page's.
_NOTABLE = "ABS(n.pagerank - o.pagerank) > o.pagerank / 5 AND ABS(n.pagerank - o.pagerank) > :least"


def _is_live(visit: str) -> str:
    return f"{visit}.outcome = 'ok' AND {visit}.level < {levels.ASSET}"


def _twin_lacking(visit: str, crawl: str) -> str:
    """A page has neither come nor gone if the other crawl has it under its twin's name."""
    return f"""NOT EXISTS (SELECT 1 FROM _visit w WHERE w.crawl_id = {crawl}
        AND w.url_id = {visit}.twin_id AND w.outcome = 'ok' AND w.level < {levels.ORPHAN})"""


def _answer(visit: str) -> str:
    return f"COALESCE(CAST({visit}.status AS TEXT), {visit}.reason)"


_BOTH = """FROM _visit o JOIN _visit n ON n.crawl_id = :new AND n.url_id = o.url_id
    JOIN _url x ON x.id = o.url_id"""
_BOTH_PAGES = f"o.crawl_id = :old AND {_is_live('o')} AND {_is_live('n')} AND {views.is_page('n')}"
# A page that was lost is checked once, by the next crawl, which may lie between the two.
_LAST_SEEN = f"""FROM _visit o JOIN _url x ON x.id = o.url_id
    LEFT JOIN _visit n ON n.url_id = o.url_id AND n.crawl_id = (
        SELECT MAX(crawl_id) FROM _visit WHERE crawl_id IN :since AND url_id = o.url_id)
    WHERE o.crawl_id = :old AND {_is_live("o")} AND {views.is_page("o")}"""
_GONE = f"""COALESCE(n.url_id IS NULL OR n.status IN (404, 410)
    OR (n.level >= {levels.ASSET} AND n.outcome IN ('broken', 'redirect')), FALSE)"""
_ANSWERED = "NOT IN ('queued', 'skipped')"

_QUERIES = {
    "added": f"""SELECT x.url, {_answer("o")}, {_answer("n")}
        FROM _visit n JOIN _url x ON x.id = n.url_id
        LEFT JOIN _visit o ON o.crawl_id = :old AND o.url_id = n.url_id
        WHERE n.crawl_id = :new AND {_is_live("n")} AND {views.is_page("n")}
        AND (o.url_id IS NULL OR o.level >= {levels.ASSET} OR o.status IN (404, 410))
        AND {_twin_lacking("n", ":old")}""",
    "removed": f"SELECT x.url, {_answer('o')}, {_answer('n')} {_LAST_SEEN} AND {_GONE}",
    "orphaned": f"""SELECT x.url, {views.distance("o")}, NULL {_LAST_SEEN} AND NOT {_GONE}
        AND o.level < {levels.ORPHAN} AND n.level >= {levels.ORPHAN} AND n.outcome <> 'skipped'
        AND {_twin_lacking("o", ":new")}""",
    "status": f"""SELECT x.url, {_answer("o")}, {_answer("n")} {_BOTH}
        WHERE o.crawl_id = :old AND o.level < {levels.PROBE} AND n.level < {levels.PROBE}
        AND o.outcome {_ANSWERED} AND n.outcome {_ANSWERED}
        AND (o.outcome <> n.outcome OR COALESCE(o.status, 0) <> COALESCE(n.status, 0))""",
    "title": f"""SELECT x.url, a.title, b.title {_BOTH}
        JOIN _document a ON a.id = o.document_id JOIN _document b ON b.id = n.document_id
        WHERE {_BOTH_PAGES} AND o.document_id <> n.document_id
        AND COALESCE(a.title, '') <> COALESCE(b.title, '')""",
    "content": f"""SELECT x.url, o.size, n.size {_BOTH}
        WHERE {_BOTH_PAGES} AND COALESCE(o.digest, 0) <> COALESCE(n.digest, 0)""",
    "distance": f"""SELECT x.url, {views.distance("o")}, {views.distance("n")} {_BOTH}
        WHERE {_BOTH_PAGES} AND COALESCE({views.distance("o")}, -1) <> {views.distance("n")}""",
    "rank": f"""SELECT x.url, o.pagerank, n.pagerank
        FROM _rank o JOIN _rank n ON n.crawl_id = :new AND n.url_id = o.url_id
        JOIN _url x ON x.id = o.url_id WHERE o.crawl_id = :old AND {_NOTABLE}""",
}


def find(sql: Sql, change: str, old: int, new: int, nodes: int) -> Iterator[Sequence[Any]]:
    since = sql.values("SELECT id FROM _crawl WHERE id > :old AND id < :new", old=old, new=new)
    query = _QUERIES[change] + f" ORDER BY {views.BY_URL}"
    return sql.stream(
        query, old=old, new=new, since=[*since, new], least=0.1 / max(nodes, 1)
    ).tuples


def has_verdict(sql: Sql, crawl_id: int, urls: list[str]) -> dict[str, bool]:
    """Of those of some URLs that the crawl met: whether it learned if they work."""
    return _ask(sql, crawl_id, urls, "n.outcome IN ('ok', 'broken', 'redirect')")


def read_or_gone(sql: Sql, crawl_id: int, urls: list[str]) -> dict[str, bool]:
    """Of those of some URLs that the crawl met: whether it learned what links they hold."""
    gone = "t.outcome = 'redirect' OR COALESCE(t.status, 0) IN (404, 410)"
    return _ask(sql, crawl_id, urls, f"t.document_id IS NOT NULL OR {gone}")


def _ask(sql: Sql, crawl_id: int, urls: list[str], condition: str) -> dict[str, bool]:
    query = f"""SELECT x.url, {condition}
        FROM _url x JOIN _visit t ON t.crawl_id = :c AND t.url_id = x.id
        JOIN _visit n ON n.crawl_id = :c AND n.url_id = t.node_id WHERE x.url IN :urls"""
    return dict(sql.rows(query, c=crawl_id, urls=urls))
