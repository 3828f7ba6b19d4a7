"""Each page's main text, as measured from its outline and the crawl's template."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from xxhash import xxh3_64_intdigest

from crawldb.model import Crawl
from crawldb.model.outlines import Outline
from crawldb.store.read import texts
from crawldb.store.sql import Sql


class TextTemplate:
    """The keys of the blocks that repeat, by the section that they repeat in: a URL's start."""

    def __init__(self, sections: Mapping[str, frozenset[int]]) -> None:
        self._sections = sections
        self._of_directory = lru_cache(maxsize=256)(self._gather)

    def of(self, url: str) -> frozenset[int]:
        return self._of_directory(url[: url.partition("?")[0].rfind("/") + 1])

    def rows(self) -> list[tuple[str, bytes]]:
        return [(name, array("I", sorted(keys)).tobytes()) for name, keys in self._sections.items()]

    def _gather(self, directory: str) -> frozenset[int]:
        ends = [0, *(at + 1 for at, character in enumerate(directory) if character == "/")]
        return frozenset().union(*(self._sections.get(directory[:end], ()) for end in ends))


def text_template(sql: Sql, crawl: Crawl) -> TextTemplate:
    """As stored when the crawl stopped, or else worked out now."""
    if crawl.totals:
        rows = texts.template(sql, crawl.id)
        return TextTemplate({section: frozenset(array("I", keys)) for section, keys in rows})
    from crawldb.analysis.content.repeated_text import find_template_blocks

    return TextTemplate(find_template_blocks(sql, crawl))


def measure(sql: Sql, crawl: Crawl, template: TextTemplate) -> Iterator[tuple[int, int, int]]:
    """For each page: its URL's id, its words, and the digest of its title and main text."""
    for url_id, url, _, title, outline in sql.each(texts.outlines(crawl.id)):
        words, digest = Outline.unpack(outline).measure(template.of(url))
        yield url_id, words, xxh3_64_intdigest((title or "").encode(), digest) >> 1


def word_counts(sql: Sql, crawl: Crawl) -> Iterator[Sequence[int]]:
    """For each page: its URL's id, and its words."""
    if crawl.totals:
        return texts.word_counts(sql, crawl.id)
    return (row[:2] for row in measure(sql, crawl, text_template(sql, crawl)))
