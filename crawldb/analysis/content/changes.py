"""Which of the pages whose bytes differ between two crawls now say something else."""

from collections.abc import Iterator, Sequence, Set
from itertools import islice
from typing import Any

from crawldb.analysis.content.main_texts import text_template
from crawldb.model import CLICKS, Crawl
from crawldb.model.outlines import Outline
from crawldb.store.packed import unpack
from crawldb.store.read import changes
from crawldb.store.sql import Sql

# The address of a script or a style sheet changes with every build, and tells a visitor nothing.
_SEEN_LINKS = (*CLICKS, "img", "media")


def in_meaning(
    sql: Sql, old: Crawl, new: Crawl, rows: Iterator[Sequence[Any]]
) -> Iterator[Sequence[Any]]:
    """The (url, before, after) of those rows of `Changes.content` whose text or links differ."""
    templates = text_template(sql, old), text_template(sql, new)
    while batch := list(islice(rows, 200)):
        changed_links = [_either_only(*row[7:]) for row in batch]
        seen = changes.links_of_kinds(sql, set().union(*changed_links), _SEEN_LINKS)
        for row, links in zip(batch, changed_links, strict=True):
            template = templates[0].of(row[0]) | templates[1].of(row[0])
            if links & seen or not _is_same_text(row[3:5], row[5:7], template):
                yield row[:3]


def _is_same_text(outlines: Sequence[Any], digests: Sequence[Any], template: Set[int]) -> bool:
    """False if the two were not read alike, since then only their bytes can be compared."""
    if None in outlines:
        return None not in digests and digests[0] == digests[1]
    before, after = (Outline.unpack(packed).measure(template) for packed in outlines)
    return before == after


def _either_only(before: bytes, after: bytes) -> set[int]:
    if before == after:
        return set()
    return set(unpack([before])[0].tolist()) ^ set(unpack([after])[0].tolist())
