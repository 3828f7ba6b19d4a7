"""Finding the template's text by repetition, whether or not any markup sets it apart.

Text that is wrongly dropped is lost to search and to `diff`, which is worse than a footer that is
kept. So the fewer the pages, the more of them must agree: a small blog shows one post on most.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from statistics import median
from typing import NamedTuple

from sqlalchemy import func, select
from xxhash import xxh3_64_intdigest

from crawldb.graph.repetition import FEWEST_PAGES, Section, Sections
from crawldb.model import Crawl, levels
from crawldb.model.outlines import MIDDLE, Outline
from crawldb.store.read import texts
from crawldb.store.schema import conditions, tables
from crawldb.store.sql import Sql

# A block must be on more than this share of the pages.
_OF_MANY, _OF_FEW, _OF_MARKED = 0.5, 0.75, 0.9
_MANY = 20
_SHARE_OF_A_DUPLICATE = 0.8
_MOST_PAGES = 5000  # of a larger site, about so many are looked at
_MOST_PAGES_WEIGHED = 50


class _OutlinedPage(NamedTuple):
    url: str
    is_start: bool
    outline: Outline


def find_template_blocks(sql: Sql, crawl: Crawl) -> dict[str, frozenset[int]]:
    """By section. What marked main content holds is template only if nearly all of it does."""
    pages = _sample(sql, crawl)
    on_a_start = _keys(page for page in pages if page.is_start)
    marked = [page for page in pages if page.outline.is_marked]
    unmarked = [page for page in pages if not page.outline.is_marked]
    everywhere = _template(marked, _OF_MARKED, on_a_start, len(pages))
    in_content = _keys(marked) - everywhere if unmarked else set()

    sections = Sections()
    for page in unmarked:
        sections.add(page.url)
    spans = sections.outermost_first() or [Section("", 0, len(unmarked))]
    found = {"": frozenset(everywhere)}
    for prefix, low, high in spans:
        share = _OF_MANY if high - low >= _MANY else _OF_FEW
        keys = _template(unmarked[low:high], share, on_a_start, len(pages)) - in_content
        found[prefix] = found.get(prefix, frozenset()) | (keys - found[""])
    return {prefix: keys for prefix, keys in found.items() if keys}


def _sample(sql: Sql, crawl: Crawl) -> list[_OutlinedPage]:
    """In URL order, and each text once: one page under many URLs is no template."""
    settings, visit = crawl.settings, tables.visit.c
    in_crawl = visit.crawl_id == crawl.id, conditions.is_downloaded(visit)
    step = sql.value(select(func.count()).where(*in_crawl)) // _MOST_PAGES + 1
    chosen: dict[int, _OutlinedPage] = {}
    query = texts.outlines(crawl.id).where(visit.forward_id.is_(None))
    for _, url, level, _, packed in sql.each(query):
        digest = xxh3_64_intdigest(packed)
        is_start = levels.is_start(level) and (not settings.seeds or url in settings.entrances)
        if is_start or digest % step == 0:
            page = _OutlinedPage(url, is_start, Outline.unpack(packed))
            other = chosen.setdefault(digest, page)
            chosen[digest] = min(page, other, key=lambda one: (not one.is_start, one.url))
    return sorted(chosen.values(), key=lambda page: page.url)


def _keys(pages: Iterable[_OutlinedPage]) -> set[int]:
    return set(chain.from_iterable(page.outline.keys for page in pages))


def _template(
    pages: list[_OutlinedPage], share: float, on_a_start: set[int], in_all: int
) -> set[int]:
    """A start may have a layout of its own, so it can speak for a block, but never against it."""
    inner = [page for page in pages if not page.is_start]
    counts = Counter(chain.from_iterable(set(page.outline.keys) for page in inner))
    fewest = 2 if in_all == 2 else FEWEST_PAGES
    keys = {
        key
        for key, count in counts.items()
        if count > share * len(inner) and count + (key in on_a_start) >= fewest and key != MIDDLE
    }
    certain = keys & on_a_start if in_all > 2 else set()
    return certain if _is_the_content(keys - certain, certain, inner) else keys


def _is_the_content(keys: set[int], template: set[int], pages: list[_OutlinedPage]) -> bool:
    """Whether these blocks are nearly all that their pages say, which makes those duplicates."""
    shares = []
    for page in pages[:: len(pages) // _MOST_PAGES_WEIGHED + 1] if keys else ():
        sizes = dict(zip(page.outline.keys, page.outline.sizes, strict=True))
        if shared := sum(sizes[key] for key in keys.intersection(sizes)):
            shares.append(shared / sum(sizes[key] for key in sizes.keys() - template))
    return bool(shares) and median(shares) >= _SHARE_OF_A_DUPLICATE
