"""Which of the pages whose bytes differ between two crawls now say something else."""

from array import array
from collections.abc import Iterator, Sequence, Set
from itertools import islice
from typing import Any

from crawldb.analysis.content.main_texts import text_template
from crawldb.model import CLICKS, Crawl, Rebase
from crawldb.model.outlines import Outline
from crawldb.store.read import changes
from crawldb.store.sql import Sql

# The address of a script or a style sheet changes with every build, and tells a visitor nothing.
_SEEN_LINKS = (*CLICKS, "img", "media")


def in_meaning(
    sql: Sql, old: Crawl, new: Crawl, rows: Iterator[Sequence[Any]]
) -> Iterator[Sequence[Any]]:
    """The (url, before, after) of those rows of `Changes.content` whose text or links differ."""
    templates = text_template(sql, old), text_template(sql, new)
    respell = Rebase.between(old, new).respell
    as_before = Rebase.between(new, old).respell
    while batch := list(islice(rows, 200)):
        changed_ids = [_only_in_each(*row[7:]) for row in batch]
        wanted = {link_id for sides in changed_ids for ids in sides for link_id in ids}
        seen = {row.id: row[1:] for row in changes.links_of_kinds(sql, wanted, _SEEN_LINKS)}
        for row, (lost, gained) in zip(batch, changed_ids, strict=True):
            before = {(respell(seen[i][0]), *seen[i][1:]) for i in lost if i in seen}
            template = templates[0].of(as_before(row[0])) | templates[1].of(row[0])
            is_same = before == {seen[i] for i in gained if i in seen}
            if not (is_same and _is_same_text(row[3:5], row[5:7], template)):
                yield row[:3]


def _is_same_text(outlines: Sequence[Any], digests: Sequence[Any], template: Set[int]) -> bool:
    """False if the two were not read alike, since then only their bytes can be compared."""
    if None in outlines:
        return None not in digests and digests[0] == digests[1]
    before, after = (Outline.unpack(packed).measure(template) for packed in outlines)
    return before == after


def _only_in_each(before: bytes, after: bytes) -> tuple[set[int], set[int]]:
    had, has = (set(array("i", packed)) if before != after else set() for packed in (before, after))
    return had - has, has - had
