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
_NAMED_MENU = ",".join(
    f"[id*={name} i],[class*={name} i]" for name in ("nav", "menu", "sidebar", "breadcrumb")
)
_NAMES_NAVIGATION = re.compile(r"(?:\b|_|top|sub|main|page)nav(?!al|y)", re.IGNORECASE).search
_LONGEST_BAR = 250


class MainContent(NamedTuple):
    root: Element
    left_out: list[Element]
    is_marked: bool  # by <main> or role=main
    misread: list[Element]

    def text(self) -> str:
        return text.lines(self.root, self.left_out, self.misread)

    def copy(self) -> Element:
        return text.without(self.root, self.left_out)


def find(tree: Document | Element) -> MainContent:
    root, is_marked = find_root(tree)
    return _within(root, is_marked)


def find_root(tree: Document | Element) -> tuple[Element, bool]:
    """The element that is marked as main, or else the body; and whether it is the first."""
    for selector in _MAIN:
        main = tree.select_one(selector)
        if main is not None and next(main.stripped_strings, None) and not main.closest("template"):
            return main, True
    return tree.select_one("body") or tree.select("frameset")[0], False


def _within(root: Element, is_marked: bool) -> MainContent:
    unusual = list(root.iter_elements(_LOOKED_FOR, include_self=True))
    suspects = list(filter(_is_set_aside, root.select(_MAY_BE_HIDDEN_OR_A_LANDMARK)))
    certain = []
    for element in unusual:
        if element.tag in _NEVER_READ:
            certain.append(element)
        elif element.tag in _LANDMARKS and _is_template_landmark(element, is_marked):
            suspects.append(element)
    if not is_marked:
        suspects += root.select(_NAMED_TEMPLATE)
        suspects += filter(_is_a_menu, root.select(_NAMED_MENU))
    left_out = [e for e in certain + _not_around_the_content(suspects, root) if e != root]
    return MainContent(root, left_out, is_marked, [e for e in unusual if e.tag in text.MISREAD])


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
    if _is_mostly_links(named):
        return True
    is_a_bar = _NAMES_NAVIGATION(f"{named.attr('id')} {named.attr('class')}")
    return bool(is_a_bar) and len(named.select("a[href]")) > 1 and _length(named) <= _LONGEST_BAR


def _is_mostly_links(element: Element) -> bool:
    links = element.select("a[href]")
    return len(links) > 1 and 2 * sum(map(_length, links)) >= _length(element)


def _not_around_the_content(suspects: list[Element], root: Element) -> list[Element]:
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
    return len("".join(element.to_text().split()))
