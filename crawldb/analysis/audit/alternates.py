"""What is wrong with a page's hreflang links."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from crawldb.analysis.audit.context import Context
from crawldb.model import Outcome, aliases
from crawldb.store.schema.conditions import is_indexable
from crawldb.store.schema.expressions import in_list
from crawldb.store.schema.tables import document, url, visit
from crawldb.store.sql import Row

# A language, then maybe a script and a region. The usual mistakes are a country's code for its
# language's, and UK for GB.
_IS_CODE = re.compile(
    r"x-default|(?!(?:at|au|cn|cz|dk|gb|gr|il|jp|mx|ua|us|vn)\b)[a-z]{2,3}"
    r"(?:-[a-z]{4})?(?:-(?!uk|eu)[a-z]{2}|-\d{3})?",
    re.IGNORECASE,
).fullmatch


def faults(audit: Context) -> Iterator[tuple[str, str]]:
    query = audit.pages(document.c.alternates).where(document.c.alternates.is_not(None))
    pages = ((row.url, json.loads(row.alternates)) for row in audit.in_url_order(query))
    while batch := list(islice(pages, 100)):
        targets = _targets(audit, {target for _, pairs in batch for _, target in pairs})
        for page, pairs in batch:
            first_for: dict[str, str] = {}
            for code, target in pairs:
                if not _IS_CODE(code):
                    yield page, f'hreflang "{code}" is not a language code, such as de or en-GB'
                elif first_for.setdefault(code.lower(), target) != target:
                    yield page, f'hreflang "{code}" names two URLs'
                elif target in targets and (fault := _fault(page, targets[target])):
                    yield page, f'hreflang "{code}" names {target}, which {fault}'


def _targets(audit: Context, urls: set[str]) -> dict[str, Row]:
    columns: list[Any] = [*visit.c["outcome", "reason", "html"], *document.c["id", "alternates"]]
    query = audit.visits(*columns, is_indexable(url.c.url, document.c).label("indexable"))
    query = query.outerjoin(document, document.c.id == visit.c.document_id)
    return {row.url: row for row in audit.sql.rows(query.where(in_list(url.c.url, urls)))}


def _fault(page: str, target: Row) -> str | None:
    if target.outcome == Outcome.BROKEN:
        return f"is broken: {target.reason}"
    if target.outcome == Outcome.REDIRECT:
        return "redirects"
    if target.id is None or not target.html:  # it was not read
        return None
    if not target.indexable:
        return "is not indexable"
    named = target.alternates or ""  # a URL is ASCII, so JSON spells it in one way
    names = {page, *chain(*aliases(page, False), *aliases(page, True))}
    names_back = any(json.dumps(name) in named for name in names)
    return None if names_back else "does not name this page in return"
