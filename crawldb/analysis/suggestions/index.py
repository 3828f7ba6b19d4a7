"""Which pages have a phrase, by the full-text index."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from crawldb.analysis.links.site import Site
from crawldb.store.read import graphs, texts
from crawldb.store.sql import Sql

PageMask = NDArray[np.bool_]  # an entry for each of the site's nodes


class Index:
    def __init__(self, sql: Sql, crawl_id: int, site: Site) -> None:
        self._sql = sql
        url_ids, text_ids = graphs.as_array(sql, texts.indexed_pages(crawl_id)).T
        self.text_of = np.zeros(site.graph.size, np.int64)  # equal for pages with the same text
        self.text_of[site.node_of[url_ids]] = text_ids
        self._texts_with = lru_cache(maxsize=2048)(self._ask)

    def pages_with(self, phrase: str) -> PageMask:
        """`phrase` is folded. PostgreSQL may give some that have its words in another order."""
        return np.isin(self.text_of, self._texts_with(phrase), kind="table")

    def _ask(self, phrase: str) -> NDArray[np.int32]:
        return np.array(texts.matching_ids(self._sql, [phrase]), np.int32)
