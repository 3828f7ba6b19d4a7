"""`suggest`: relevant pages that do not yet link to a page, by the rank they would bring."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from crawldb.analysis.content.main_texts import text_template
from crawldb.analysis.links import site as sites
from crawldb.analysis.naming import find_page
from crawldb.analysis.results import Suggestions
from crawldb.analysis.suggestions import mentions, subjects
from crawldb.analysis.suggestions.index import Index, PageMask
from crawldb.analysis.suggestions.phrases import Phrases
from crawldb.errors import UsageError
from crawldb.extract.prose import Prose, prose
from crawldb.graph.gains import SiteGains
from crawldb.graph.graph import Ints
from crawldb.messages import Message, command
from crawldb.model import Crawl, StoredFile, count
from crawldb.options import DEEP, SUGGESTED_LINKS, SUGGESTED_PAGES
from crawldb.options.declaring import ONE_OR_MORE
from crawldb.store.read import link_texts, responses
from crawldb.store.sql import Sql

_LINKS_FOR_EACH = 3  # of the least linked pages
_READ_FOR_EACH_LINK = 20  # at most, where the index finds many pages that prove to have no mention
_PAGES_KEPT = 200  # the same few, of high rank, are candidates for many targets


class _Suggestion(NamedTuple):
    node: int
    source: str
    phrase: str | None
    snippet: str
    gain: float = 0.0


def suggest(
    sql: Sql, crawl: Crawl, page: str | None, top: int | None, site: sites.Site | None = None
) -> Suggestions:
    """`site` is the graph with its orphans, if that has been loaded."""
    ONE_OR_MORE.check("top", top)
    suggester = _Suggester(sql, crawl, site or sites.load(sql, crawl, with_orphans=True))
    if page is not None:
        visit = find_page(sql, crawl, page)
        if (node := int(suggester.site.node_of[visit.id])) < 0:
            raise UsageError(
                Message(
                    "{} is no downloaded HTML page. {} says what it is.",
                    visit.url,
                    command("show", visit.url),
                )
            )
        return Suggestions(list(suggester.links_to(node, top or SUGGESTED_LINKS)))
    needy, most = suggester.least_linked(), top or SUGGESTED_PAGES
    rows = [row for node in needy[:most] for row in suggester.links_to(node, _LINKS_FOR_EACH)]
    note = Message(
        "These are for the first {:,} of {} that are orphans, are deep or have one link in.",
        most,
        count(len(needy), "page"),
    ).advising("{top} takes more.")
    return Suggestions(rows, note if len(needy) > most else None)


class _Suggester:
    def __init__(self, sql: Sql, crawl: Crawl, site: sites.Site) -> None:
        self._sql, self._crawl, self.site = sql, crawl, site
        self._is_reached = site.distances < np.inf
        self._index, self._template = Index(sql, crawl.id, site), text_template(sql, crawl)
        self._phrases = Phrases(sql, crawl.id, self._index, site)
        self._gains = lru_cache(maxsize=1)(SiteGains(site.graph, self._is_reached).of_links_to)
        self._reader = responses.ResponseReader(sql)
        self._prose = lru_cache(maxsize=_PAGES_KEPT)(self._read_prose)
        # Where the start is not indexable, as on a staging site, that is no mark against a page.
        lesser = link_texts.lesser_pages(sql, crawl.id)
        nodes = site.node_of[[row.url_id for row in lesser]]
        is_staging = np.isin(site.starts, nodes).all()
        self._is_wanted = np.ones(site.graph.size, np.bool_)
        self._is_wanted[nodes] = [is_staging and row.is_read for row in lesser]

    def least_linked(self) -> list[int]:
        """Gives orphans, then deep pages, then others with one link in, each the worst first.

        Of those at one distance, an index or another list of links comes last.
        """
        distances, graph = self.site.distances, self.site.graph
        inlinks = np.bincount(graph.targets[self._is_reached[graph.sources]], minlength=graph.size)
        is_needy = (distances > DEEP) | ((inlinks <= 1) & (distances > 0))
        needy = np.flatnonzero(is_needy & self._is_wanted)
        nodes, _ = sites.by_url(self._sql, self.site.url_ids, needy)
        keys = inlinks[nodes], self._phrases.is_a_list[nodes], -distances[nodes]
        return list(nodes[np.lexsort(keys)].tolist())

    def links_to(self, target: int, most: int) -> Iterator[tuple[Any, ...]]:
        graph, [page] = self.site.graph, self._files(np.array([target]))
        edges_in = np.flatnonzero(graph.targets == target)
        linkers = np.searchsorted(graph.starts, edges_in, "right") - 1
        ruled_out = self._index.text_of == self._index.text_of[target]  # itself, and any copy
        ruled_out[linkers] = True
        candidates = self._is_reached & self._is_wanted & ~ruled_out

        phrases = self._phrases.of(page, target, linkers, ruled_out)

        def mention(node: int, said: Prose) -> tuple[str, str] | None:
            return mentions.mention(said, (phrase for phrase in phrases if phrase.pages[node]))

        have_one = np.zeros_like(candidates)
        for phrase in phrases:
            have_one |= phrase.pages
        links = self._best(candidates & have_one, mention, target, most)
        if len(links) < most:
            candidates[[link.node for link in links]] = False
            candidates &= ~self._phrases.is_a_list  # an index has the words of every subject
            key_words, related = subjects.subject_of(page, self._index, candidates)

            def passage(_: int, said: Prose) -> tuple[None, str] | None:
                return subjects.passage(said, key_words)

            links += self._best(related, passage, target, most - len(links))
        return ((link.source, page.url, link.phrase, link.snippet, link.gain) for link in links)

    def _best(
        self,
        candidates: PageMask,
        read: Callable[[int, Prose], tuple[str | None, str] | None],
        target: int,
        most: int,
    ) -> list[_Suggestion]:
        """Pages are read in the order of a bound on their gain, until no other can be better."""
        if not len(nodes := np.flatnonzero(candidates)):
            return []
        gains = self._gains(target)
        bounds = gains.at_most(nodes)
        order = np.argsort(-bounds, kind="stable")[: _READ_FOR_EACH_LINK * (most + 5)]
        best: list[_Suggestion] = []
        at = 0
        while at < len(order) and (len(best) < most or bounds[order[at]] > best[-1].gain):
            found: list[_Suggestion] = []
            while at < len(order) and len(found) < max(most - len(best), 2):
                url, text = self._prose(node := int(nodes[order[at]]))
                if said := read(node, text):
                    found.append(_Suggestion(node, url, *said))
                at += 1
            # Several gains at once take much less time than each alone.
            exact = gains.exactly(np.array([link.node for link in found], np.int64)).tolist()
            best += (link._replace(gain=gain) for link, gain in zip(found, exact, strict=True))
            best = sorted(best, key=lambda link: (-float(f"{link.gain:.6e}"), link.source))[:most]
        return best

    def _read_prose(self, node: int) -> tuple[str, Prose]:
        [file] = self._files(np.array([node]))
        return file.url, prose(file)

    def _files(self, nodes: Ints) -> Iterator[StoredFile]:
        rows = responses.pages_by_id(self._sql, self._crawl.id, self.site.url_ids[nodes].tolist())
        for batch in self._reader.batches(rows):
            yield from (file._replace(template=self._template.of(file.url)) for file in batch)
