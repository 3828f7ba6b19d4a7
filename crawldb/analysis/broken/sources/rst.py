"""The links in a reStructuredText file, found well enough to give each one's line."""

import re

from crawldb.analysis.broken.sources.links import Written, in_raw_text, line_finder

# A literal, a literal block, a block of code or a comment, with all that is indented below it.
_NOT_RENDERED = re.compile(
    r"``[^`]+``|^([ \t]*+)(?:\.\. (?:code|sourcecode)[\w-]*::.*|\.\. (?!.*::|_|\[).*"
    r"|(?P<shown>(?!\.\. ).*)::$)(?:\n(?:\1[ \t]+.*|[ \t]*$))*",
    re.MULTILINE,
)
_LINKS = (
    r"`(?P<text>[^`<]{0,300})<(?P<to>[^`>]+)>`",
    r"(?m)^[ \t]*(?:\.\. _[^:\n]+:|__|:target:)[ \t]+(?P<to>\S+)",
    r"(?m)^[ \t]*\.\. (?:\|[^|\n]+\| )?(?:image|figure):: (?P<to>\S+)",
)


def links_in(source: str) -> list[Written]:
    """In order."""
    source = _NOT_RENDERED.sub(_blank, source)
    line_at = line_finder(source)
    found = {at: Written(line_at(at), to, None) for at, to in in_raw_text(source)}
    for link in (link for pattern in _LINKS for link in re.finditer(pattern, source)):
        at = link.start("to")
        found[at] = Written(line_at(at), link["to"], link.groupdict().get("text"))
    return [found[at] for at in sorted(found)]


def _blank(found: re.Match[str]) -> str:
    """With its lines kept, and the sentence that leads into a literal block."""
    return (found["shown"] or " ") + "\n" * found[0].count("\n")
