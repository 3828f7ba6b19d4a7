"""The one owner of a running crawl's state."""

from dataclasses import replace
from typing import Any

from crawldb.model import Crawl, CrawlState
from crawldb.store.sql import Sql
from crawldb.store.write import crawls


class StateKeeper:
    """A change is seen at once, and is saved by the next commit with the answers that caused it."""

    def __init__(self, crawl: Crawl) -> None:
        self._crawl = crawl
        self._is_saved = False

    @property
    def crawl(self) -> Crawl:
        return self._crawl

    @property
    def current(self) -> CrawlState:
        return self._crawl.state

    def change(self, **fields: Any) -> None:
        if any(getattr(self.current, name) != value for name, value in fields.items()):
            self._crawl = replace(self._crawl, state=replace(self.current, **fields))
            self._is_saved = False

    def save(self, sql: Sql) -> None:
        """Called by the writer, within its transaction."""
        if not self._is_saved:
            crawls.save(sql, self._crawl)
            self._is_saved = True
