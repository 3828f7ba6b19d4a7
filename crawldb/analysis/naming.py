"""Finding the URL that a user means by PAGE."""

from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from urllib.parse import quote

from crawldb.errors import UnknownPageError, UsageError
from crawldb.messages import Advice, command
from crawldb.model import Crawl, levels
from crawldb.store.read import lookups
from crawldb.store.sql import Row, Sql
from crawldb.web import routes, urls

_MOST_LISTED = 10
_MOST_COMPARED = 50_000


def find_page(sql: Sql, crawl: Crawl, page: str, crawl_ids: Sequence[int] = ()) -> Row:
    """The visit of a full URL, a path from the site's root, or an ending that only one URL has.

    With `crawl_ids`, a URL that any of those crawls met will do.
    """
    document, _, fragment = page.strip().partition("#")
    if (route := routes.join(document, fragment)[0]) != document:
        with suppress(UsageError):  # an app's route is a page only where it was rendered
            return _find(sql, crawl, route, crawl_ids)
    return _find(sql, crawl, document, crawl_ids)


def _find(sql: Sql, crawl: Crawl, page: str, crawl_ids: Sequence[int]) -> Row:
    among = list(crawl_ids or [crawl.id])
    ending = quote(page, safe="%/:?=&!$'()*+,;@[]|^~\\{}`#", errors="replace")
    whole = [ending, ending + "/"]
    if ending.startswith("/"):
        whole = [urls.origin_of(root) + ending for root in crawl.state.roots[:100]]
    if crawl.settings.folder:
        whole += [url + "index.html" for url in whole]
        whole += [url.replace("/#", "/index.html#", 1) for url in whole]
    found = lookups.by_url(sql, among, whole)
    found = [row for row in found if row.url == ending] or found
    if not found and ending:
        found = lookups.by_ending(sql, among, ending)
        if not found and crawl.settings.folder and ending.endswith("/"):
            found = lookups.by_ending(sql, among, ending + "index.html")
    found = [row for row in found if crawl_ids or levels.is_reached(row.level)]
    found = [row for row in found if levels.is_page(row.level)] or found
    found = [row for row in found if row.url.endswith("/" + ending)] or found
    candidates = sorted({row.url for row in found})
    if len(candidates) > 1:
        more = len(candidates) - _MOST_LISTED
        listed = [*candidates[:_MOST_LISTED], *([f"and {more:,} more"] if more > 0 else [])]
        raise UsageError(f"{page} could be any of these. Give more of the URL:{_lines(listed)}")
    if not found:
        raise UnknownPageError(f"No URL ends with {page}.", _nearest(sql, crawl, ending))
    row = found[-1]
    return lookups.by_id(sql, row.crawl_id, row.node_id) if row.alias_id and not crawl_ids else row


def _nearest(sql: Sql, crawl: Crawl, ending: str) -> str:
    ending = ending.removeprefix("/")
    depth = ending.count("/") + 1
    by_ending: dict[str, str] = {}
    for url in lookups.some_pages(sql, crawl.id, _MOST_COMPARED):
        by_ending.setdefault("/".join(url.split("/")[-depth:]).lower(), url)
    near = [by_ending[match] for match in get_close_matches(ending.lower()[-200:], by_ending, 5)]
    return (
        f"These URLs of the crawl are spelled most like it:{_lines(near)}"
        if near
        else Advice("{} lists the crawl's pages.", command("pages"))
    )


def _lines(items: list[str]) -> str:
    return "".join(f"\n  {item}" for item in items)
