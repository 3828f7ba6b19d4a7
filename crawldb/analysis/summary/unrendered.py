"""The part of a crawl's account that concerns scripts: which were not run, and what to do."""

from collections.abc import Iterator

from crawldb.messages import Advice, Message, NextRun, command
from crawldb.model import Crawl, Totals, count
from crawldb.store.read import queries
from crawldb.store.sql import Row, Sql


def why_start_is_empty(crawl: Crawl, start: Row, again: NextRun) -> Message:
    if start.rendered:
        said = Message("{} is still empty after its scripts have run.", start.url)
        return said.advising("Try {}.", command("audit")) if again.is_kept else said
    return Message("{} is empty until its scripts run. {}", start.url, _remedy(crawl, again))


def inconclusive(sql: Sql, crawl: Crawl, found: Totals, again: NextRun) -> Iterator[Message]:
    if crawl.settings.render == "always" and crawl.state.no_browser:
        yield Message("no page was rendered. {}", _remedy(crawl, again))
    elif 2 * (shells := _shells(sql, crawl)) > found.downloaded:
        pages = count(found.downloaded, "page")
        yield Message("{:,} of {} need scripts. {}", shells, pages, _remedy(crawl, again))


def left_out(sql: Sql, crawl: Crawl, found: Totals, again: NextRun) -> Iterator[Message]:
    if 0 < 2 * (shells := _shells(sql, crawl)) <= found.downloaded:
        pages = count(shells, "page")
        yield Message("{} stayed empty, since no script was run. {}", pages, _remedy(crawl, again))
    if crawl.state.not_loaded and not crawl.settings.external:
        yield Message(
            "Pages ran without their scripts or data from {}, outside the scope.",
            ", ".join(crawl.state.not_loaded),
        ).advising("{} loads them.", again.recrawl.adding(external=True))


def how_to_get_a_browser(crawl: Crawl) -> Advice:
    return Advice("{} {browser} names another.", crawl.state.no_browser or "Install a browser.")


def _shells(sql: Sql, crawl: Crawl) -> int:
    """That the user chose not to render. For lack of a browser, a shell is unseen instead."""
    may_have_any = crawl.settings.render == "never"
    return queries.unrendered_shells(sql, crawl.id) if may_have_any else 0


def _remedy(crawl: Crawl, again: NextRun) -> Advice:
    if crawl.state.no_browser:
        return Advice("{} Then run {}.", how_to_get_a_browser(crawl), again.recrawl)
    return Advice("{} runs them.", again.recrawl.adding(render="auto"))
