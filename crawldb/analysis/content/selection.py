"""`extract`: a row for each stored page, with what a user's selectors pick out of it."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from crawldb.analysis.content.availability import require_bodies
from crawldb.analysis.content.reading import read_each
from crawldb.errors import UsageError
from crawldb.extract import selectors, stored
from crawldb.model import Crawl, Rows, StoredFile
from crawldb.store.read import responses
from crawldb.store.sql import Sql
from crawldb.store.write import user_tables

_NAMED = re.compile(r"\s*([^\W\d]\w{0,62})\s*=(.*)", re.DOTALL).fullmatch
_EXAMPLE = "as in price=.price or image=img::attr(src)"


class Selection:
    def __init__(self, columns: Sequence[str | Mapping[str, str]], every_match: bool) -> None:
        """Each column is NAME=SELECTOR, or several are a mapping. Any fault is raised here."""
        self._every_match = every_match
        self._types: dict[str, type] = {"url": str}
        self._selectors: list[str] = []
        for one in columns:
            for column in [one] if isinstance(one, str) else map("=".join, one.items()):
                self._add(column)
        if not self._selectors:
            raise UsageError(f"Give at least one NAME=SELECTOR, {_EXAMPLE}.")

    def rows(self, sql: Sql, crawl: Crawl) -> Rows:
        return self._rows(sql, crawl, as_json=False)

    def store(self, sql: Sql, crawl: Crawl, table: str) -> int:
        """Returns the number of rows."""
        rows = self._rows(sql, crawl, as_json=True)
        return user_tables.replace(sql, table, self._types, rows.tuples)

    def _add(self, column: str) -> None:
        if not (named := _NAMED(column)):
            raise UsageError(f"{column!r} needs a name of letters, digits or _ first, {_EXAMPLE}.")
        name, written = named.groups()
        if name.lower() in map(str.lower, self._types):
            raise UsageError(f"There is a column named {name} already. Choose another name.")
        kind = selectors.compiled(written).type
        self._types[name] = str if self._every_match else kind
        self._selectors.append(written)

    def _rows(self, sql: Sql, crawl: Crawl, as_json: bool) -> Rows:
        require_bodies(sql, crawl)
        read = partial(_row, self._selectors, self._every_match, as_json)
        pages = responses.in_url_order(sql, responses.pages(crawl.id))
        return Rows(list(self._types), read_each(read, pages))


def _row(written: list[str], every_match: bool, as_json: bool, file: StoredFile) -> list[Any]:
    tree = stored.parse(file).tree
    matches = [selectors.compiled(one).values(tree) for one in written]
    if not every_match:
        return [file.url, *(next(values, None) for values in matches)]
    lists = map(list, matches)
    return [file.url, *(json.dumps(one, ensure_ascii=False) if as_json else one for one in lists)]
