"""The links that `without` and `where` leave in the graph."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crawldb.analysis.links.templates import LinkSets
from crawldb.errors import UsageError
from crawldb.graph.graph import Ints
from crawldb.messages import Message, command
from crawldb.model import REGIONS, Crawl
from crawldb.options import GraphFilter
from crawldb.store.read import graphs
from crawldb.store.sql import Sql

_WITHOUT = ("template", "nofollow", *REGIONS)


class KeptLinks(NamedTuple):
    """Clicks, as the ids of the page, the link and its target."""

    sources: Ints
    links: Ints
    targets: Ints

    def on_page(self, url_id: int) -> set[int]:
        return set(self.links[self.sources == url_id].tolist())


def kept_links(sql: Sql, crawl: Crawl, graph_filter: GraphFilter) -> KeptLinks | None:
    """None if it leaves out no link."""
    without, where = graph_filter.get("without") or (), graph_filter.get("where")
    if unknown := set(without).difference(_WITHOUT):
        raise UsageError(Message("{without} takes {}; not {}.", ", ".join(_WITHOUT), unknown.pop()))
    if not without and not where:
        return None
    sets = LinkSets(sql, crawl.id)
    sizes = np.diff(sets.starts)
    regions, rels = set(without).intersection(REGIONS), ["nofollow"] * ("nofollow" in without)
    sources = np.repeat(sets.url_ids, sizes)
    targets = graphs.click_targets(sql, sorted(regions), rels)[sets.links]
    kept = targets > 0
    if "template" in without:
        kept &= ~sets.is_template()
    if "nofollow" in without:
        kept &= np.repeat(sets.nofollow == 0, sizes)
    if where:
        kept &= _are_among(sources << 32 | sets.links, _meeting(sql, crawl, where))
    return KeptLinks(sources[kept], sets.links[kept], targets[kept])


def _are_among(keys: Ints, wanted: Ints) -> NDArray[np.bool_]:
    """As `np.isin`, which is several times slower on millions of keys."""
    wanted = np.sort(wanted)
    return np.searchsorted(wanted, keys, "left") < np.searchsorted(wanted, keys, "right")


def _meeting(sql: Sql, crawl: Crawl, where: str) -> Ints:
    if not crawl.totals and re.search(r"(?i)\btemplate\b", where):
        raise UsageError(
            Message(
                "Crawl {} has not stopped, so links.template is not known yet. Run {} first, or "
                "pass template to {without}.",
                crawl.id,
                command("resume"),
            )
        )
    keys = [sources << 32 | links for sources, links in graphs.links_where(sql, crawl.id, where)]
    return np.concatenate([np.empty(0, np.int64), *keys])
