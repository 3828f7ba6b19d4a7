"""Faults of structure."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from crawldb.errors import UsageError
from crawldb.model import AUDIT_CHECKS, Rows, as_list
from crawldb.store import findings, lookups
from crawldb.store.crawls import Crawl
from crawldb.store.sql import Sql

if TYPE_CHECKING:
    from crawldb.analysis.site import Site


def audit(
    sql: Sql, crawl: Crawl, only: Sequence[str], deep: int, loaded: "Site | None" = None
) -> Rows:
    only = as_list(only)
    for unknown in set(only).difference(AUDIT_CHECKS):
        raise UsageError(f"There is no check {unknown}. Choose from {', '.join(AUDIT_CHECKS)}.")

    @cache
    def site() -> "Site":
        from crawldb.analysis.site import load

        return loaded or load(sql, crawl)

    def rows() -> Iterator[Sequence[Any]]:
        for check in [check for check in AUDIT_CHECKS if not only or check in only]:
            found: Iterator[Sequence[Any]]
            if check == "dead-end":
                found = _dead_ends(sql, site())
            elif check == "rank-trap":
                found = _rank_traps(sql, site())
            else:
                found = findings.find(sql, crawl.id, check, deep)
            yield from ((check, *row) for row in found)

    return Rows(("check", "url", "detail"), rows())


def _dead_ends(sql: Sql, site: "Site") -> Iterator[tuple[str, str]]:
    for url in sorted(lookups.urls(sql, site.url_ids[site.graph.outlinks == 0].tolist())):
        yield url, "links to no other page"


def _rank_traps(sql: Sql, site: "Site") -> Iterator[tuple[str, str]]:
    from crawldb.graph.paths import traps

    groups = traps(site.graph, site.starts)
    urls = iter(lookups.urls(sql, (int(site.url_ids[node]) for group in groups for node in group)))
    for members in sorted(sorted(next(urls) for _ in group) for group in groups):
        for url in members:
            other = members[url == members[0]]
            yield url, f"one of {len(members):,} pages that link only to each other, with {other}"
