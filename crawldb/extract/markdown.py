"""A page's main content as Markdown, with absolute links and no markup that could act."""

from bisect import bisect_right
from collections.abc import Set
from itertools import accumulate

from turbohtml import Element, Markdown, Node, Text

from crawldb.extract import main_content, text
from crawldb.extract.blocks import Blocks
from crawldb.extract.links import base_url
from crawldb.extract.parsers import Parsed
from crawldb.web import urls

_OPTIONS = Markdown(tables=Markdown.Tables(cell_blocks="text"))
_SAFE_LINKS = (*urls.WEB, "mailto:", "tel:")
_NOT_IN_A_DATA_TABLE = "table,h1,h2,h3,pre"


def main_markdown(url: str, parsed: Parsed, template: Set[int]) -> str:
    content = main_content.find(parsed.tree)
    copied = content.copy()
    copied.remove("script,style")
    if template:
        _remove_template(copied, list(Blocks(content).parts(template)))
    base = base_url(parsed.tree.select("base"), url, parsed.encoding)
    _resolve_links(copied, base, parsed.encoding)
    for_layout = {t for t in copied.select("table") if t.select_one(_NOT_IN_A_DATA_TABLE)}
    parts = copied.iter_elements(text.TABLE_PARTS) if for_layout else ()
    plain = [part for part in parts if part.closest("table") in for_layout]
    for block in [*plain, *copied.iter_elements(text.UNKNOWN_BLOCKS)]:
        block.tag = "div"
    return copied.to_markdown(_OPTIONS)


def _remove_template(root: Element, parts: list[tuple[str, bool]]) -> None:
    """Text nodes are matched to blocks by counting the characters that are shown."""
    if not (dropped := {at for at, (_, repeats) in enumerate(parts) if repeats}):
        return
    ends, offset = list(accumulate(_shown_length(part) for part, _ in parts)), 0
    for node in [node for node in root.descendants if isinstance(node, Text)]:
        length = _shown_length(node.data)
        if length and bisect_right(ends, offset) in dropped:
            _remove(node, root)
        offset += length


def _shown_length(data: str) -> int:
    return len("".join(data.split()))


def _remove(node: Node, root: Element) -> None:
    """With any element that it leaves with no text."""
    parent = node.parent
    node.extract()
    while parent is not None and parent != root and not next(parent.stripped_strings, None):
        emptied, parent = parent, parent.parent
        emptied.extract()


def _resolve_links(root: Element, base: str, encoding: str) -> None:
    for image in root.select("img"):
        source = image.attr("src") and urls.resolve(base, image.attr("src") or "", encoding)
        if source and source.startswith(urls.WEB):
            image.attrs["src"] = urls.split_credentials(source)[0]
        else:
            image.replace_with(Text(image.attr("alt") or ""))
    for link in root.select("a"):
        href = link.attr("href")
        target = None if href is None else urls.resolve(base, href, encoding)
        is_blank = not link.text.strip("¶#§🔗\u200b \t\n") and not link.select_one("img")
        if is_blank and "#" in (href or "#"):  # a heading's link to itself
            link.extract()
        elif target and target.startswith(_SAFE_LINKS) and not is_blank:
            link.attrs["href"] = target
        else:
            link.unwrap()
