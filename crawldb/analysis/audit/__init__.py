"""Faults of structure and of content. Each check is one function in a module here."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from sqlalchemy import exists, func, select

from crawldb.analysis.audit import unread_pages
from crawldb.analysis.audit.context import Context
from crawldb.analysis.audit.registry import CHECKS, Check, Needs
from crawldb.analysis.content.availability import lacks_bodies
from crawldb.errors import CrawldbError, UsageError
from crawldb.messages import Message
from crawldb.model import Crawl, Rows, count
from crawldb.options.patterns import matcher
from crawldb.store.schema.conditions import is_indexable
from crawldb.store.schema.tables import document, url
from crawldb.store.sql import Sql

if TYPE_CHECKING:
    from crawldb.analysis.links.site import Site

_FIRST_WITH_FACTS = 3  # of the extractor's versions

for _module in ("structure", "answers", "content"):
    import_module(f"{__name__}.{_module}")
MEANINGS = {name: check.meaning for name, check in CHECKS.items()}


def audit(
    sql: Sql,
    crawl: Crawl,
    only: Sequence[str],
    deep: int,
    loaded: "Site | None" = None,
    exclude: Sequence[str] = (),
) -> Rows:
    checks, excludes = _chosen(only), matcher(exclude)
    unable = _unable(sql, crawl, checks)
    if only and unable:
        raise CrawldbError(next(iter(unable.values())))
    site = cache(lambda: loaded or _load_site(sql, crawl))

    def rows() -> Iterator[Sequence[Any]]:
        for name, check in checks.items():
            if name not in unable:
                context = Context(sql, crawl, deep, site, excludes, check.only_indexable)
                found = check.find(context)
                yield from ((name, *row) for row in found if not context.excludes(row[0]))

    return Rows(("check", "url", "detail"), rows())


def notes(sql: Sql, crawl: Crawl, only: Sequence[str]) -> list[str]:
    """What the audit passes over, in sentences."""
    checks, said = _chosen(only), list[str]()
    if unable := _unable(sql, crawl, checks):
        said.append(Message("Not checked: {}. {}", ", ".join(unable), next(iter(unable.values()))))
    if "orphan" in checks and unread_pages.may_hide_links(Context(sql, crawl)):
        said.append("Not checked: orphan. Pages that the crawl left out may link to any page.")
    if any(check.only_indexable for check in checks.values()):
        pages = Context(sql, crawl).pages().where(~is_indexable(url.c.url, document.c))
        if hidden := sql.value(select(func.count()).select_from(pages.subquery())):
            said.append(
                f"The checks for search engines passed over {count(hidden, 'page')} with noindex "
                "or another canonical URL."
            )
    return said


def _load_site(sql: Sql, crawl: Crawl) -> "Site":
    from crawldb.analysis.links.site import load

    return load(sql, crawl)


def _chosen(only: Sequence[str]) -> dict[str, Check]:
    for unknown in set(only).difference(CHECKS):
        raise UsageError(f"There is no check {unknown}. Choose from {', '.join(CHECKS)}.")
    return {name: check for name, check in CHECKS.items() if not only or name in only}


def _unable(sql: Sql, crawl: Crawl, checks: dict[str, Check]) -> dict[str, str]:
    """The checks that need what this crawl did not store, each with what to do about it."""
    if not any(check.needs for check in checks.values()) or not (why := lacks_bodies(sql, crawl)):
        return {}
    unread = Context(sql, crawl).pages().where(document.c.version < _FIRST_WITH_FACTS)
    lacking = list(Needs) if sql.value(select(exists(unread))) else [Needs.BODIES]
    return {name: why for name, check in checks.items() if check.needs in lacking}
