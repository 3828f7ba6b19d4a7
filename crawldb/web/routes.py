"""An app's routes that stand in a fragment, as `#/cart` and `#!cart` do. Each is a page.

They are the only stored URLs that have a `#`.
"""

import re

from crawldb.web import urls

_ROUTE = re.compile(r"(!/|[!/])([^#]*)#?(.*)", re.DOTALL).fullmatch
_DOCSIFY_ID = re.compile(r"[?&]id=([^&#]*)$")


def document_of(url: str) -> str:
    """What the server is asked for."""
    return url.partition("#")[0]


def is_route(url: str) -> bool:
    return "#" in url


def root_of(url: str) -> str:
    """Of a route: its document, and the mark that all its app's routes start with."""
    document, _, route = url.partition("#")
    return f"{document}#{found[1]}" if (found := _ROUTE(route)) else document


def as_path(url: str) -> str:
    """As it would be spelled in an app that has its routes in the path."""
    if not is_route(url):
        return url
    return f"{urls.origin_of(url)}/{url[len(root_of(url)) :]}"


def bare(path: str) -> str:
    """Less what a router takes for the same: a last slash, `.html`, or `/index.html`."""
    return path.rstrip("/").removesuffix(".html").removesuffix("/index")


def join(target: str, fragment: str, is_docsify: bool = False) -> tuple[str, str]:
    """A link's target with any route that its fragment names, and what is left of that."""
    if found := _ROUTE(fragment):
        mark, route, fragment = found.groups()
        target = f"{target}#{mark}{route}"
    if is_docsify and (heading := _DOCSIFY_ID.search(target)):
        target, fragment = target[: heading.start()], heading[1]
    return document_of(target) if target == root_of(target) else target, fragment
