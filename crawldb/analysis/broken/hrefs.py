"""Links as their authors wrote them. No crawl pays to store that: it is read from the page."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from crawldb.analysis.content.reading import files_at, read_each
from crawldb.extract import stored
from crawldb.model import Crawl
from crawldb.store.sql import Sql
from crawldb.web import urls

BrokenLink = dict[str, Any]  # a row of `broken_links`

_AT_ONCE = 50_000


def with_hrefs(sql: Sql, crawl: Crawl, links: Iterable[BrokenLink]) -> Iterator[BrokenLink]:
    """Each gains `href`, which is None if its page was not stored."""
    remaining = iter(links)
    while some := list(islice(remaining, _AT_ONCE)):
        add_hrefs(sql, crawl, some)
        yield from some


def add_hrefs(sql: Sql, crawl: Crawl, links: Sequence[BrokenLink]) -> None:
    # A template writes its link the same way throughout a directory, so one page there is read.
    alike: dict[tuple[Any, ...], BrokenLink] = {}
    models = [alike.setdefault(_in_directory(k), k) if k["template"] else k for k in links]
    wanted: dict[str, list[stored.LinkKey]] = defaultdict(list)
    for link, model in zip(links, models, strict=True):
        if link is model:
            wanted[link["source"]].append(_place(link))
    batches = (
        [file._replace(extra=tuple(wanted[file.url])) for file in batch]
        for batch in files_at(sql, crawl, list(wanted))
    )
    found = dict(read_each(partial(stored.hrefs, crawl.settings.for_workers), batches))
    for link, model in zip(links, models, strict=True):
        link["href"] = found.get(model["source"], {}).get(_place(model))


def _in_directory(link: BrokenLink) -> tuple[Any, ...]:
    return urls.directory_of(link["source"]), link["target"], link["fragment"], link["text"]


def _place(link: BrokenLink) -> stored.LinkKey:
    return link["target"], link["fragment"] or "", link["line"] or 0, link["text"]
