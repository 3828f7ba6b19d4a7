"""Naming the URLs that multiplied, with the options that keep them out of a crawl."""

import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote

from crawldb import families
from crawldb.model import Crawl, count
from crawldb.store.read import queries
from crawldb.store.sql import Sql

_NAMED = 4
_MOST_OPTIONS = 8
_LONG_QUEUE, _QUEUE_SAMPLE = 200, 5000
_IS_PLAIN_NAME = re.compile(r"[\w.%\[\]-]+").fullmatch
# Without these, real pages are likely to be lost.
_NAMES_A_PAGE = {"id", "p", "page", "paged", "start", "offset", "title", "route", "view", "path"}


def sentences(sql: Sql, crawl: Crawl, again: str) -> Iterator[str]:
    if patterns := queries.trap_patterns(sql, crawl.id):
        skipped = sum(urls for _, urls in patterns)
        named = [f"{pattern} ({urls:,})" for pattern, urls in patterns[:_NAMED]]
        named += [count(len(patterns) - _NAMED, "other pattern")] * (len(patterns) > _NAMED)
        names = [families.parameter_names(p) for p, _ in patterns if "{number}" not in p]
        yield (
            f"Skipped {count(skipped, 'URL')} as traps, since others like them brought "
            f"nothing new: {', '.join(named)}. If they are real pages, run "
            f"`{again} --follow-traps`, best with --max-pages."
            + _how_to_drop([of_one[0] for of_one in names if len(of_one) == 1])
        )
    if len(queued := queries.last_queued_urls(sql, crawl.id, _QUEUE_SAMPLE)) >= _LONG_QUEUE:
        uses = Counter(name for url in queued for name in set(families.parameter_names(url)))
        common = [name for name, urls in uses.most_common(_MOST_OPTIONS) if 5 * urls > len(queued)]
        if how := _how_to_drop(common):
            yield f"Much of the queue has the parameters {', '.join(common)}.{how}"


def _how_to_drop(names: list[str]) -> str:
    """A site's text must not become a shell's."""
    wanted = [n for n in dict.fromkeys(names) if _IS_PLAIN_NAME(n) and n not in _NAMES_A_PAGE]
    options = [
        f"--drop-param '{name.replace('[', '[[]')}'" if "[" in name else f"--drop-param {name}"
        for name in map(unquote, wanted[:_MOST_OPTIONS])
        if _IS_PLAIN_NAME(name)
    ]
    return f" If no real page needs them, recrawl with {' '.join(options)}." if options else ""
