"""Telling an app's shell, which is empty until its scripts have run, from an ordinary page."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from crawldb.extract import main_content
from crawldb.extract.page import APP_ROOT, SCRIPT, Page
from crawldb.model import CLICKS
from crawldb.web import urls

if TYPE_CHECKING:
    from turbohtml import Element

_MOST_WORDS = 10
_MOST_WORDS_AROUND_AN_APP, _MOST_WORDS_IN_A_SPLASH = 60, 3
_MOST_LINKS_AROUND_AN_APP = 60
_NAMES_A_ROOT = re.compile(
    r"(?i:(?:^|[_-])(?:root|app|application|mount|react|vue))(?![a-z])|^(?:main|content|view)$"
).search
_MAY_SAY_LOADING = re.compile(
    rb"oading(?<=[>\s][Ll]oading)(?:[^<>]{0,40}(?:\.\.|\xa6|\x85|;|wait\.?))?\s*<"
).search
_LOADING = re.compile(r"[Ll]oading(?:[\w ,]{0,40}(?P<dots>\.{2,}|…|please wait\.?))?").fullmatch
_NAMES_A_SPINNER = re.compile("load|spin|placeholder", re.IGNORECASE).search
_NO_PLACEHOLDER = "a,button,pre,code,h1,h2,h3,h4,h5,h6,th,dt,.sr-only,.visually-hidden,template"
_FORWARDS = re.compile(r"\blocation(?:\.href)?\s*=(?!=)|\blocation\.(?:replace|assign)\(").search
_IS_ALL_BEFORE_IT = re.compile(r"(?:[\w.]*setTimeout\([\w\s()=>{]*)?(?:\w+\.)*").fullmatch
_AWAITS_A_VISITOR = re.compile(
    r"""(?:\bon|["'.])(?:click|change|submit|key\w+)\b|^function\b"""
).search
_SAYS_WAIT = re.compile(r"\b(?:loading|please wait|enable javascript)\b", re.IGNORECASE).search


def is_shell(page: Page) -> bool:
    """Whether a visitor sees something else, or something more, once its scripts have run."""
    if not page.is_rendered and says_loading(page):
        return True
    return _is_empty_or_a_stub(page)


def says_loading(page: Page) -> bool:
    """Whether a part of its main content holds only that word, for a script to replace."""
    source = page.response.body
    first = source.find(b"oading")  # far faster than the pattern, which in turn spares the tree
    if not (first >= 0 and _MAY_SAY_LOADING(source, first) and page.html.select_one(SCRIPT)):
        return False
    content = main_content.find(page.html)
    left_out = set(content.left_out)
    return any(
        _is_a_placeholder(part)
        and not part.closest(_NO_PLACEHOLDER)
        and left_out.isdisjoint([part, *part.ancestors])
        for part in content.root.select("div,p,span,li,td,section,em,i")
        if len(part) <= 3 and not part.select_one("div,p,span,a,code")
    )


def _is_a_placeholder(part: Element) -> bool:
    """With no dots after it, the word may be a constant's name or a row's label."""
    found = _LOADING(part.text.strip())
    is_named_so = part.attr("id") is not None or _NAMES_A_SPINNER(part.attr("class") or "")
    return bool(found and (found["dots"] or is_named_so or part.attr("role") == "status"))


def _is_empty_or_a_stub(page: Page) -> bool:
    """It says next to nothing and leads nowhere, has only a menu and an empty root, or forwards."""
    has_links = leads_on(page)
    if has_links and page.links.kinds.count("a") > _MOST_LINKS_AROUND_AN_APP:
        return False
    if not (scripts := page.html.select(SCRIPT)):
        return False
    forwarding = [] if page.is_rendered or "refresh" in page.links.kinds else _forwarding(scripts)
    if any(_IS_ALL_BEFORE_IT(found.string, 0, found.start()) for found in forwarding):
        return True
    body = page.html.select_one("body")
    if body is None or len(said := body.to_text()) > 20 * _MOST_WORDS_AROUND_AN_APP:
        return False
    unseen = sum(len(element.to_text().split()) for element in body.select("noscript"))
    words = len(said.split()) - unseen
    if words <= _MOST_WORDS_AROUND_AN_APP and (
        forwarding or _has_only_empty_roots(body, page.is_rendered)
    ):
        return True
    if has_links or words > _MOST_WORDS:
        return False
    tags = {element.tag for element in body.select("*")}
    is_blank = not words and tags <= {"script"}
    return is_blank or any(tag in ("div", "main", "noscript") or "-" in tag for tag in tags)


def leads_on(page: Page) -> bool:
    """Whether a click on it leads to another page of its host."""
    links, site = page.links, urls.origin_of(page.url) + "/"
    for at, (target, kind) in enumerate(zip(links.targets, links.kinds, strict=True)):
        is_a_click = kind in CLICKS and target != page.url and target.startswith(site)
        if is_a_click and (kind != "refresh" or not links.elements[at].closest("noscript")):
            return True
    return False


def _forwarding(scripts: list[Element]) -> list[re.Match[str]]:
    """Where inline scripts go to another address, with no click or key to wait for."""
    codes = (script.text.strip() for script in scripts)
    found = (
        _FORWARDS(code) for code in codes if "location" in code and not _AWAITS_A_VISITOR(code)
    )
    return list(filter(None, found))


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
