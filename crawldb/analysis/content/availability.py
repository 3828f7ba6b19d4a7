"""Whether a crawl has its pages' bodies, and what to tell a user who needs them."""

from crawldb.errors import CrawldbError
from crawldb.model import Crawl
from crawldb.store.read import responses
from crawldb.store.sql import Sql


def require_bodies(sql: Sql, crawl: Crawl) -> None:
    if why := lacks_bodies(sql, crawl):
        raise CrawldbError(why)


def lacks_bodies(sql: Sql, crawl: Crawl) -> str | None:
    """The message, if any is missing: an answer from the rest would be wrong and seem right."""
    return why_no_bodies(crawl) if responses.any_missing(sql, crawl.id) else None


def why_no_bodies(crawl: Crawl) -> str:
    if not crawl.settings.bodies:
        return (
            f"Crawl {crawl.id} was told to store no page bodies. Run `recrawl()` with `bodies` to "
            "download them."
        )
    return (
        f"Crawl {crawl.id} lacks page bodies, as older versions stored none. Run `recrawl()` to "
        "download them."
    )
