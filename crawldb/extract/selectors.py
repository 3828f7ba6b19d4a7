"""A user's selectors: CSS, with `::attr(NAME)` or `::text`, or XPath."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import turbohtml
from turbohtml import Element, Node

from crawldb.errors import UsageError
from crawldb.extract import text
from crawldb.extract.parsers import Tree

Value = str | float | None

_IS_XPATH = re.compile(r"\(|/|\.\.?/|[a-z][\w-]*\(").match
_PSEUDO_ELEMENT = re.compile(r"""::(?:text|attr\(\s*["']?([^\s"'()]+)["']?\s*\))$""")


class Selector:
    def __init__(self, written: str) -> None:
        self._written = written = written.strip()
        self._is_xpath = bool(_IS_XPATH(written))
        pseudo = None if self._is_xpath else _PSEUDO_ELEMENT.search(written)
        self._css = written[: pseudo.start()] if pseudo else written
        self._attribute = pseudo and pseudo[1] and pseudo[1].lower()
        # An XPath expression gives the same type on any page, so one page shows it, and any fault.
        sample = self._evaluate(turbohtml.parse("<p>"))
        self.type: type = {float: float, bool: int}.get(type(sample), str)

    def values(self, tree: Tree) -> Iterator[Value]:
        """In the order of the page."""
        found = self._evaluate(tree)
        if not isinstance(found, list):
            return iter([_scalar(found)])
        if self._attribute:
            found = [v for element in found if (v := element.attr(self._attribute)) is not None]
        return map(_scalar, found)

    def _evaluate(self, tree: Tree) -> Any:
        try:
            return tree.xpath(self._written) if self._is_xpath else tree.select(self._css)
        except (ValueError, TypeError, NotImplementedError, RecursionError, re.error) as error:
            kind = "XPath" if self._is_xpath else "CSS selector"
            raise UsageError(f"Faulty {kind} {self._written!r}: {error}") from None


compiled = lru_cache(maxsize=64)(Selector)


def _scalar(found: Node | str | float) -> Value:
    if isinstance(found, float | bool):
        return None if not math.isfinite(found) else int(found) if found == int(found) else found
    if isinstance(found, Element) and found.tag not in ("script", "style", "title", "head", "meta"):
        return text.one_line(found)
    return (found.text if isinstance(found, Node) else str(found)).replace("\0", "").strip()
