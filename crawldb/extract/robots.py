"""robots.txt, by RFC 9309."""

import re
from functools import cached_property

from protego import Protego

from crawldb import limits
from crawldb.web import urls

# A product token ends at the first other character, so crawldb/0.1 is ours and crawl is not.
_AGENT_LINE = re.compile(
    r"^([ \t]*user[ -]?agent[ \t:]+)([a-z_-]+).*", re.IGNORECASE | re.MULTILINE
)
_FIELD = re.compile(r"[ \t]*(user|allow|dis|site|crawl)[^\0]*", re.IGNORECASE).fullmatch
_RULE = re.compile(r"[ \t]*(?:allow|dis)", re.IGNORECASE).match


class RobotsRules:
    def __init__(self, body: bytes = b"", agent: str = "crawldb") -> None:
        def exact(line: re.Match[str]) -> str:
            """protego would take any part of our name for ours."""
            return line[1] + (agent if line[2].lower() == agent.lower() else "other~")

        lines = body.decode("utf-8-sig", "replace").splitlines()
        self._lines = [line if _FIELD(line) else "" for line in lines]  # with their numbers kept
        text = "\n".join(lines)
        self._agent = agent
        self._parsed = Protego.parse(_AGENT_LINE.sub(exact, text)) if body else None

    def allow(self, url: str) -> bool:
        try:
            return self._parsed is None or self._parsed.can_fetch(url, self._agent)
        except ValueError:  # protego splits URLs with urllib, which refuses a few valid hosts
            return self.allow("http://host" + urls.target_of(url))

    def forbidding(self, url: str) -> tuple[int, str] | None:
        """The number and the text of the line that forbids a URL. The longest match decides."""
        matching = (one for one in self._each_rule if not one[2].allow(url))
        for number, line, _ in () if self.allow(url) else matching:
            # Without the other rules, it forbids the URL only if it is in the group that we obey.
            lines = (
                "Allow:" if _RULE(other) and at != number else other
                for at, other in enumerate(self._lines, 1)
            )
            if not RobotsRules("\n".join(lines).encode(), self._agent).allow(url):
                return number, line
        return None

    @cached_property
    def _each_rule(self) -> list[tuple[int, str, "RobotsRules"]]:
        """The longest first, each with its number, and as a file of its own."""
        rules = [(at, line.partition("#")[0].strip()) for at, line in enumerate(self._lines, 1)]
        rules.sort(key=lambda rule: -len(rule[1].partition(":")[2].strip()))
        return [
            (at, line, RobotsRules(f"User-agent: *\n{line}".encode()))
            for at, line in rules
            if _RULE(line)
        ]

    @property
    def text(self) -> str:
        """Without its other lines, since a page that stands for the file may show a login."""
        return "\n".join(self._lines).rstrip()

    @property
    def crawl_delay(self) -> float:
        asked = self._parsed and self._parsed.crawl_delay(self._agent)
        return min(asked or 0.0, limits.CRAWL_DELAY_SECONDS)

    @property
    def sitemaps(self) -> list[str]:
        return list(self._parsed.sitemaps) if self._parsed else []
