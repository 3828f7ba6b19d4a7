"""The references that a style sheet makes."""

import re

from turbohtml import Element, Text

from crawldb.extract.packing import check_size
from crawldb.extract.targets import resolve_all
from crawldb.model import Link
from crawldb.options import ExtractOptions

_NAMESPACE = re.compile(r"@namespace[^;\n]*", re.IGNORECASE)


def read_links(
    css: str, url: str, options: ExtractOptions
) -> tuple[list[Link], list[int], list[str]]:
    """The links, and the line and the href of each."""
    css = _NAMESPACE.sub("", css.replace("\0", "\ufffd"))
    found = Element("style", None, [Text(css)]).links()
    hrefs = [href for _, _, href in found if not href.startswith("#")]
    check_size(len(hrefs), url)
    lines = []
    offset, line, searching = 0, 1, True
    for href in hrefs:
        # A URL spelled with escapes is not in the text as it is; lines are approximate from there.
        if searching := searching and (at := css.find(href, offset)) >= 0:
            line += css.count("\n", offset, at)
            offset = at + len(href)
        lines.append(line)
    resolved = zip(*resolve_all(url, hrefs, options), strict=True)
    return [Link(*target, "css", "body", "", "") for target in resolved], lines, hrefs
