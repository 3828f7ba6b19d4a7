"""Parse with html5lib, and copy its tree into the nodes that the link rules read."""

import re
from typing import Any

import html5lib
from turbohtml import Element, Text

from crawldb import limits
from crawldb.web.media import UnreadableError

_PLAIN_NAME = re.compile(r"[A-Za-z][\w:.-]*", re.ASCII).fullmatch
_XLINK = "{http://www.w3.org/1999/xlink}"
_EtreeBuilder: Any = html5lib.getTreeBuilder("etree")


class _BoundedBuilder(_EtreeBuilder):  # type: ignore[misc]
    """html5lib takes quadratic time on deep nesting, so that is refused."""

    def elementInScope(self, *args: Any, **kwargs: Any) -> Any:
        self._check_depth()
        return super().elementInScope(*args, **kwargs)

    def insertElementNormal(self, token: Any) -> Any:
        self._check_depth()
        return super().insertElementNormal(token)

    def _check_depth(self) -> None:
        if len(self.openElements) > limits.HTML5LIB_DEPTH:
            raise UnreadableError(f"tags nested over {limits.HTML5LIB_DEPTH} deep")


def parse(text: str) -> Element:
    source = html5lib.HTMLParser(_BoundedBuilder, namespaceHTMLElements=False).parse(text)
    root = _copy(source)
    pending = [(source, root)]
    while pending:
        node, copy = pending.pop()
        if node.text:
            copy.append(Text(node.text))
        for child in node:
            if isinstance(child.tag, str):  # a comment's tag is a function
                copy.append(child_copy := _copy(child))
                pending.append((child, child_copy))
            if child.tail:
                copy.append(Text(child.tail))
    return root


def _copy(node: Any) -> Element:
    tag = node.tag.rpartition("}")[2]
    attributes = {name.replace(_XLINK, "xlink:"): value for name, value in node.items()}
    return Element(
        tag if _PLAIN_NAME(tag) else "span",
        {name: value for name, value in attributes.items() if _PLAIN_NAME(name)},
    )
