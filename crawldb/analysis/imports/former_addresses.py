"""Spelling addresses on a site that has moved. Data from before the move has the old ones."""

from collections.abc import Sequence

from crawldb.analysis.history.moves import departures, verdicts
from crawldb.analysis.history.moves.move import MoveVerdict
from crawldb.analysis.imports.spelling import Speller
from crawldb.model import Crawl, Rebase
from crawldb.store.sql import Sql


class SiteSpeller:
    def __init__(self, sql: Sql, crawl: Crawl) -> None:
        self._sql, self._crawl, self._now = sql, crawl, Speller(sql, crawl)
        last_before_each_move = {
            old.state.moves: old
            for old in reversed(departures.earlier_crawls(sql, crawl))
            if old.state.moves < crawl.state.moves
        }
        self._before = [
            (old, Speller(sql, old)) for old in reversed(last_before_each_move.values())
        ]
        self.without_redirect: set[str] = set()  # the former pages among those spelled

    def may_be_the_sites(self, address: str) -> bool:
        spellers = self._now, *(speller for _, speller in self._before)
        return any(speller.may_be_the_sites(address) for speller in spellers)

    def spell(self, addresses: Sequence[str]) -> list[tuple[str, bool]]:
        """An old address gives the page at its path, or where it redirects, or the former page."""
        spelled = dict(zip(addresses, self._now.spell(addresses), strict=True))
        former_pages = {}
        for old, speller in self._before:
            left = [a for a, (_, is_page) in spelled.items() if not (is_page or a in former_pages)]
            then, respell = speller.spell(left), Rebase.between(old, self._crawl).respell
            now = self._now.spell([respell(url) for url, _ in then])
            for address, (old_url, was_page), (url, is_page) in zip(left, then, now, strict=True):
                if is_page:
                    spelled[address] = url, True
                elif was_page:
                    former_pages[address] = old_url
        redirects = self._redirects() if former_pages else {}
        spelled |= {a: (redirects.get(url, url), True) for a, url in former_pages.items()}
        self.without_redirect = set(former_pages.values()) - redirects.keys()
        return [spelled[address] for address in addresses]

    def _redirects(self) -> dict[str, str]:
        good = MoveVerdict.REDIRECTED, MoveVerdict.TEMPORARY
        moves = verdicts.moves(self._sql, self._crawl)
        return {move["url"]: move["final_url"] for move in moves if move["verdict"] in good}
