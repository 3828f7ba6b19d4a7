"""The links in a Markdown or MDX file, as a CommonMark parser finds them."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import takewhile
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from crawldb.analysis.broken.sources.links import Written, in_raw_text, line_finder

InlineRule = Callable[[StateInline, bool], bool]

# A template's tag as a destination: {{< ref "a.md" >}}, {% link a.md %} or {{ site.baseurl }}/a.
_TAG_AS_DESTINATION = re.compile(
    r"(\]\(\s*|\]:[ \t]*)\{[{%](?:[^\n}]{0,80}?([\w./#-]*[./#][\w./#-]+))?[^\n]{0,80}?[}%]\}"
)
_FOOTNOTE = re.compile(r"(?m)^[ \t]*\[\^[^\]\n]+\]:")
_CODE = re.compile(r"`[^`\n]+`")
_SPANNING_RULES = {
    "link": rules_inline.link,
    "image": rules_inline.image,
    "autolink": rules_inline.autolink,
    "backticks": rules_inline.backtick,
    "html_inline": rules_inline.html_inline,
}


def links_in(source: str) -> list[Written]:
    """In order. A link by reference is given where its destination is defined."""
    environment: dict[str, Any] = {}
    found: list[Written] = []
    source = _FOOTNOTE.sub("", _TAG_AS_DESTINATION.sub(r"\1\2", source))
    source = _CODE.sub(lambda code: code[0].replace("|", " "), source)  # it ends no cell in MkDocs
    for block in _parser().parse(source, environment):
        if block.map and block.type in ("inline", "html_block"):
            # Generators read the Markdown within a <div>, an admonition or a component too.
            [inline] = (
                [block] if block.children else _parser().parseInline(block.content, environment)
            )
            found += _in_block(inline, block.map[0] + 1)
    for definition in environment.get("references", {}).values():
        found.append(Written(definition["map"][0] + 1, definition["href"], None))
    return sorted(found, key=lambda link: link.line)


def _in_block(inline: Token, first_line: int) -> Iterator[Written]:
    tokens, line_at = inline.children or [], line_finder(inline.content, first_line)
    found: dict[int, tuple[str, str | None]] = {}
    raw = list(inline.content)  # all that is no link, code or comment
    for at, token in enumerate(tokens):
        if not (span := token.meta.get("span")):
            continue
        start, end = span
        is_a_tag = token.type == "html_inline" and not token.content.startswith("<!--")
        raw[start:end] = token.content if is_a_tag else " " * (end - start)  # even within a link
        if token.type in ("link_open", "image") and "label" not in token.meta:
            destination = str(token.attrGet("href") or token.attrGet("src") or "")
            found[end - 1] = destination, _text_of(tokens, at)
    found |= {at: (destination, None) for at, destination in in_raw_text("".join(raw))}
    return (Written(line_at(at), *found[at]) for at in sorted(found))


def _text_of(tokens: list[Token], at: int) -> str:
    if tokens[at].type == "image":
        return tokens[at].content
    within = takewhile(
        lambda token: token.type != "link_close", map(tokens.__getitem__, range(at, len(tokens)))
    )
    shown = (token for token in within if token.type != "html_inline")
    return "".join(" " if token.type.endswith("break") else token.content for token in shown)


@cache
def _parser() -> MarkdownIt:
    """An indented block is no code here, since admonitions, tabs and components are indented."""
    parser = MarkdownIt("commonmark", {"store_labels": True}).enable("table").disable("code")
    for name, rule in _SPANNING_RULES.items():
        parser.inline.ruler.at(name, _noting_its_span(rule))
    return parser


def _noting_its_span(rule: InlineRule) -> InlineRule:
    """The parser gives the lines of a block, and no place within it."""

    def noting(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if first := next((token for token in state.tokens[known:] if token.type != "text"), None):
            first.meta["span"] = start, state.pos
        return True

    return noting
