"""robots.txt, by RFC 9309."""

from protego import Protego

from crawldb import limits


class Rules:
    def __init__(self, body: bytes = b"", agent: str = "crawldb") -> None:
        self._agent = agent
        self._parsed = Protego.parse(body.decode("utf-8-sig", "replace")) if body else None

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
