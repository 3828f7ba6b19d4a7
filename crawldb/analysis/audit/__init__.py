"""Faults of structure. Each check is one function in `checks`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from crawldb.analysis.audit.checks import CHECKS
from crawldb.analysis.audit.context import Context
from crawldb.errors import UsageError
from crawldb.model import Crawl, Rows
from crawldb.options import as_list
from crawldb.store.sql import Sql

if TYPE_CHECKING:
    from crawldb.analysis.site import Site

MEANINGS = {name: check.meaning for name, check in CHECKS.items()}


def audit(
    sql: Sql, crawl: Crawl, only: Sequence[str], deep: int, loaded: "Site | None" = None
) -> Rows:
    only = as_list(only)
    for unknown in set(only).difference(CHECKS):
        raise UsageError(f"There is no check {unknown}. Choose from {', '.join(CHECKS)}.")
    context = Context(sql, crawl, deep, loaded)

    def rows() -> Iterator[Sequence[Any]]:
        for name, check in CHECKS.items():
            if not only or name in only:
                yield from ((name, url, detail) for url, detail in check.find(context))

    return Rows(("check", "url", "detail"), rows())
