"""Giving each distinct URL and link one id, with caches of a fixed size.

The caches know ids that a rollback would take back, so they must not outlive a failed commit.
"""

from collections.abc import Callable, Iterable
from itertools import compress, repeat
from typing import Any

import numpy as np
from sqlalchemy import select

from crawldb.model import CLICKS
from crawldb.model.anchors import fragment_key
from crawldb.store.packed import Ids
from crawldb.store.schema import tables
from crawldb.store.schema.expressions import in_list
from crawldb.store.sql import Sql

_IDS_OF_URLS = select(*tables.url.c["url", "id"]).where(in_list(tables.url.c.url, "urls"))
_URL_CACHE_CHARACTERS = 4_000_000
_LINK_CACHE_ENTRIES = 2_000_000  # of 16 bytes


class UrlIds:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql
        self._next_id = sql.next_id(tables.url)
        self._cache: dict[str, int] = {}
        self._characters = 0

    def ids(self, urls: Iterable[str]) -> dict[str, int]:
        """A mapping that has at least these URLs."""
        if self._characters > _URL_CACHE_CHARACTERS:
            self._cache, self._characters = {}, 0
        cache = self._cache
        if missing := sorted(set(urls).difference(cache)):
            self._characters += sum(map(len, missing))
            cache.update(self._sql.rows(_IDS_OF_URLS, urls=missing))
            new = list(enumerate((url for url in missing if url not in cache), self._next_id))
            self._sql.insert(tables.url, ("id", "url"), new)
            cache.update((url, url_id) for url_id, url in new)
            self._next_id += len(new)
        return cache


class LinkIds:
    """Links are known by their digests, so most are never even split into fields."""

    def __init__(self, sql: Sql, urls: UrlIds) -> None:
        self._sql, self._urls = sql, urls
        self._next_id = sql.next_id(tables.link)
        self._cache_has_all = self._next_id == 1
        self._digests = np.empty(0, np.int64)  # sorted
        self._ids = np.empty(0, np.int32)
        self._targets = np.empty(0, np.int32)

    def ids(self, digests: Ids, spell: Callable[[Ids], list[list[str]]]) -> tuple[Ids, Ids]:
        """Each link's id, and its target's, negated unless it is a click.

        `spell` gives the `Link`s at some positions, as a list for each field.
        """
        distinct, first, inverse = np.unique(digests, return_index=True, return_inverse=True)
        slots = np.searchsorted(self._digests, distinct)
        cached = slots < len(self._digests)
        cached[cached] = self._digests[slots[cached]] == distinct[cached]
        ids, targets = np.empty_like(distinct), np.empty_like(distinct)
        ids[cached], targets[cached] = self._ids[slots[cached]], self._targets[slots[cached]]
        if len(missing := np.flatnonzero(~cached)):
            in_order = missing[np.argsort(first[missing])]
            found = self._store(distinct[in_order].tolist(), spell(first[in_order]))
            ids[in_order], targets[in_order] = found
            if len(self._digests) + len(missing) <= _LINK_CACHE_ENTRIES:
                self._digests = np.insert(self._digests, slots[missing], distinct[missing])
                self._ids = np.insert(self._ids, slots[missing], ids[missing])
                self._targets = np.insert(self._targets, slots[missing], targets[missing])
            else:
                self._cache_has_all = False
                self._digests, self._ids = distinct, ids.astype(np.int32)
                self._targets = targets.astype(np.int32)
        return ids[inverse], targets[inverse]

    def _store(self, digests: list[int], fields: list[list[str]]) -> tuple[Ids, Ids]:
        urls, fragments, kinds, regions, rels, texts = fields
        targets = list(map(self._urls.ids(urls).__getitem__, urls))
        stored = {} if self._cache_has_all else dict(self._sql.find_links(targets, digests))
        ids = np.fromiter(map(stored.get, digests, repeat(0)), np.int64, len(digests))
        is_new = ids == 0
        added = int(is_new.sum())
        ids[is_new] = range(self._next_id, self._next_id + added)
        self._next_id += added
        key_of = {fragment: fragment_key(fragment) for fragment in set(fragments)}
        columns: dict[str, list[Any]] = {
            "id": ids.tolist(),
            "target_id": targets,
            "digest": digests,
            "anchor": list(map(key_of.__getitem__, fragments)),
            "fragment": [fragment or None for fragment in fragments],
            "kind": kinds,
            "region": regions,
            "rel": rels,
            "text": texts,
        }
        if stored:
            wanted = is_new.tolist()
            columns = {name: list(compress(values, wanted)) for name, values in columns.items()}
        self._sql.insert_columns(tables.link, columns)
        is_click = np.fromiter(map(CLICKS.__contains__, kinds), np.bool_, len(kinds))
        return ids, np.where(is_click, 1, -1) * np.array(targets, np.int64)
