"""Pages whose main text is nearly that of another."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Select

from crawldb.analysis.content.reading import read_main_content
from crawldb.extract import stored, words
from crawldb.graph import similarity
from crawldb.model import Crawl, StoredFile
from crawldb.store.schema.tables import visit
from crawldb.store.sql import Sql

_LEAST_SHARE = 0.8
_FEWEST_WORDS = 20  # below which any two pages of a kind are alike


def near_duplicates(sql: Sql, crawl: Crawl, pages: Select[Any]) -> Iterator[tuple[str, str, float]]:
    """Each with its likest other, and the share of their text that is the same, in URL order.

    `pages` is a query of `responses`. Those that are the same byte for byte count as one.
    """
    urls: dict[int, list[str]] = defaultdict(list)  # by the digest of the body
    signatures = bytearray()
    for url, digest, found in read_main_content(
        sql, crawl, pages.add_columns(visit.c.digest), _sign
    ):
        if found:
            signatures += b"" if digest in urls else found
            urls[digest].append(url)
    groups = list(urls.values())
    others, shares = similarity.closest(bytes(signatures))
    alike = (shares >= _LEAST_SHARE).nonzero()[0]
    return iter(
        sorted(
            (url, groups[others[at]][0], float(shares[at])) for at in alike for url in groups[at]
        )
    )


def _sign(file: StoredFile) -> tuple[str, int, bytes | None]:
    said = words.fold(stored.main_text(file)).encode().split()
    return (
        file.url,
        file.extra[0],
        similarity.signature(said) if len(said) >= _FEWEST_WORDS else None,
    )
