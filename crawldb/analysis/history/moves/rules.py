"""The redirects that would lead each address of a former page to where it is now."""

import re
from collections import Counter
from itertools import takewhile

from crawldb.analysis.history.moves.departures import FormerPage, is_there
from crawldb.analysis.history.moves.move import Move, is_temporary
from crawldb.analysis.results import WantedRedirect
from crawldb.model import Crawl
from crawldb.store.read import moves as stored
from crawldb.store.sql import Sql
from crawldb.web import urls


def wanted(sql: Sql, found: list[Move], crawl: Crawl) -> tuple[list[WantedRedirect], str]:
    """For the new site, if every old URL comes to its own path there; or else for the old."""
    origin = urls.origin_of(crawl.base_url)
    suggested = [(move, move.suggestion) for move in found if move.suggestion]
    hosts = Counter(
        urls.origin_of(m.page.url) for m, _ in suggested if _fails_at_old_host(m, origin)
    )
    server = hosts.most_common(1)[0][0] if hosts else origin
    sources = [
        (source, to) for move, to in suggested for source in _sources(move.page, server, crawl)
    ]
    nearby = {name for pair in sources for url in pair for name in _names_for_a_file(url)}
    now = stored.answers(sql, [crawl.id], nearby)
    rules = []
    for source, destination in sources:
        if any(is_there(now.get(name)) for name in (source, f"{source}/index.html")):
            continue  # a rule would hide the page that has this name now
        if crawl.settings.is_in_folder(destination):
            clean = now.get(destination.removesuffix(".html"))
            destination = clean.url if clean and clean.page == destination else destination
            destination = re.sub(r"/index\.html$", "/", destination)
        is_local = urls.origin_of(destination) == server
        rules.append(WantedRedirect(source[len(server) :], destination[len(server) * is_local :]))
    return rules, server


def _names_for_a_file(url: str) -> tuple[str, ...]:
    return url, url.removesuffix(".html"), f"{url}/index.html"


def _sources(page: FormerPage, server: str, crawl: Crawl) -> list[str]:
    """Each name that the page had, on this server."""
    found = []
    for address in (*page.aliases, page.address):
        source = address.url if urls.origin_of(address.url) == server else address.same_path
        source = source.removesuffix("index.html") if address.url.endswith("/") else source
        found.append(source)
        if source.endswith("/") and crawl.settings.is_on_cloudflare:
            found.append(source.removesuffix("/"))  # to it, that is another path
    return list(dict.fromkeys(name for name in found if name.startswith(f"{server}/")))


def _fails_at_old_host(move: Move, origin: str) -> bool:
    """Its old URL does not lead to its path on the new site, or not for good."""
    before = list(takewhile(lambda answer: answer.url != move.address.same_path, move.chain))
    is_at_fault = len(before) == len(move.chain) or any(map(is_temporary, before))
    return is_at_fault and urls.origin_of(move.chain[0].url) != origin
