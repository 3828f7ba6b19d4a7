"""The crawl's one writer. A page's answer, its links and the URLs it found commit together."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice

from sqlalchemy import and_, bindparam, delete, insert, select

from crawldb.model import Outcome, Reason, Verdict, levels
from crawldb.store.schema.conditions import Condition, is_trap
from crawldb.store.schema.expressions import in_list
from crawldb.store.schema.tables import robots, url, visit
from crawldb.store.sql import Sql
from crawldb.store.write import landings, retraction
from crawldb.store.write.answers import AnswerColumns, Answers
from crawldb.store.write.distances import Admit, Distances, Referrer
from crawldb.store.write.documents import Documents
from crawldb.store.write.interning import UrlIds
from crawldb.store.write.state import StateKeeper

_AT_ONCE = 5000
_v = visit.c
_LEVELS = select(_v.url_id, _v.level).where(
    _v.crawl_id == bindparam("crawl"), in_list(_v.url_id, "ids")
)


class Writer:
    """Each public method is one transaction. After a failed one, make a new writer."""

    def __init__(self, sql: Sql, state: StateKeeper, admit: Admit) -> None:
        self._sql, self._state, self._crawl_id = sql, state, state.crawl.id
        self._urls = UrlIds(sql)
        documents = Documents(sql, self._urls)
        self._answers = Answers(sql, state.crawl, self._urls, documents)
        self._distances = Distances(sql, state.crawl, admit, self._urls, documents)

    @property
    def tally(self) -> Counter[str]:
        """How this writer has changed the number of URLs of each outcome."""
        return self._distances.tally

    def take_origins_with_new_work(self) -> dict[str, int]:
        """The origins, with their ids, whose queue has grown since the last call."""
        woken, self._distances.woken = self._distances.woken, {}
        return woken

    def commit(self, verdicts: Sequence[Verdict]) -> set[int]:
        """Store some answers, queue what they link to, and save the crawl's state.

        Returns the ids of the URLs that added a page to the queue.
        """
        self._distances.adders = set()
        with self._sql.transaction():
            self._state.save(self._sql)
            if verdicts:
                self._store(verdicts)
        return self._distances.adders

    def offer(self, urls: Iterable[str], level: int, in_sitemap: bool = False) -> None:
        """Queue URLs that no link need lead to."""
        remaining = iter(urls)
        with self._sql.transaction():
            while some := list(islice(remaining, _AT_ONCE)):
                known = self._urls.ids(some)
                ids = [known[address] for address in some]
                self._distances.offer(ids, level)
                if in_sitemap:
                    self._update(set(ids), in_sitemap=True)
                    self._requeue(is_trap(_v), in_list(_v.url_id, ids))

    def offer_unclicked(self, vias: Mapping[int, int]) -> None:
        """Queue URLs as pages, though no click leads to them. Each has a page that names it."""
        with self._sql.transaction():
            self._distances.offer(list(vias), levels.ORPHAN, list(vias.values()))

    def requeue_waiting(self, url_ids: Collection[int]) -> None:
        """Queue URLs that the trap rule has held back."""
        with self._sql.transaction():
            self._requeue(in_list(_v.url_id, url_ids))

    def doubt(self, url_ids: Collection[int], reason: Reason) -> None:
        """Record that those of some answers that are ok may not be what they seem."""
        query = select(_v.url_id).where(_v.crawl_id == self._crawl_id, _v.outcome == Outcome.OK)
        with self._sql.transaction():
            doubted = self._sql.values(query.where(in_list(_v.url_id, url_ids)))
            self._update(doubted, reason=reason.value)

    def keep_robots(self, origin: str, rules: str) -> None:
        """In place of any that this crawl has read before."""
        with self._sql.transaction():
            key = {"crawl_id": self._crawl_id, "origin_id": self._urls.ids([origin])[origin]}
            self._sql.run(delete(robots).filter_by(**key))
            self._sql.run(insert(robots).values(**key, rules=rules))

    def widen_scope(self) -> None:
        """After the scope has gained a root, which the links so far were judged without."""
        with self._sql.transaction():
            self._distances.spread_again()
            self._state.save(self._sql)

    def skip_actions(self, queued: Sequence[tuple[int, int]]) -> None:
        """Each is a URL's id and its level."""
        skipped = Outcome.SKIPPED.value, Reason.ACTION.value
        rows = [(levels.as_action(level), *skipped, url_id) for url_id, level in queued]
        with self._sql.transaction():
            self._sql.update(visit, self._crawl_id, ("level", "outcome", "reason"), rows)
        self.tally.update({Outcome.SKIPPED: len(rows), Outcome.QUEUED: -len(rows)})

    def readmit(self) -> None:
        """Judge every unanswered URL again, and save the settings that call for it."""
        unasked = _v.outcome.in_([Outcome.QUEUED, Outcome.SKIPPED, Outcome.BLOCKED])
        query = (
            select(_v.url_id, url.c.url, _v.level, _v.outcome, _v.via_id)
            .join_from(visit, url, url.c.id == _v.url_id)
            .where(_v.crawl_id == self._crawl_id, _v.url_id > bindparam("after"))
            .where(unasked)
            .order_by(_v.url_id)
            .limit(_AT_ONCE)
        )
        with self._sql.transaction():
            after = 0
            while rows := self._sql.rows(query, after=after):
                self._distances.readmit(rows)
                after = rows[-1].url_id
            if self._state.crawl.settings.follow_actions:
                self._distances.spread_again()
            self._state.change(must_readmit=False)
            self._state.save(self._sql)

    def retract(self, url_ids: Collection[int]) -> None:
        """Take back these URLs' answers, and all that followed from them."""
        with self._sql.transaction():
            if retraction.retract(self._sql, self._crawl_id, url_ids):
                self._distances.spread_again()
            self._state.change(listed=False)  # a sitemap may have been refused too
            self._state.save(self._sql)

    def requeue_loops(self, from_level: int, except_ids: list[int]) -> list[int]:
        """Queue the redirects that loop, since a cookie may have opened them."""
        loops = and_(_v.outcome == Outcome.REDIRECT, _v.hops.is_(None), levels.is_reached(_v.level))
        query = select(_v.url_id).where(
            _v.crawl_id == self._crawl_id, _v.level >= from_level, loops
        )
        with self._sql.transaction():
            again = self._sql.values(query.where(~in_list(_v.url_id, except_ids)))
            self._update(again, outcome=Outcome.QUEUED.value, status=None, location_id=None)
        self.tally.update({Outcome.QUEUED: len(again), Outcome.REDIRECT: -len(again)})
        return again

    def requeue_never_fetched(self) -> None:
        """At the end of an offline crawl, which has passed over them."""
        with self._sql.transaction():
            self._requeue(_v.reason == Reason.NEVER_FETCHED)

    def _requeue(self, *conditions: Condition) -> list[int]:
        """Queue again the skipped URLs that meet the conditions."""
        query = select(_v.url_id).where(_v.crawl_id == self._crawl_id, *conditions)
        again = self._sql.values(query)
        self._update(again, outcome=Outcome.QUEUED.value, reason=None)
        self.tally.update({Outcome.QUEUED: len(again), Outcome.SKIPPED: -len(again)})
        return again

    def _store(self, verdicts: Sequence[Verdict]) -> None:
        sql, crawl_id = self._sql, self._crawl_id
        answers = self._answers.of(verdicts)
        level_of = dict(sql.rows(_LEVELS, crawl=crawl_id, ids=[v.url_id for v in verdicts]))
        rows, referrers, pages = [], [], {}
        for (url_id, address, *_), answer in zip(verdicts, answers, strict=True):
            if (level := level_of.get(url_id)) is None:
                continue  # it was reached through an answer that has been taken back
            if answer.html and answer.outcome == Outcome.OK and levels.is_page(level):
                if answer.digest is None:
                    continue  # clicked while it was being checked as an asset: it stays queued
                pages[address] = url_id, answer.digest
            rows.append((*answer, url_id))
            referrers.append(Referrer(url_id, level, answer.document_id, answer.location_id))
            self.tally[answer.outcome] += 1
        self.tally[Outcome.QUEUED] -= len(rows)
        sql.update(visit, crawl_id, AnswerColumns._fields, rows)
        self._distances.spread(referrers + landings.join_aliases(sql, self._state.crawl, pages))
        redirects = [r.url_id for r in referrers if r.location_id and levels.is_reached(r.level)]
        if redirects:
            landings.follow_redirects(sql, crawl_id, redirects)

    def _update(self, url_ids: Iterable[int], **values: object) -> None:
        rows = [(*values.values(), url_id) for url_id in url_ids]
        self._sql.update(visit, self._crawl_id, list(values), rows)
