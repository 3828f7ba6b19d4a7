"""Whether a crawl has its pages' bodies, and what to tell a user who needs them."""

from crawldb.errors import CrawldbError
from crawldb.messages import Message, NextRun
from crawldb.model import Crawl
from crawldb.store.read import responses
from crawldb.store.sql import Sql


def require_bodies(sql: Sql, crawl: Crawl) -> None:
    if why := lacks_bodies(sql, crawl):
        raise CrawldbError(why)


def lacks_bodies(sql: Sql, crawl: Crawl) -> str | None:
    """The message, if any is missing: an answer from the rest would be wrong and seem right."""
    return why_no_bodies(crawl) if responses.any_missing(sql, crawl.id) else None


def why_no_bodies(crawl: Crawl) -> Message:
    why = "older versions stored none" if crawl.settings.bodies else "it was told to store none"
    recrawl = NextRun.of(crawl.settings.logged_in).recrawl.adding(bodies=True)
    said = Message("Crawl {} has no page bodies, as {}.", crawl.id, why)
    return said.advising("Run {} to download them.", recrawl)
