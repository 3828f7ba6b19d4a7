"""The links in a Markdown or reStructuredText file, found well enough to give each one's line."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from crawldb import words

ENDINGS = (".md", ".markdown", ".mdx", ".rst")

_PAGE_ENDING = re.compile(r"\.(?:md|mdx|markdown|rst|html?)$")
_COMMENT = r"<!--.*?-->"
_NOT_RENDERED = {
    "markdown": re.compile(
        rf"{_COMMENT}|^[ \t>]*(```+|~~~+)[^\n]*\n.*?(?:^[ \t>]*\1|\Z)|(?<!\[)(`+)[^`\n]+\2(?!\])",
        re.DOTALL | re.MULTILINE,
    ),
    # A literal block, a block of code or a comment, with all that is indented below it.
    "rst": re.compile(
        r"``[^`]+``|^([ \t]*+)(?:\.\. (?:code|sourcecode)[\w-]*::.*|\.\. (?!.*::|_|\[).*"
        r"|(?P<shown>(?!\.\. ).*)::$)(?:\n(?:\1[ \t]+.*|[ \t]*$))*",
        re.MULTILINE,
    ),
}
_LABEL = r"(?P<text>(?:[^\[\]]|\[[^\[\]]{0,300}\]){0,300})"
# As in {{< ref "a.md" >}}, {% link a.md %} and {{ site.baseurl }}/a.
_SHORTCODE = (
    r"\{[{%][^\n]{0,80}?(?P<inner>[\w./#-]*[./#][\w./#-]+)[^\n]{0,80}?[}%]\}(?P<rest>[^\s)]*)"
)
_DESTINATION = rf"{_SHORTCODE}|<(?P<wrapped>[^>\n]+)>|(?P<to>(?:[^\s()]|\([^\s()]*\))+)"
_ATTRIBUTE = r"""\b(?:href|src|to)=[{"']+(?:\{\{[^"'}]*["'])?(?P<to>[^"'\s>{}]+)"""
_BARE = r"""(?<![(<"'=])(?<!\]: )(?P<to>https?://[^\s<>"'`\])]*[^\s<>"'`\]).,;:])"""
_PATTERNS = {
    "markdown": [
        rf"(?=\[{_LABEL}\]\(\s*(?:{_DESTINATION}))",  # it looks ahead, since links hold images
        r"(?m)^ {0,3}\[(?!\^)[^\]\n]+\]:[ \t]*<?(?P<to>[^\s>]+)",
        r"<(?P<to>https?://[^\s>]+)>",
        _ATTRIBUTE,
        _BARE,
    ],
    "rst": [
        r"`(?P<text>[^`<]{0,300})<(?P<to>[^`>]+)>`",
        r"(?m)^[ \t]*(?:\.\. _[^:\n]+:|__|:target:)[ \t]+(?P<to>\S+)",
        r"(?m)^[ \t]*\.\. (?:\|[^|\n]+\| )?(?:image|figure):: (?P<to>\S+)",
        _ATTRIBUTE,
        _BARE,
    ],
}


class SourceLink(NamedTuple):
    line: int
    name: tuple[str, str]
    text: str | None  # folded; None if it is not written beside the destination


def name_of(href: str) -> tuple[str, str]:
    """What a generator leaves as it is in a link: its last name, less any ending, and fragment."""
    path, _, fragment = unquote(href.strip()).lower().partition("#")
    names = _PAGE_ENDING.sub("", path.partition("?")[0]).split("/")
    meant = [name for name in names if name not in ("", ".", "..", "index", "_index", "readme")]
    return meant[-1] if meant else "", fragment


def links_in(source: str, ending: str) -> Iterator[SourceLink]:
    """In order."""
    syntax = "rst" if ending == ".rst" else "markdown"
    source = _NOT_RENDERED[syntax].sub(_blank, source)
    line_ends = [found.start() for found in re.finditer("\n", source)]
    by_offset: dict[int, SourceLink] = {}
    for pattern in _PATTERNS[syntax]:
        for found in re.finditer(pattern, source):
            parts = found.groupdict()
            group = next(name for name in ("inner", "wrapped", "to") if parts.get(name))
            written = html.unescape(f"{parts[group]}{parts.get('rest') or ''}")
            text = parts.get("text") and " ".join(words.fold(prose_of(parts["text"])).split())
            line = bisect_right(line_ends, found.start(group)) + 1
            by_offset.setdefault(found.start(group), SourceLink(line, name_of(written), text))
    return (by_offset[offset] for offset in sorted(by_offset))


def _blank(found: re.Match[str]) -> str:
    """With its lines kept, and the sentence that leads into a literal block."""
    return (found.groupdict().get("shown") or " ") + "\n" * found[0].count("\n")


def prose_of(source: str) -> str:
    """Roughly what is shown of it: no front matter, destinations, tags or directives."""
    return re.sub(
        r"(?ms)\A(---|\+\+\+)$.*?^\1$|\]\([^)\n]*\)|<[^>\n]*>|\{[{%][^\n]*?[}%]\}|:[\w:]+:(?=`)"
        r"|^[ \t]*(?:\.\. |\[[^\]\n]+\]:)[^\n]*",
        " ",
        source,
    )
