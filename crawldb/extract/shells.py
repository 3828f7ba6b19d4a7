"""Telling an app's shell, which is empty until its scripts have run, from an ordinary page."""

from crawldb.extract.page import APP_ROOT, APP_ROOT_IDS, Page
from crawldb.model import CLICKS

_MOST_WORDS = 10
_MOST_WORDS_AROUND_AN_APP, _MOST_WORDS_IN_A_SPLASH = 60, 3
_IDS_LOOKED_AT = 20  # a shell has few


def is_shell(page: Page) -> bool:
    """It says next to nothing and leads nowhere, or it has only a menu and an empty app root."""
    has_root_id = len(page.ids) <= _IDS_LOOKED_AT and not set(page.ids).isdisjoint(APP_ROOT_IDS)
    leads_on = _leads_on(page)
    if leads_on and not has_root_id:
        return False
    body = page.tree.select_one("body")
    if body is None or not page.tree.select_one('script:not([type*="json"])'):
        return False
    unseen = sum(len(element.text.split()) for element in body.select("script,style,noscript"))
    words = len(body.text.split()) - unseen
    root = body.select_one(APP_ROOT) if words <= _MOST_WORDS_AROUND_AN_APP else None
    if root is not None and not root.select_one("a[href],img,input,canvas,template"):
        is_empty = len(root.to_text().split()) <= _MOST_WORDS_IN_A_SPLASH * (not page.is_rendered)
        if is_empty:
            return True
    if leads_on or words > _MOST_WORDS:
        return False
    tags = {element.tag for element in body.select("*")}
    is_blank = not words and tags <= {"script"}
    return is_blank or any(tag in ("div", "main", "noscript") or "-" in tag for tag in tags)


def _leads_on(page: Page) -> bool:
    links, site = page.links, page.url[: page.url.index("/", 8) + 1]
    for at, (target, kind) in enumerate(zip(links.targets, links.kinds, strict=True)):
        is_a_click = kind in CLICKS and target != page.url and target.startswith(site)
        if is_a_click and (kind != "refresh" or not links.elements[at].closest("noscript")):
            return True
    return False
