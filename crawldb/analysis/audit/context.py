"""What an audit check is given."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from sqlalchemy import select, true

from crawldb.model import Crawl
from crawldb.options import DEEP
from crawldb.options.patterns import matcher
from crawldb.store.schema import views
from crawldb.store.schema.conditions import (
    Condition,
    by_url,
    is_downloaded,
    is_indexable,
    is_meant_to_be_read,
)
from crawldb.store.schema.tables import document, url, visit
from crawldb.store.sql import Query, Row, Sql

if TYPE_CHECKING:
    from crawldb.analysis.links.site import Site


@dataclass(frozen=True)
class Context:
    sql: Sql
    crawl: Crawl
    deep: int = DEEP
    load_site: "Callable[[], Site] | None" = None
    excludes: Callable[[str], bool] = field(default=matcher(()))
    only_indexable: bool = False  # as the running check was declared

    @property
    def is_checked(self) -> Condition:
        """Whether the running check concerns a page."""
        if not self.only_indexable:
            return true()
        return is_indexable(url.c.url, document.c) & is_meant_to_be_read(visit.c)

    @property
    def site(self) -> "Site":
        """The graph, loaded when a check first needs it."""
        assert self.load_site
        return self.load_site()

    def visits(self, *columns: Any) -> Query:
        """A query for the URL, and these columns, of all that the crawl met."""
        query: Query = select(url.c.url, *columns)
        joined = query.join_from(visit, url, url.c.id == visit.c.url_id)
        return joined.where(visit.c.crawl_id == self.crawl.id)

    def documents(self, *columns: Any) -> Query:
        """The same, for those that have a document."""
        return self.visits(*columns).join(document, document.c.id == visit.c.document_id)

    def pages(self, *columns: Any) -> Query:
        """The same, for the downloaded pages that the running check concerns."""
        return self.documents(*columns).where(is_downloaded(visit.c), self.is_checked)

    def links_to(self, targets: Any, *more: str) -> Iterator[Row]:
        """The distinct `source` and `target` of the links to some URLs, in that order."""
        links = views.of_all_crawls("links").c
        found = select(*links["source", "target", *more]).where(
            links.crawl_id == self.crawl.id, links.target.in_(targets)
        )
        chosen = found.cte().prefix_with("MATERIALIZED")  # or sorting would start from the sources
        rows = self.sql.each(select(chosen).distinct().order_by(*chosen.c))
        return (link for link in rows if not self.excludes(link.target))

    def in_url_order(self, query: Query) -> Iterator[Row]:
        return self.sql.each(query.order_by(by_url(url.c.url)))
