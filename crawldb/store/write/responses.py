"""Storing responses. Each body, and each dictionary, is stored once."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Table, select

from crawldb.model import Body, StoredResponse
from crawldb.store.schema import tables
from crawldb.store.schema.expressions import in_list
from crawldb.store.sql import Sql


class Responses:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def store(self, responses: Mapping[int, StoredResponse], moment: str) -> dict[int, int]:
        """The id of each. Both are by the id of the URL."""
        if not responses:
            return {}
        bodies = {response.body.digest: response.body for response in responses.values()}
        body_ids = self._intern(
            tables.body, bodies, lambda new: self._body_rows([bodies[digest] for digest in new])
        )
        first_id = self._sql.next_id(tables.response)
        rows = [
            (response_id, body_ids[body.digest], status, moment, header_lines)
            for response_id, (status, header_lines, body) in enumerate(responses.values(), first_id)
        ]
        self._sql.insert(tables.response, tables.response.columns.keys(), rows)
        return {url_id: response_id for response_id, url_id in enumerate(responses, first_id)}

    def _body_rows(self, bodies: list[Body]) -> list[Sequence[Any]]:
        """Less their ids and digests. This stores the dictionaries that they need."""
        needed = dict(body.dictionary for body in bodies if body.dictionary)
        ids = self._intern(tables.dictionary, needed, lambda new: [[needed[d]] for d in new])
        return [(body.dictionary and ids[body.dictionary.digest], body.data) for body in bodies]

    def _intern(
        self,
        table: Table,
        digests: Collection[int],
        rest_of_rows: Callable[[list[int]], Sequence[Sequence[Any]]],
    ) -> dict[int, int]:
        """The id for each digest, in a table whose first columns are these two."""
        stored = select(table.c.digest, table.c.id).where(in_list(table.c.digest, digests))
        ids: dict[int, int] = dict(self._sql.rows(stored)) if digests else {}
        if new := [digest for digest in digests if digest not in ids]:
            ids.update((digest, i) for i, digest in enumerate(new, self._sql.next_id(table)))
            rows = [(ids[d], d, *rest) for d, rest in zip(new, rest_of_rows(new), strict=True)]
            self._sql.insert(table, table.columns.keys(), rows)
        return ids
