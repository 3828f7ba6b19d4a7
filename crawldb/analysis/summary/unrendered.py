"""The part of a crawl's account that concerns scripts: which were not run, and what to do."""

from collections.abc import Iterator

from crawldb.model import Crawl, Totals, count
from crawldb.store.read import queries
from crawldb.store.sql import Row, Sql


def why_start_is_empty(crawl: Crawl, start: Row) -> str:
    if start.rendered:
        return f"{start.url} is still empty after its scripts have run. Try `crawldb audit`."
    return f"{start.url} is empty until its scripts run. {_remedy(crawl)}"


def inconclusive(sql: Sql, crawl: Crawl, found: Totals, has_empty_start: bool) -> Iterator[str]:
    if has_empty_start:
        return
    if crawl.settings.render == "always" and crawl.state.no_browser:
        yield f"no page was rendered. {_remedy(crawl)}"
    elif 2 * (shells := _shells(sql, crawl)) > found.downloaded:
        yield f"{shells:,} of {count(found.downloaded, 'page')} need scripts. {_remedy(crawl)}"


def left_out(sql: Sql, crawl: Crawl, found: Totals, again: str) -> Iterator[str]:
    if 0 < 2 * (shells := _shells(sql, crawl)) <= found.downloaded:
        yield f"{count(shells, 'page')} stayed empty, since no script was run. {_remedy(crawl)}"
    if crawl.state.not_loaded and not crawl.settings.external:
        yield (
            f"Pages ran without their scripts or data from {', '.join(crawl.state.not_loaded)}, "
            f"outside the scope. `{again.replace('resume', 'recrawl')} --external` loads them."
        )


def _shells(sql: Sql, crawl: Crawl) -> int:
    """That the user chose not to render. For lack of a browser, a shell is unseen instead."""
    may_have_any = crawl.settings.render == "never"
    return queries.unrendered_shells(sql, crawl.id) if may_have_any else 0


def _remedy(crawl: Crawl) -> str:
    if crawl.state.no_browser:
        return f"{crawl.state.no_browser} Then run `crawldb recrawl`."
    return "`crawldb recrawl --render auto` runs them."
