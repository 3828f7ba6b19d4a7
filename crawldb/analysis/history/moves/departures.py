"""The pages of earlier crawls that a crawl no longer has at the same URL."""

from collections.abc import Iterator
from typing import NamedTuple

from crawldb.model import Crawl, Outcome, Reason, Rebase, index_alias
from crawldb.store.read import crawls, moves
from crawldb.store.sql import Row, Sql
from crawldb.web import urls


class Address(NamedTuple):
    url: str
    same_path: str  # the URL under the site's present base, which is its own unless that moved


class FormerPage(NamedTuple):
    url: str
    same_path: str
    title: str | None
    pagerank: float | None
    in_use: tuple[Address, ...]  # its names that were linked, such as /about for about.html
    aliases: tuple[Address, ...]  # its other names that answered, linked or not

    @property
    def address(self) -> Address:
        return Address(self.url, self.same_path)


def earlier_crawls(sql: Sql, crawl: Crawl) -> list[Crawl]:
    """The newest first."""
    return [one for one in crawls.every(sql)[::-1] if one.id < crawl.id and one.finished_at]


def between(sql: Sql, old: Crawl, new: Crawl) -> list[FormerPage]:
    rebase = Rebase.between(old, new)

    def address(url: str) -> Address:
        respelled = rebase.respell(url)
        return Address(
            url, urls.stored_form(respelled, new.settings) if new.settings.folder else respelled
        )

    def former_page(row: Row) -> FormerPage:
        own = address(row.url)
        in_use = [own] * row.is_linked + ([address(row.alias)] if row.alias else [])
        if old.settings.folder and not new.settings.folder and row.alias:  # it may add no .html
            own = own._replace(same_path=address(row.alias).same_path)
        others = {row.alias}
        if old.settings.folder:
            is_clean = old.settings.clean_urls and row.url.endswith(".html")
            others.add(index_alias(row.url) or (is_clean and row.url.removesuffix(".html")))
        aliases = tuple(map(address, sorted(filter(None, others))))
        return FormerPage(*own, row.title, row.pagerank, tuple(in_use), aliases)

    return list(map(former_page, moves.pages_only_in(sql, old, new)))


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
        addresses = [address for page in pages for address in (page.address, *page.in_use)]
        yield from (address.same_path for address in addresses)
        if not old.settings.folder:
            yield from (address.url for address in addresses)


def is_there(answer: Row | None) -> bool:
    return answer is not None and answer.outcome == Outcome.OK and answer.next is None


def is_gone(answer: Row) -> bool:
    """A server's error, or a refusal, says nothing of that."""
    is_missing = answer.status in (404, 410) or answer.reason in (
        Reason.SOFT_404,
        Reason.NO_CONTENT,
    )
    return bool(answer.outcome == Outcome.BROKEN and is_missing)
