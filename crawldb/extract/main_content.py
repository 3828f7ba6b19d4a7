"""A page's main content, as far as its own markup tells. What repeats across pages goes later."""

from __future__ import annotations

import re
from functools import cache
from itertools import filterfalse
from typing import TYPE_CHECKING, NamedTuple

from crawldb.extract import text

if TYPE_CHECKING:
    from turbohtml import Document, Element

_MAIN = ("main:not([hidden])", "[role=main]:not([hidden])")
_NEVER_READ = (
    *("annotation", "audio", "canvas", "datalist", "iframe", "noembed", "noframes", "rp", "rt"),
    *("select", "svg", "textarea", "video"),
)
_LANDMARKS = ("nav", "header", "footer", "aside", "dialog", "noscript")
_LOOKED_FOR = (*_NEVER_READ, *_LANDMARKS, *text.MISREAD)
_ROLES = {"navigation", "search", "banner", "contentinfo", "complementary", "dialog", "alertdialog"}
_HIDDEN = "[hidden]:not([hidden=until-found]),[style*='display:none' i],[style*='display: none' i]"
_MAY_BE_HIDDEN_OR_A_LANDMARK = "[hidden],[role]:not([role^=tab]),[style*=none]"
_NAMED_TEMPLATE = ",".join(
    f"#{name},.{name}"
    for name in ("footer", "site-footer", "page-footer", "colophon", "masthead", "cookie-banner")
)
_MAY_BE_A_MENU = ",".join(
    f"[id*={name} i],[class*={name} i]" for name in ("nav", "menu", "sidebar", "breadcrumb")
)
_NAMES_A_MENU = re.compile(
    r"(?<![a-z])(?:top|sub|main|page|side)?"
    r"(?:(?P<bar>nav(?:bar|header|footer|igation)?)|menu|sidebar|breadcrumb)s?(?![a-z])"
).search
_LONGEST_BAR = 250
# These put a part of their template within the main content, and only on some of their pages.
_BY_GENERATOR = {
    "MediaWiki": ".printfooter,.noprint,.mw-jump-link,.mw-editsection",
    "WordPress": "#respond",
}


class MainContent(NamedTuple):
    root: Element
    left_out: list[Element]
    is_marked: bool  # by <main>, role=main or <article>
    misread: list[Element]

    def text(self) -> str:
        return text.lines(self.root, self.left_out, self.misread)

    def copy(self) -> Element:
        return text.without(self.root, self.left_out)


def find(tree: Document | Element) -> MainContent:
    root, is_marked = find_root(tree)
    unusual = list(root.iter_elements(_LOOKED_FOR))
    suspects = list(filter(_is_set_aside, root.select(_MAY_BE_HIDDEN_OR_A_LANDMARK)))
    suspects += (e for e in unusual if e.tag in _LANDMARKS and _is_template_landmark(e, is_marked))
    if not is_marked:
        suspects += root.select(_NAMED_TEMPLATE)
        suspects += filter(_is_a_menu, root.select(_MAY_BE_A_MENU))
    generator = tree.select_one("meta[name=generator]")
    if generator and (named := _BY_GENERATOR.get(f"{generator.attr('content')}".split(" ")[0])):
        suspects += root.select(named)
    left_out = [e for e in unusual if e.tag in _NEVER_READ] + _not_the_content(suspects, root)
    misread = [e for e in (root, *unusual) if e.tag in text.MISREAD]
    return MainContent(root, left_out, is_marked, misread)


def find_root(tree: Document | Element) -> tuple[Element, bool]:
    """The element marked as main, or the page's one article; or else, with False, the body."""
    for selector in _MAIN:
        main = tree.select_one(selector)
        if main is not None and next(main.stripped_strings, None) and not main.closest("template"):
            return main, True
    body = tree.select_one("body") or tree.select("frameset")[0]
    articles = body.select("article:not(article article)")
    if len(articles) == 1 and _is_the_article(articles[0], body):
        return articles[0], True
    return body, False


def _is_the_article(article: Element, body: Element) -> bool:
    """Rather than a teaser beside the page's own text."""
    if article.closest("template,aside,nav,footer"):
        return False
    around = [e for e in body.iter_elements(_LANDMARKS) if not e.closest("article")]
    beside = "".join(text.lines(body, [article, *around]).split())
    return _length(article) > 3 * len(beside)


def _is_set_aside(element: Element) -> bool:
    role = (element.attr("role") or "").strip().lower()
    return role in _ROLES or (role != "tabpanel" and element.matches(_HIDDEN))


def _is_template_landmark(element: Element, in_main: bool) -> bool:
    """Within content, a header holds its heading, and an aside is a note unless it is a menu."""
    match element.tag:
        case "header":
            return not (in_main or element.closest("article,section"))
        case "aside":
            return not (in_main or element.closest("article")) or _is_mostly_links(element)
        case "footer":
            return not element.closest("blockquote,figure")
    return True


def _is_a_menu(named: Element) -> bool:
    """A restaurant's menu is content. A bar of "previous" and "next" has titles by its links."""
    names = re.sub("(?<=[a-z])(?=[A-Z])", " ", f"{named.attr('id')} {named.attr('class')}").lower()
    if not (name := _NAMES_A_MENU(names)):
        return False
    is_a_bar = name["bar"] and len(named.select("a[href]")) > 1 and _length(named) <= _LONGEST_BAR
    return bool(is_a_bar) or _is_mostly_links(named, 0.95 if "menu" in name[0] else 0.5)


def _is_mostly_links(element: Element, share: float = 0.5) -> bool:
    links = element.select("a[href]")
    return len(links) > 1 and sum(map(_length, links)) >= share * _length(element)


def _not_the_content(suspects: list[Element], root: Element) -> list[Element]:
    """A tag left open, or a name such as `has-sidebar`, can put a whole page in a suspect."""
    if not suspects:
        return []
    heading = root.select_one("h1")
    around_heading = set(heading.ancestors) if heading else set()
    whole = cache(lambda: _length(root))

    def holds_the_content(element: Element) -> bool:
        if element in around_heading:
            return True
        if element.tag == "footer" or element.select_one("p") is None:
            return False
        awaits_a_script = element.tag == "noscript" or element.matches(_HIDDEN)
        return _length(element) >= whole() * (0.9 if awaits_a_script else 1)

    return list(filterfalse(holds_the_content, suspects))


def _length(element: Element) -> int:
    """In letters and digits, since bullets and the signs between links are no text."""
    return len(re.sub(r"\W+", "", element.to_text()))
