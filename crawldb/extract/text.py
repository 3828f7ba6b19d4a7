"""Text as a visitor reads it: a line for each block, so that neighbouring words stay apart."""

from __future__ import annotations

import copy
from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING

from crawldb.extract.page import INERT, tidy

if TYPE_CHECKING:
    from turbohtml import Element, PlainText

TABLE_PARTS = ("table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th")
UNKNOWN_BLOCKS = (  # which turbohtml runs into their neighbours
    *("button", "center", "dialog", "dir", "fieldset", "form", "hgroup", "label", "legend"),
    *("marquee", "option", "search", "text"),
)
# It would also put a table's row on one line, number a list's items, and show no shadow root.
MISREAD = frozenset([*TABLE_PARTS, *UNKNOWN_BLOCKS, "ol", "template"])


def lines(
    element: Element, left_out: Collection[Element] = (), misread: list[Element] | None = None
) -> str:
    """Its text, apart from that of some of the elements within it. Lines may be blank.

    `misread` has those within it of the tags in `MISREAD`, if the caller has found them already.
    They are renamed while the text is read, and then put back: a copy would take as long again.
    """
    if misread is None:
        misread = list(element.iter_elements(MISREAD, include_self=True))
    new_tags = dict.fromkeys(misread, "div") | dict.fromkeys(left_out, "script")
    old_tags = {one: one.tag for one in new_tags}
    if "template" in old_tags.values():  # which cannot be renamed
        copied = without(element, left_out)
        return lines(copied) if copied.tag != "template" else ""
    try:
        for one, tag in new_tags.items():
            one.tag = tag
        return element.to_text(_plain())
    finally:
        for one, tag in old_tags.items():
            one.tag = tag


def one_line(element: Element) -> str:
    return " ".join(lines(element).split())


def label(element: Element) -> str:
    """As `one_line`, of bounded length."""
    is_mere_text = len(element) == 1 and not len(element[0])
    return tidy(element.to_text() if is_mere_text else lines(element))


def without(element: Element, left_out: Collection[Element]) -> Element:
    """A copy that lacks some of the elements within it, and its inert templates."""
    copied = copy.deepcopy(element)
    if unwanted := set(left_out):
        tags = {one.tag for one in unwanted}
        pairs = list(zip(element.iter_elements(tags), copied.iter_elements(tags), strict=True))
        for original, its_copy in pairs:
            if original in unwanted:
                its_copy.extract()
    return copied.remove(INERT).strip_tags("template")


@cache
def _plain() -> PlainText:
    from turbohtml import PlainText

    return PlainText(layout="strict", bullet="")
