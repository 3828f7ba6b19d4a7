"""The pages of earlier crawls that a crawl no longer has at the same URL."""

from collections.abc import Iterator
from typing import NamedTuple

from crawldb import urls
from crawldb.model import Crawl, Outcome, Reason, Rebase
from crawldb.store.read import crawls, moves
from crawldb.store.sql import Row, Sql


class FormerPage(NamedTuple):
    url: str
    title: str | None
    pagerank: float | None
    has_alias: bool  # whether dir/ and dir/index.html were both names of it
    same_path: str  # its URL under the site's present base, which is its own unless that moved


def earlier_crawls(sql: Sql, crawl: Crawl) -> list[Crawl]:
    """The newest first."""
    return [one for one in crawls.every(sql)[::-1] if one.id < crawl.id and one.finished_at]


def between(sql: Sql, old: Crawl, new: Crawl) -> list[FormerPage]:
    rebase = Rebase.between(old, new)

    def same_path(page: Row) -> str:
        respelled = rebase.respell(page.url)
        if new.settings.folder:
            return urls.stored_form(respelled, new.settings)
        was_linked_bare = rebase.changes_hosting and page.has_alias
        return respelled.removesuffix(".html") if was_linked_bare else respelled

    return [
        FormerPage(
            row.url,
            row.title,
            row.pagerank,
            bool(row.has_alias or old.settings.folder),
            same_path(row),
        )
        for row in moves.pages_only_in(sql, old, new)
    ]


def by_last_crawl(sql: Sql, crawl: Crawl) -> Iterator[tuple[Crawl, list[FormerPage]]]:
    """Each former page once, with the last crawl that had it."""
    seen: set[str] = set()
    for old in earlier_crawls(sql, crawl):
        if pages := [page for page in between(sql, old, crawl) if page.url not in seen]:
            seen.update(page.url for page in pages)
            yield old, pages


def addresses_to_ask(sql: Sql, crawl: Crawl) -> Iterator[str]:
    """After a move: each former URL, and its path on the new site in case the old is still up."""
    for old, pages in by_last_crawl(sql, crawl):
        yield from (page.same_path for page in pages)
        if not old.settings.folder:
            yield from (page.url for page in pages)


def is_there(answer: Row | None) -> bool:
    return answer is not None and answer.outcome == Outcome.OK and answer.next is None


def is_gone(answer: Row) -> bool:
    """A server's error, or a refusal, says nothing of that."""
    is_missing = answer.status in (404, 410) or answer.reason in (
        Reason.SOFT_404,
        Reason.NO_CONTENT,
    )
    return bool(answer.outcome == Outcome.BROKEN and is_missing)
