"""A crawl's pages in URL order with their links, and the template links among them."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from crawldb.graph.graph import Ints
from crawldb.graph.repetition import Section, Sections, repeated_links
from crawldb.store.packed import PACKED
from crawldb.store.read import graphs
from crawldb.store.sql import Sql


class LinkSets:
    """Page i is `url_ids[i]`, and has the distinct link ids `links[starts[i]:starts[i + 1]]`."""

    def __init__(self, sql: Sql, crawl_id: int) -> None:
        self._sql = sql
        self._sections = Sections()
        packed = bytearray()
        pages = [np.empty((0, 3), np.int64)]
        for rows in graphs.link_sets(sql, crawl_id):
            batch = []
            for url, url_id, nofollow, link_ids in rows:
                self._sections.add(url)
                packed += link_ids
                batch.append((url_id, nofollow, len(packed) // PACKED.itemsize))
            pages.append(np.array(batch, np.int64))
        self.url_ids, self.nofollow, ends = np.concatenate(pages).T
        self.starts = np.concatenate([[0], ends])
        self.links = np.frombuffer(packed, PACKED)

    def templates(self) -> Iterator[tuple[Section, Ints]]:
        in_content = partial(graphs.links_in_main, self._sql)
        return repeated_links(self._sections.outermost_first(), self.starts, self.links, in_content)

    def is_template(self) -> NDArray[np.bool_]:
        """For each entry of `links`."""
        found = np.zeros(len(self.links), np.bool_)
        for section, link_ids in self.templates():
            within = slice(self.starts[section.low], self.starts[section.high])
            found[within] |= np.isin(self.links[within], link_ids)
        return found
