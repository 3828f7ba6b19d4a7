"""The facts about a page, each declared once.

From a declaration follow its part in the document's digest, its column in `_document`, and, if it
has a meaning, its column in the `pages` view. Add a new one at the end, raise VERSION, and
generate a revision.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from itertools import compress, count
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from urllib.parse import unquote

from xxhash import xxh3_64_intdigest

from crawldb.extract import directives, main_content, shells, text
from crawldb.extract.blocks import Blocks
from crawldb.extract.page import INERT, Page, tidy
from crawldb.model import RenderedHeader
from crawldb.web import endings

if TYPE_CHECKING:
    from turbohtml import Element

# Raised whenever the same response would give other facts or links, so a recrawl reads it anew.
VERSION = 7

Reader = TypeVar("Reader", bound=Callable[[Page], Any])


class Fact(NamedTuple):
    name: str
    type: type
    read: Callable[[Page], Any]
    meaning: str | None  # None keeps it out of the view
    default: Any  # for a style sheet; if it is None, the column may be NULL


FACTS: list[Fact] = []


def fact(kind: type, meaning: str | None = None, default: Any = None) -> Callable[[Reader], Reader]:
    def declare(read: Reader) -> Reader:
        FACTS.append(Fact(read.__name__, kind, read, meaning, default))
        return read

    return declare


@fact(str, "The page's title.")
def title(page: Page) -> str | None:
    titles = (e for e in page.notable["title"] if not e.closest("svg"))
    return next((tidy(element.text) for element in titles), None) or None


@fact(str, "The URL of its rel=canonical link.")
def canonical(page: Page) -> str | None:
    return next((page.links.targets[at] for at in _link_elements(page, "canonical")), None)


@fact(bool, "Whether a robots meta tag or header says noindex.", default=False)
def noindex(page: Page) -> bool:
    return not _robots_directives(page).isdisjoint(["noindex", "none"])


@fact(bool, "Whether one says nofollow.", default=False)
def nofollow(page: Page) -> bool:
    return not _robots_directives(page).isdisjoint(["nofollow", "none"])


@fact(str, default="")
def emails(page: Page) -> str:
    """The addresses in its text and its mailto: links."""
    mailto = _MAILTO.findall("\n" + "\n".join(page.links.targets))
    found = set(_addresses(unquote(" ".join(mailto))))
    first_at_sign = page.response.body.find(b"@")
    if first_at_sign >= 0 and _MAY_HOLD_AN_ADDRESS(page.response.body, first_at_sign):
        has_inert = page.html.select_one(INERT) is not None
        tree = text.without(page.html, ()) if has_inert else page.html
        found.update(_addresses(" ".join(tree.strings)))
        # One that tags break up is whole only in the running text, where others gain a neighbour.
        running = set(_addresses(" ".join(map(text.lines, tree.select("body")))))
        found |= {one for one in running - found if not any(other in one for other in found)}
    return " ".join(sorted(found))


@fact(bool)
def needs_scripts(page: Page) -> bool:
    return shells.is_shell(page)


@fact(bool)
def asks_for_password(page: Page) -> bool:
    inputs = page.notable["input"]
    return any((element.attr("type") or "").lower() == "password" for element in inputs)


@fact(str, "Its meta description.")
def description(page: Page) -> str | None:
    return next(filter(None, map(tidy, _meta_contents(page, "description"))), None)


@fact(str, "Its first top-level heading that has any text.")
def h1(page: Page) -> str | None:
    for heading in page.notable["h1"]:
        if said := _without_permalink_sign(text.label(heading)) or _alt_texts(heading):
            return said
    return None


@fact(str, "The lang attribute of its html element.")
def lang(page: Page) -> str | None:
    return tidy(page.html.attr("lang") or page.html.attr("xml:lang") or "") or None


@fact(str)
def alternates(page: Page) -> str | None:
    """Its hreflang links, as a JSON array of [language, URL]."""
    links = page.links
    pairs = [
        (tidy(language), links.targets[at])
        for at in _link_elements(page, "alternate")
        if (language := links.elements[at].attr("hreflang")) is not None
    ]
    return json.dumps(list(dict.fromkeys(pairs)), separators=(",", ":")) if pairs else None


@fact(bytes)
def outline(page: Page) -> bytes | None:
    if not page.options.outlines_text:
        return None
    return Blocks(main_content.find(page.html)).outline().pack()


@fact(int)
def text_digest(page: Page) -> int | None:
    """In place of the outline, at a tenth of its cost. It takes in an unmarked template too."""
    if page.options.bodies or not page.options.reads_text:
        return None
    root, _ = main_content.find_root(page.html)
    said = root.to_text() if root.select_one("script") else root.text
    return xxh3_64_intdigest(said.encode(errors="replace")) >> 1


@fact(str)
def forwards_to(page: Page) -> str | None:
    """Where its meta refresh leads, if that is another page: it is then a redirect stub."""
    links = page.links
    target = links.targets[links.kinds.index("refresh")] if "refresh" in links.kinds else page.url
    return None if target == page.url else target


@fact(bool, "Whether it was run in a browser, so that the rest is of its DOM.", default=False)
def rendered(page: Page) -> bool:
    return page.is_rendered


@fact(str)
def script_errors(page: Page) -> str | None:
    """Those that nothing caught while it was rendered, a line each."""
    header = RenderedHeader.among(page.response.headers)
    return "\n".join(header.errors) if header and header.errors else None


# In the source, so that the text of most pages is never built. The NUL is for UTF-16.
_MAY_HOLD_AN_ADDRESS = re.compile(rb"@[\w-]{0,63}+(?:<[^<>]*+>[\w-]{0,63}+){0,8}+[.&\0]").search
_MAILTO = re.compile(r"\nmailto:([^?\n]+)")
_EMAIL_DOMAIN = re.compile(r"@(?:[a-zA-Z0-9-]{1,63}\.){1,8}([a-zA-Z]{2,24})\b")
_EMAIL_NAME = re.compile(r"(?<![\w.%+/:-])[a-zA-Z0-9][\w.%+-]*\Z", re.ASCII)


def _without_permalink_sign(heading: str) -> str:
    said = heading.removeprefix("# ")
    return (said[:-2] if said.endswith((" #", " §")) else said.rstrip("¶🔗\u200b")).rstrip()


def _alt_texts(element: Element) -> str:
    return tidy(" ".join(image.attr("alt") or "" for image in element.iter_elements("img")))


def _link_elements(page: Page, rel: str) -> Iterator[int]:
    """The positions of the links that are a <link> with this rel."""
    links = page.links
    for at in compress(count(), links.rels) if rel in "".join(links.rels) else ():
        if rel in links.rels[at].split() and links.kinds[at] == "link":
            yield at


def _meta_contents(page: Page, *names: str) -> list[str]:
    return [element.attr("content") or "" for name, element in page.metas if name in names]


def _robots_directives(page: Page) -> set[str]:
    metas = _meta_contents(page, "robots", "crawldb")
    header = page.response.headers.get("x-robots-tag")
    return directives.for_crawler("crawldb", metas, header) if metas or header else set()


def _addresses(said: str) -> Iterator[str]:
    for domain in _EMAIL_DOMAIN.finditer(said):
        name = _EMAIL_NAME.search(said, max(0, domain.start() - 64), domain.start())
        if name and domain[1].lower() not in endings.IMAGES | endings.CODE:  # logo@2x.png
            yield name[0] + domain[0]
