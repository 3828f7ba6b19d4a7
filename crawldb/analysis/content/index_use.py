"""Which crawls must be in the full-text index for a user's SQL to give whole answers."""

import logging
import re

from sqlalchemy import inspect

from crawldb.analysis.content.availability import lacks_bodies
from crawldb.store.read import crawls
from crawldb.store.schema import views
from crawldb.store.sql import Sql

# SQLite takes a string for a table's name too.
_TOKEN = re.compile(
    r"(?:from\s|join\s|,)\s*'(\w+)'|'[^']*'|--[^\n]*|/\*.*?\*/"
    r'|"([^"]*)"|\[([\w ]*)\]|`([^`]*)`|(\w+)',
    re.DOTALL,
)
_OF_EVERY_CRAWL = {"_indexed", "_main_text", "all_texts"}


def crawls_to_index(sql: Sql, query: str, crawl_id: int) -> list[int]:
    names = _names_in(query)
    indirect = _names_in_users_views(sql, names)
    if "_search" not in names | indirect:
        return []
    if not _OF_EVERY_CRAWL & (names | indirect):
        # A stored view, or one named with its schema, shows the usual crawl whichever is asked for.
        shown = crawls.shown(sql)
        return [crawl_id, shown.id] if shown and (indirect or "main" in names) else [crawl_id]
    searchable = []
    for crawl in crawls.every(sql):
        if not (crawl.totals or crawl.id == crawl_id) or lacks_bodies(sql, crawl):
            logging.getLogger("crawldb").warning(
                "Crawl %d is not in the full-text index: it has no bodies, or has not stopped.",
                crawl.id,
            )
        else:
            searchable.append(crawl.id)
    return searchable or [crawl_id]


def _names_in(query: str) -> set[str]:
    return set(map("".join, _TOKEN.findall(query.lower())))


def _names_in_users_views(sql: Sql, names: set[str]) -> set[str]:
    inspector = inspect(sql.connection)
    unread = {
        name.lower(): name for name in inspector.get_view_names() if not views.is_public(name)
    }
    found: set[str] = set()
    while used := unread.keys() & (names | found):
        found.update(*(_names_in(inspector.get_view_definition(unread.pop(name))) for name in used))
    return found
