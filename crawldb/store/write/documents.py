"""Storing what pages say. One that says what it did in the previous crawl costs nothing."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from sqlalchemy import bindparam, select

from crawldb.extract import facts
from crawldb.model import Link, PageFacts
from crawldb.store.packed import Ids, pack_distinct, unpack
from crawldb.store.schema import tables
from crawldb.store.schema.expressions import in_list
from crawldb.store.sql import Sql
from crawldb.store.write import references
from crawldb.store.write.interning import LinkIds, UrlIds

_document, _visit = tables.document.c, tables.visit.c
_OF_URLS = (
    select(_document.digest, _document.id)
    .join_from(tables.visit, tables.document, _document.id == _visit.document_id)
    .where(_visit.crawl_id == bindparam("crawl"), in_list(_visit.url_id, "ids"))
)
_TARGETS = select(*_document["id", "targets", "actions"]).where(in_list(_document.id, "ids"))


class Targets(NamedTuple):
    """A document's `targets` and `actions`, packed."""

    every: bytes
    actions: bytes | None


class Documents:
    def __init__(self, sql: Sql, urls: UrlIds) -> None:
        self._sql = sql
        self._links = LinkIds(sql, urls)
        self._next_id = sql.next_id(tables.document)
        self._just_stored: dict[int, Targets] = {}

    def store(self, documents: Mapping[int, PageFacts], base: int | None) -> dict[str, int]:
        """The id for each document's digest. `documents` are by the id of their URL."""
        self._just_stored = {}
        by_digest = {document.digest: document for document in documents.values()}
        ids: dict[str, int] = {}
        if base and documents:
            ids.update(self._sql.rows(_OF_URLS, crawl=base, ids=list(documents)))
        if new := [document for digest, document in by_digest.items() if digest not in ids]:
            ids.update((document.digest, i) for i, document in enumerate(new, self._next_id))
            self._insert(new)
            self._next_id += len(new)
        return ids

    def targets(self, document_ids: Sequence[int]) -> list[Targets]:
        known = self._just_stored
        if missing := list(set(document_ids).difference(known)):
            rows = self._sql.rows(_TARGETS, ids=missing)
            known = known | {row.id: Targets(row.targets, row.actions) for row in rows}
        return [known[document_id] for document_id in document_ids]

    def _insert(self, documents: list[PageFacts]) -> None:
        digests, owners = unpack([document.link_digests for document in documents], np.int64)
        lines, _ = unpack([document.lines for document in documents], np.int32)
        starts = np.searchsorted(owners, np.arange(len(documents)))

        link_ids, targets = self._links.ids(digests, partial(_spell, documents))
        packed_targets = pack_distinct(owners, targets, len(documents))
        packed_links = pack_distinct(owners, link_ids, len(documents))
        counts = np.diff(starts, append=len(owners)).tolist()
        acting, actors = unpack([document.actions for document in documents], np.int32)
        actions = pack_distinct(actors, targets[starts[actors] + acting], len(documents))
        columns: dict[str, Sequence[object]] = {
            "id": range(self._next_id, self._next_id + len(documents)),
            "digest": [document.digest for document in documents],
            "version": [facts.VERSION] * len(documents),
            "link_count": counts,
            "targets": packed_targets,
            "link_ids": packed_links,
            "actions": [packed or None for packed in actions],
            "anchors": [document.anchors for document in documents],
        } | {fact.name: [d.values[fact.name] for d in documents] for fact in facts.FACTS}
        self._sql.insert_columns(tables.document, columns)
        self._just_stored = dict(enumerate(map(Targets, packed_targets, actions), self._next_id))
        keys, key_owners = unpack([document.anchor_keys for document in documents], np.int64)
        self._sql.insert_integers(tables.anchor, np.stack([key_owners + self._next_id, keys], 1))
        if len(link_ids):
            by_target = references.columns(owners + self._next_id, targets, link_ids, lines)
            self._sql.insert_columns(tables.reference, by_target)


def _spell(documents: list[PageFacts], at: Ids) -> list[list[str]]:
    """Some of all the documents' links, by position, as a list for each field."""
    every = b"\n".join([b"", *(document.links for document in documents if document.links), b""])
    line_ends = np.flatnonzero(np.frombuffer(every, np.uint8) == ord("\n"))
    spans = map(slice, (line_ends[at] + 1).tolist(), line_ends[at + 1].tolist())
    fields = b"\t".join(map(every.__getitem__, spans)).decode().split("\t")
    return [fields[field :: len(Link._fields)] for field in range(len(Link._fields))]
