"""The images that HTML itself does not count as references: lazy-loaded ones, and previews."""

import re
from collections.abc import Iterator, Mapping

from turbohtml import Element

UNLISTED = "unlisted"  # stands for the attribute of such a reference
LAZY_TAGS = ("img", "source", "iframe", "video")

_LAZY = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-poster")
_LAZY_SETS = ("data-srcset", "data-lazy-srcset")
_EVERY_LAZY = frozenset(_LAZY + _LAZY_SETS)
_PREVIEW = re.compile(
    r"og:(?:image|video|audio)(?::(?:secure_)?url)?|twitter:image(?::src)?|msapplication-tileimage"
).fullmatch
# Other scripts keep templates, flags and ids in the same attributes.
_IS_URL = re.compile(r"(?!holder\.js/|data:|none$)[^{}<>]*[./][^{}<>]*").fullmatch


def references(notable: Mapping[str, list[Element]]) -> Iterator[tuple[Element, str, str]]:
    for meta in notable["meta"]:
        name = meta.attr("property") or meta.attr("name") or ""
        if _PREVIEW(name.strip().lower()) and _IS_URL(href := meta.attr("content") or ""):
            yield meta, UNLISTED, href
    for tag in LAZY_TAGS:
        for element in notable[tag]:
            if not _EVERY_LAZY.isdisjoint(element.attrs):
                yield from ((element, UNLISTED, href) for href in _lazy_urls(element))


def kind(element: Element) -> str:
    """A frame that waits for a script, or for consent, is no click."""
    if element.tag == "meta":
        name = element.attr("property") or element.attr("name") or ""
        return "img" if "image" in name.lower() else "media"
    return "img" if element.tag == "img" or element.closest("picture") else "media"


def _lazy_urls(element: Element) -> Iterator[str]:
    hrefs = [element.attr(name) or "" for name in _LAZY]
    for candidates in filter(None, map(element.attr, _LAZY_SETS)):
        hrefs += [href for _, _, href in Element("img", {"srcset": candidates}).links()]
    loaded = element.attr("src")
    return (href for href in dict.fromkeys(hrefs) if href != loaded and _IS_URL(href))
