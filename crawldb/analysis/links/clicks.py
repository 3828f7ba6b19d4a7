"""A path as the links to click along it. This needs no graph in memory."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from crawldb.model import CLICKS, Crawl, Rows
from crawldb.store.read import lookups
from crawldb.store.sql import Sql

if TYPE_CHECKING:
    from crawldb.analysis.links.link_filter import KeptLinks


def click_path(
    sql: Sql, crawl: Crawl, url_ids: Sequence[int], kept: "KeptLinks | None" = None
) -> Rows:
    """A row for each page on the way, with the link to click there to reach the next."""
    urls = lookups.urls(sql, url_ids)
    rows: list[tuple[Any, ...]] = []
    for step, (here, there) in enumerate(pairwise(url_ids)):
        lands = lookups.by_id(sql, crawl.id, there).node_id
        links = lookups.links_out(sql, crawl.id, here)
        ways = [link for link in links if link.node_id == lands and link.kind in CLICKS]
        if lands != there:  # a redirect, which other links may pass by
            ways = [link for link in ways if link.target == urls[step + 1]] or ways
        if kept:
            link_ids = kept.on_page(here)
            ways = [link for link in ways if link.link_id in link_ids] or ways
        rows.append(
            (step, urls[step], *((ways[0].text, ways[0].line) if ways else ("(added link)", None)))
        )
    rows += [(len(rows), url, None, None) for url in urls[-1:]]
    return Rows(("step", "url", "click", "line"), rows)
