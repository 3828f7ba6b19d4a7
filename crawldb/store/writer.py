"""The crawl's one writer. A page's answer, its links and the URLs it found commit together."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from crawldb import levels
from crawldb.model import ACTION, HOST_DOWN, Outcome, Verdict, now
from crawldb.store import crawls, landings, retraction, tables
from crawldb.store.crawls import Crawl
from crawldb.store.documents import Documents
from crawldb.store.interning import Urls
from crawldb.store.reach import Admit, Reach, Source
from crawldb.store.sql import Sql

_AT_ONCE = 5000


class _Answer(NamedTuple):
    """The columns of a visit that its answer sets."""

    outcome: str
    reason: str | None
    status: int | None
    content_type: str | None
    size: int | None
    elapsed_ms: int | None
    fetched_at: str | None
    etag: str | None
    modified: str | None
    digest: int | None
    page_headers: str | None
    html: bool
    document_id: int | None
    location_id: int | None
    location_fragment: str | None


class Writer:
    """Each public method is one transaction. After a failed one, make a new writer."""

    def __init__(self, sql: Sql, crawl: Crawl, admit: Admit) -> None:
        self._sql, self._crawl = sql, crawl
        self._urls = Urls(sql)
        self._documents = Documents(sql, self._urls)
        self._reach = Reach(sql, crawl, admit, self._urls, self._documents)

    @property
    def tally(self) -> Counter[str]:
        """How this writer has changed the number of URLs of each outcome."""
        return self._reach.tally

    def take_woken(self) -> dict[str, int]:
        """The origins, with their ids, whose queue has grown since the last call."""
        woken, self._reach.woken = self._reach.woken, {}
        return woken

    def save_crawl(self) -> None:
        with self._sql.transaction():
            crawls.save(self._sql, self._crawl)

    def offer(self, urls: Iterable[str], level: int, in_sitemap: bool = False) -> None:
        remaining = iter(urls)
        with self._sql.transaction():
            while some := list(islice(remaining, _AT_ONCE)):
                known = self._urls.ids(some)
                ids = [known[url] for url in some]
                self._reach.offer(ids, level)
                if in_sitemap:
                    listed = [(True, url_id) for url_id in set(ids)]
                    self._sql.update(tables.visit, self._crawl.id, ["in_sitemap"], listed)

    def skip_actions(self, url_ids: Sequence[int]) -> None:
        rows = [(levels.ACTION, Outcome.SKIPPED.value, ACTION, url_id) for url_id in url_ids]
        with self._sql.transaction():
            self._sql.update(tables.visit, self._crawl.id, ("level", "outcome", "reason"), rows)
        self.tally.update({Outcome.SKIPPED: len(rows), Outcome.QUEUED: -len(rows)})

    def readmit(self) -> None:
        """Judge every unanswered URL again, and save the settings that call for it."""
        with self._sql.transaction():
            self._crawl.journal.must_readmit = False
            crawls.save(self._sql, self._crawl)
            after = 0
            while rows := self._sql.rows(
                f"""SELECT v.url_id, x.url, v.level, v.outcome, v.via_id
                FROM _visit v JOIN _url x ON x.id = v.url_id
                WHERE v.crawl_id = :c AND v.url_id > :after
                AND (v.outcome IN ('queued', 'skipped', 'blocked') OR v.reason = :host_down)
                ORDER BY v.url_id LIMIT {_AT_ONCE}""",
                c=self._crawl.id,
                after=after,
                host_down=HOST_DOWN,
            ):
                self._reach.readmit(rows)
                after = rows[-1].url_id
            if self._crawl.settings.follow_actions:
                self._reach.spread_again()

    def retract(self, url_ids: Collection[int]) -> None:
        """Take back these URLs' answers, and all that followed from them."""
        with self._sql.transaction():
            if retraction.retract(self._sql, self._crawl.id, url_ids):
                self._reach.spread_again()
                self._crawl.journal.listed = False
            crawls.save(self._sql, self._crawl)

    def ask_loops_again(self, except_ids: list[int]) -> list[int]:
        """Queue the redirects that loop, since a cookie may have opened them."""
        with self._sql.transaction():
            again = self._sql.values(
                f"""SELECT url_id FROM _visit WHERE crawl_id = :c AND outcome = 'redirect'
                AND hops IS NULL AND level < {levels.PROBE} AND url_id NOT IN :ids""",
                c=self._crawl.id,
                ids=except_ids,
            )
            rows = [("queued", None, None, url_id) for url_id in again]
            self._sql.update(
                tables.visit, self._crawl.id, ("outcome", "status", "location_id"), rows
            )
        self.tally.update({Outcome.QUEUED: len(again), Outcome.REDIRECT: -len(again)})
        return again

    def commit(self, verdicts: Sequence[Verdict]) -> None:
        sql, crawl_id = self._sql, self._crawl.id
        with sql.transaction():
            answers = self._answers(verdicts)
            level_of = dict(
                sql.rows(
                    "SELECT url_id, level FROM _visit WHERE crawl_id = :c AND url_id IN :ids",
                    c=crawl_id,
                    ids=[verdict.result.id for verdict in verdicts],
                )
            )
            rows, sources, pages = [], [], {}
            for verdict, answer in zip(verdicts, answers, strict=True):
                url_id = verdict.result.id
                if (level := level_of.get(url_id)) is None:
                    continue  # it was reached through an answer that has been taken back
                if answer.html and answer.outcome == Outcome.OK and level < levels.ASSET:
                    if answer.digest is None:
                        continue  # clicked while it was being checked as an asset: it stays queued
                    pages[verdict.url] = url_id, answer.digest
                rows.append((*answer, url_id))
                sources.append(Source(url_id, level, answer.document_id, answer.location_id))
                self.tally[answer.outcome] += 1
            self.tally[Outcome.QUEUED] -= len(rows)
            sql.update(tables.visit, crawl_id, _Answer._fields, rows)
            self._reach.spread(sources + landings.join_twins(sql, crawl_id, pages))
            if redirects := [s.url_id for s in sources if s.location_id and s.level < levels.PROBE]:
                landings.follow_redirects(sql, crawl_id, redirects)

    def _answers(self, verdicts: Sequence[Verdict]) -> list[_Answer]:
        results = [verdict.result for verdict in verdicts]
        documents = self._documents.store(
            {r.id: r.document for r in results if r.document}, self._crawl.journal.base
        )
        locations = self._urls.ids([r.location for r in results if r.location is not None])
        stored = self._stored_answers([r.id for r in results if r.unchanged])
        moment = now()
        answers = []
        for _, result, outcome, reason in verdicts:
            if outcome is None:
                answer = stored[result.id]
                if result.status is not None:  # it was asked, not merely carried over
                    answer = answer._replace(elapsed_ms=result.elapsed_ms, fetched_at=moment)
                    answer = answer._replace(etag=result.etag, modified=result.modified)
            else:
                answer = _Answer(
                    str(outcome),
                    reason,
                    result.status,
                    result.content_type,
                    result.size,
                    result.elapsed_ms,
                    moment if result.elapsed_ms is not None else None,
                    result.etag,
                    result.modified,
                    result.digest,
                    result.page_headers,
                    result.html,
                    documents[result.document.digest] if result.document else None,
                    None if result.location is None else locations[result.location],
                    result.location_fragment,
                )
            answers.append(answer)
        return answers

    def _stored_answers(self, url_ids: list[int]) -> dict[int, _Answer]:
        if not url_ids:
            return {}
        rows = self._sql.rows(
            f"""SELECT url_id, {", ".join(_Answer._fields)} FROM _visit
            WHERE crawl_id = :base AND url_id IN :ids""",
            base=self._crawl.journal.base,
            ids=url_ids,
        )
        return {row[0]: _Answer._make(row[1:]) for row in rows}
