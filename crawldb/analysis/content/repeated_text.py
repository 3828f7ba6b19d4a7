"""Finding the template's text by repetition, whether or not any markup sets it apart."""

from collections.abc import Iterator
from itertools import chain
from statistics import median
from typing import NamedTuple

import numpy as np
from sqlalchemy import func, select
from xxhash import xxh3_64_intdigest

from crawldb.graph.repetition import Section, Sections, repeated
from crawldb.model import Crawl, levels
from crawldb.model.outlines import MIDDLE, Outline
from crawldb.store.read import texts
from crawldb.store.schema import conditions, tables
from crawldb.store.sql import Sql

_SHARE_OF_PAGES, _SHARE_OF_MARKED_PAGES = 0.5, 0.9
_SHARE_OF_A_DUPLICATE = 0.8
_MOST_PAGES = 5000  # of a larger site, about so many are looked at
_MOST_PAGES_WEIGHED = 50


class _Page(NamedTuple):
    url: str
    is_start: bool
    outline: Outline


def find_template_blocks(sql: Sql, crawl: Crawl) -> dict[str, frozenset[int]]:
    """By section. Within marked main content, a block must be on nearly all the site's pages."""
    pages = list(_sample(sql, crawl))
    on_a_start = {key for page in pages if page.is_start for key in page.outline.keys}
    found: dict[str, frozenset[int]] = {}
    for is_marked in (False, True):
        alike = [page for page in pages if page.outline.is_marked == is_marked]
        for section, keys in _repeated(alike, is_marked):
            own = alike[section.low : section.high]
            index = (section.prefix, section.prefix + "index.html")
            on_an_index = {key for page in own if page.url in index for key in page.outline.keys}
            certain = keys & (on_a_start | on_an_index)
            if _is_the_content(keys - certain, on_a_start | certain, own):
                keys = certain
            if keys:
                found[section.prefix] = found.get(section.prefix, frozenset()) | keys
    return found


def _sample(sql: Sql, crawl: Crawl) -> Iterator[_Page]:
    """In URL order, and each text once: one page under many URLs is no template."""
    settings, visit = crawl.settings, tables.visit.c
    in_crawl = visit.crawl_id == crawl.id, conditions.is_downloaded(visit)
    step = sql.value(select(func.count()).where(*in_crawl)) // _MOST_PAGES + 1
    chosen: dict[int, _Page] = {}
    for _, url, level, _, packed in sql.each(texts.outlines(crawl.id)):
        digest = xxh3_64_intdigest(packed)
        is_start = levels.is_start(level) and (not settings.seeds or url in settings.entrances)
        if is_start or digest % step == 0:
            page = _Page(url, is_start, Outline.unpack(packed))
            other = chosen.setdefault(digest, page)
            chosen[digest] = min(page, other, key=lambda one: (not one.is_start, one.url))
    return iter(sorted(chosen.values(), key=lambda page: page.url))


def _repeated(pages: list[_Page], is_marked: bool) -> Iterator[tuple[Section, frozenset[int]]]:
    sections = Sections()
    for page in pages if not is_marked else ():
        sections.add(page.url)
    looked_in = [Section("", 0, len(pages))] if is_marked else sections.outermost_first()
    sizes = [0]

    def distinct_keys(page: _Page) -> set[int]:
        sizes.append(len(keys := set(page.outline.keys) - {MIDDLE}))
        return keys

    keys = np.fromiter(chain.from_iterable(map(distinct_keys, pages)), np.int64)
    share = _SHARE_OF_MARKED_PAGES if is_marked else _SHARE_OF_PAGES
    for section, found in repeated(looked_in, np.cumsum(sizes), keys, share=share):
        yield section, frozenset(found.tolist())


def _is_the_content(keys: frozenset[int], template: set[int], pages: list[_Page]) -> bool:
    """Whether these blocks are nearly all that their pages say, which makes those duplicates."""
    shares = []
    for page in pages[:: len(pages) // _MOST_PAGES_WEIGHED + 1] if keys else ():
        sizes = dict(zip(page.outline.keys, page.outline.sizes, strict=True))
        if shared := sum(sizes[key] for key in keys.intersection(sizes)):
            shares.append(shared / sum(sizes[key] for key in sizes.keys() - template))
    return bool(shares) and median(shares) >= _SHARE_OF_A_DUPLICATE
