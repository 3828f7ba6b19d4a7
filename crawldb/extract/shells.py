"""Telling an app's shell, which is empty until its scripts have run, from an ordinary page."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from crawldb.extract.page import APP_ROOT, SCRIPT, Page
from crawldb.model import CLICKS

if TYPE_CHECKING:
    from turbohtml import Element

_MOST_WORDS = 10
_MOST_WORDS_AROUND_AN_APP, _MOST_WORDS_IN_A_SPLASH = 60, 3
_MOST_LINKS_AROUND_AN_APP = 60
_NAMES_A_ROOT = re.compile(
    r"(?i:(?:^|[_-])(?:root|app|application|mount|react|vue))(?![a-z])|^(?:main|content|view)$"
).search
_SAYS_WAIT = re.compile(r"\b(?:loading|please wait|enable javascript)\b", re.IGNORECASE).search


def is_shell(page: Page) -> bool:
    """It says next to nothing and leads nowhere, or it has only a menu and an empty app root."""
    has_links = leads_on(page)
    if has_links and page.links.kinds.count("a") > _MOST_LINKS_AROUND_AN_APP:
        return False
    if not page.html.select_one(SCRIPT):
        return False
    body = page.html.select_one("body")
    if body is None or len(said := body.to_text()) > 20 * _MOST_WORDS_AROUND_AN_APP:
        return False
    unseen = sum(len(element.to_text().split()) for element in body.select("noscript"))
    words = len(said.split()) - unseen
    if words <= _MOST_WORDS_AROUND_AN_APP and _has_only_empty_roots(body, page.is_rendered):
        return True
    if has_links or words > _MOST_WORDS:
        return False
    tags = {element.tag for element in body.select("*")}
    is_blank = not words and tags <= {"script"}
    return is_blank or any(tag in ("div", "main", "noscript") or "-" in tag for tag in tags)


def leads_on(page: Page) -> bool:
    """Whether a click on it leads to another page of its host."""
    links, site = page.links, page.url[: page.url.index("/", 8) + 1]
    for at, (target, kind) in enumerate(zip(links.targets, links.kinds, strict=True)):
        is_a_click = kind in CLICKS and target != page.url and target.startswith(site)
        if is_a_click and (kind != "refresh" or not links.elements[at].closest("noscript")):
            return True
    return False


def _has_only_empty_roots(body: Element, is_rendered: bool) -> bool:
    """Once scripts have run, only a framework's own root is telling."""
    roots = body.select(APP_ROOT)
    if not is_rendered:
        named = (e for e in body.select("div[id]") if _NAMES_A_ROOT(e.attr("id") or ""))
        roots = roots or [*named, *body.select("main")]
    return bool(roots) and all(_is_empty(root, is_rendered) for root in roots)


def _is_empty(root: Element, is_rendered: bool) -> bool:
    """It may hold a logo and a word of welcome, or a request to wait."""
    if root.select_one("a[href],input,canvas,video,iframe,template"):
        return False
    said, is_a_frameworks = root.to_text(), root.matches(APP_ROOT) and not is_rendered
    if _SAYS_WAIT(said) or (is_a_frameworks and len(said.split()) <= _MOST_WORDS_IN_A_SPLASH):
        return True
    return not said.strip() and not root.select_one("img,svg")
