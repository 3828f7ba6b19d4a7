"""robots.txt, by RFC 9309."""

import re

from protego import Protego

from crawldb import limits

# A product token ends at the first other character, so crawldb/0.1 is ours and crawl is not.
_AGENT_LINE = re.compile(
    r"^([ \t]*user[ -]?agent[ \t:]+)([a-z_-]+).*", re.IGNORECASE | re.MULTILINE
)


class Rules:
    def __init__(self, body: bytes = b"", agent: str = "crawldb") -> None:
        def exact(line: re.Match[str]) -> str:
            """protego would take any part of our name for ours."""
            return line[1] + (agent if line[2].lower() == agent.lower() else "other~")

        text = "\n".join(body.decode("utf-8-sig", "replace").splitlines())
        self._agent = agent
        self._parsed = Protego.parse(_AGENT_LINE.sub(exact, text)) if body else None

    def allow(self, url: str) -> bool:
        try:
            return self._parsed is None or self._parsed.can_fetch(url, self._agent)
        except ValueError:  # protego splits URLs with urllib, which refuses a few valid hosts
            return self.allow("http://host/" + url.split("/", 3)[3])

    @property
    def crawl_delay(self) -> float:
        asked = self._parsed and self._parsed.crawl_delay(self._agent)
        return min(asked or 0.0, limits.CRAWL_DELAY_SECONDS)

    @property
    def sitemaps(self) -> list[str]:
        return list(self._parsed.sitemaps) if self._parsed else []
