"""Storing what pages say. One that says what it did in the previous crawl costs nothing."""

import json
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crawldb.model import EXTRACTOR_VERSION, Document
from crawldb.store import tables
from crawldb.store.interning import Ids, Links, Urls
from crawldb.store.sql import Sql

PACKED = np.dtype("<i4")
# Finding one link again means reading its whole chunk, so chunks stay short.
_CHUNK_LINKS = 32
_to_json = json.JSONEncoder(separators=(",", ":")).encode


class Targets(NamedTuple):
    """A document's `targets` and `actions`, packed."""

    every: bytes
    actions: bytes | None


class Documents:
    def __init__(self, sql: Sql, urls: Urls) -> None:
        self._sql = sql
        self._links = Links(sql, urls)
        self._next_id = sql.next_id(tables.document)
        self._next_chunk = sql.next_id(tables.chunk)
        self._just_stored: dict[int, Targets] = {}

    def store(self, documents: Mapping[int, Document], base: int | None) -> dict[str, int]:
        """The id for each document's digest. `documents` are by the id of their URL."""
        self._just_stored = {}
        by_digest = {document.digest: document for document in documents.values()}
        ids: dict[str, int] = {}
        if base and documents:
            query = """SELECT d.digest, d.id FROM _visit v JOIN _document d ON d.id = v.document_id
                WHERE v.crawl_id = :base AND v.url_id IN :ids"""
            ids.update(self._sql.rows(query, base=base, ids=list(documents)))
        if new := [document for digest, document in by_digest.items() if digest not in ids]:
            ids.update((document.digest, i) for i, document in enumerate(new, self._next_id))
            self._insert(new)
            self._next_id += len(new)
        return ids

    def targets(self, document_ids: Sequence[int]) -> list[Targets]:
        known = self._just_stored
        if missing := list(set(document_ids).difference(known)):
            query = "SELECT id, targets, actions FROM _document WHERE id IN :ids"
            rows = self._sql.rows(query, ids=missing)
            known = known | {row.id: Targets(row.targets, row.actions) for row in rows}
        return [known[document_id] for document_id in document_ids]

    def _insert(self, documents: list[Document]) -> None:
        digests, owners = unpack([document.link_digests for document in documents], np.int64)
        lines, _ = unpack([document.lines for document in documents], np.int32)
        starts = np.searchsorted(owners, np.arange(len(documents)))
        positions = np.arange(len(owners)) - starts[owners]

        sizes, _ = unpack([document.link_sizes for document in documents], np.int32)
        offsets = np.concatenate([[0], np.cumsum(sizes)])

        def spell(at: Ids) -> list[list[str]]:
            begins = offsets[at] - offsets[starts[owners[at]]]
            spans = zip(owners[at].tolist(), begins.tolist(), sizes[at].tolist(), strict=True)
            return [documents[i].links[a : a + size].decode().split("\t") for i, a, size in spans]

        link_ids, targets = self._links.ids(digests, spell)
        packed_targets = _distinct_of_each(owners, targets, len(documents))
        packed_links = _distinct_of_each(owners, link_ids, len(documents))
        counts = np.diff(starts, append=len(owners)).tolist()
        acting, actors = unpack([document.actions for document in documents], np.int32)
        actions = _distinct_of_each(actors, targets[starts[actors] + acting], len(documents))
        rows = [
            (
                self._next_id + i,
                d.digest,
                d.title,
                d.canonical,
                d.noindex,
                d.nofollow,
                counts[i],
                d.emails,
                packed_targets[i],
                packed_links[i],
                d.anchors,
                EXTRACTOR_VERSION,
                d.needs_scripts,
                actions[i] or None,
            )
            for i, d in enumerate(documents)
        ]
        self._sql.insert(tables.document, tables.document.columns.keys(), rows)
        self._just_stored = dict(enumerate(map(Targets, packed_targets, actions), self._next_id))
        keys, key_owners = unpack([document.anchor_keys for document in documents], np.int64)
        self._sql.insert_integers(tables.anchor, np.stack([key_owners + self._next_id, keys], 1))
        if len(link_ids):
            self._insert_places(owners + self._next_id, positions, link_ids, lines)

    def _insert_places(self, owners: Ids, positions: Ids, link_ids: Ids, lines: Ids) -> None:
        opens_chunk = positions % _CHUNK_LINKS == 0
        starts, chunks = np.flatnonzero(opens_chunk), np.cumsum(opens_chunk) - 1
        first_lines = np.minimum.reduceat(lines, starts)
        spans = np.maximum.reduceat(lines, starts) - first_lines + 1
        places = (link_ids * spans[chunks] + lines - first_lines[chunks]).tolist()
        arrays = _to_json([places[a:b] for a, b in pairwise([*starts.tolist(), len(places)])])
        rows = zip(
            range(self._next_chunk, self._next_chunk + len(starts)),
            owners[starts].tolist(),
            first_lines.tolist(),
            spans.tolist(),
            (f"[{array}]" for array in arrays[2:-2].split("],[")),
            strict=True,
        )
        self._sql.insert(tables.chunk, tables.chunk.columns.keys(), list(rows))
        links, chunks = _distinct_pairs(link_ids, chunks + self._next_chunk)
        shelves = chunks >> tables.SHELF_BITS
        self._sql.insert_integers(tables.usage, np.stack([shelves, links, chunks], 1))
        self._next_chunk += len(starts)


def unpack(blobs: Sequence[bytes], kind: np.dtype | type = PACKED) -> tuple[Ids, Ids]:
    """The integers in some blobs, and for each the index of its blob."""
    values: NDArray[np.integer] = np.frombuffer(b"".join(blobs), kind)
    sizes = np.fromiter(map(len, blobs), np.int64, len(blobs)) // values.itemsize
    return values.astype(np.int64), np.repeat(np.arange(len(blobs)), sizes)


def _distinct_pairs(high: Ids, low: Ids) -> tuple[Ids, Ids]:
    """Sorted by `high`. Both fit in 32 bits, and only `low` may be negative."""
    keys = np.sort(high << 32 | low & 0xFFFFFFFF)
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return keys >> 32, keys.astype(np.int32).astype(np.int64)


def _distinct_of_each(owners: Ids, values: Ids, count: int) -> list[bytes]:
    owners, values = _distinct_pairs(owners, values)
    packed = values.astype(PACKED).tobytes()
    bounds = np.searchsorted(owners, np.arange(count + 1)) * PACKED.itemsize
    return [packed[a:b] for a, b in pairwise(bounds.tolist())]
