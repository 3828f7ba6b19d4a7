"""From verdicts to the columns of their visits, storing the documents that they refer to."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select

from crawldb.model import Crawl, Provenance, Verdict, now
from crawldb.store.schema.expressions import in_list
from crawldb.store.schema.tables import visit
from crawldb.store.sql import Sql
from crawldb.store.write.documents import Documents
from crawldb.store.write.interning import UrlIds
from crawldb.store.write.responses import Responses


class AnswerColumns(NamedTuple):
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
    response_id: int | None
    forward_id: int | None
    answer_key: int | None
    repeats: bool | None
    evidence: str | None


_STORED = select(visit.c.url_id, *visit.c[AnswerColumns._fields]).where(
    visit.c.crawl_id == bindparam("base"), in_list(visit.c.url_id, "ids")
)


class Answers:
    def __init__(self, sql: Sql, crawl: Crawl, urls: UrlIds, documents: Documents) -> None:
        self._sql, self._urls, self._documents = sql, urls, documents
        self._base, self._keeps_bodies = crawl.state.base, crawl.settings.bodies
        self._responses = Responses(sql)

    def of(self, verdicts: Sequence[Verdict]) -> list[AnswerColumns]:
        documents = self._documents.store(
            {v.url_id: v.result.facts for v in verdicts if v.result.facts}, self._base
        )
        locations = self._urls.ids(
            url for v in verdicts for url in (v.result.location, v.forwards_to) if url is not None
        )
        stored = self._stored([v.url_id for v in verdicts if v.outcome is None])
        moment = now()
        responses = self._responses.store(
            {v.url_id: v.result.response for v in verdicts if v.result.response}, moment
        )
        answers = []
        for url_id, _, result, outcome, reason, key, repeats, forwards_to, evidence in verdicts:
            if outcome is None:
                answer = stored[url_id]._replace(repeats=repeats)
                if result.status is not None:  # it was asked, not merely carried over
                    answer = answer._replace(
                        elapsed_ms=result.elapsed_ms,
                        fetched_at=moment,
                        etag=result.validators.etag,
                        modified=result.validators.modified,
                    )
            else:
                fetched_at, elapsed_ms, response_id, _ = result.provenance or Provenance(
                    None if result.elapsed_ms is None else moment,
                    result.elapsed_ms,
                    responses.get(url_id),
                )
                answer = AnswerColumns(
                    str(outcome),
                    reason and str(reason),
                    result.status,
                    result.content_type,
                    result.size,
                    elapsed_ms,
                    fetched_at,
                    *result.validators,
                    result.html,
                    documents[result.facts.digest] if result.facts else None,
                    None if result.location is None else locations[result.location],
                    result.location_fragment,
                    response_id,
                    None if forwards_to is None else locations[forwards_to],
                    key,
                    repeats,
                    evidence,
                )
            answers.append(answer if self._keeps_bodies else answer._replace(response_id=None))
        return answers

    def _stored(self, url_ids: list[int]) -> dict[int, AnswerColumns]:
        rows = self._sql.rows(_STORED, base=self._base, ids=url_ids) if url_ids else ()
        return {row[0]: AnswerColumns(*row[1:]) for row in rows}
