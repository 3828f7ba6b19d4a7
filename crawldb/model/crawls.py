"""A crawl as it is stored, and how far it has come."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple, Self

from crawldb.options import Settings


@dataclass(frozen=True)
class CrawlState:
    """What a resume must know, beyond the URLs. `StateKeeper` alone changes it."""

    base: int | None = None  # the finished crawl that this one follows
    revalidate: bool = False  # whether the base's copies may stand for unchanged pages
    only_broken: bool = False
    offline: bool = False  # its answers come from earlier crawls, and nothing is requested
    roots: tuple[str, ...] = ()  # the URL prefixes of the scope; a start's redirect can move one
    moves: int = 0  # how often the site has moved, up to this crawl
    moved_from: tuple[str, ...] | None = None  # of `recrawl(moved=True)`: the origins to ask too
    slash_added: bool = False  # the first start redirects from /docs to /docs/
    started: bool = False  # the starts have answered
    public: bool = False  # the site is on the public internet
    cookies: bool = False  # the site has set some; they are not stored
    listed: bool = False  # the sitemaps and the folder have been read
    sitemap_notes: tuple[str, ...] = ()  # a sentence for each that could not be read
    failed_sitemaps: tuple[str, ...] = ()  # those of them that another try may bring
    folder_notes: tuple[str, ...] = ()  # how _redirects was read, and its faulty lines
    folder_rules: int = 2  # raised whenever the same folder would be answered differently
    twins: tuple[str, ...] = ()  # the roots under the site's other names, such as without www.
    deferred: tuple[str, ...] = ()  # URLs that have stopped a crawl by asking for a long pause
    throttled: bool = False  # the site has asked for less, so gets no more than the usual pace
    refusal: str | None = None  # how the site turned the crawl away, until it lets it in again
    suspects: tuple[int, ...] = ()  # ids of URLs whose answers may be a refusal, until a probe
    has_ordinary_pages: bool = False  # that are neither short nor dead ends, as notices are
    no_browser: str | None = None  # what was lacking when a page needed one, and what to do
    not_loaded: tuple[str, ...] = ()  # a few origins outside the scope that pages' scripts asked
    must_readmit: bool = False  # the settings have changed since the URLs were admitted


@dataclass(frozen=True)
class Totals:
    downloaded: int
    orphans: int
    queued: int
    broken: int
    urls: int
    links: int
    redirects: int
    unverified: int
    blocked: int
    unchecked_external: int
    private: int
    dead_listed: int
    too_deep: int
    trapped: int
    excluded: int
    actions: int
    unseen: int

    @property
    def pages(self) -> int:
        """`downloaded` counts only those that clicks lead to."""
        return self.downloaded + self.orphans


@dataclass(frozen=True)
class Crawl:
    id: int
    started_at: str
    finished_at: str | None
    settings: Settings
    state: CrawlState
    totals: Totals | None  # None unless the ranks and templates are up to date too

    @property
    def has_traps(self) -> bool:
        return bool(self.totals and self.totals.trapped)

    @property
    def base_url(self) -> str:
        """A folder's URL; or the start's directory, on the origin that the start redirected to."""
        start = self.settings.entrances[0]
        origin = "/".join(next(iter(self.state.roots), start).split("/")[:3])
        path = "/" + start.partition("?")[0].split("/", 3)[3]
        return self.settings.folder_url or origin + path[: path.rindex("/") + 1]


class Rebase(NamedTuple):
    """How to spell an older crawl's URLs as a newer one does, if the site's base URL changed."""

    old: str
    new: str
    index_names: tuple[str, str] = ("/", "/")  # a folder has dir/index.html for a server's dir/

    @classmethod
    def between(cls, old: Crawl, new: Crawl) -> Self:
        if old.state.moves == new.state.moves:
            return cls(old.settings.folder_url or "", new.settings.folder_url or "")
        was, now = _base_segments(old), _base_segments(new)
        while min(len(was), len(now)) > 3 and was[-1] == now[-1]:  # so /blog/ follows /docs/ too
            del was[-1], now[-1]
        before, after = ("/index.html" if crawl.settings.folder else "/" for crawl in (old, new))
        return cls("/".join(was) + "/", "/".join(now) + "/", (before, after))

    @property
    def is_needed(self) -> bool:
        return self.old != self.new or self.changes_hosting

    @property
    def changes_hosting(self) -> bool:
        """From a server to a folder or back, so that a page may have another of its names."""
        return self.index_names[0] != self.index_names[1]

    def respell(self, url: str) -> str:
        if not url.startswith(self.old):
            return url
        url, (was, now) = self.new + url[len(self.old) :], self.index_names
        return url.removesuffix(was) + now if url.endswith(was) else url


def _base_segments(crawl: Crawl) -> list[str]:
    base = crawl.base_url.partition("#")[0].split("/")[:-1]
    return base + [crawl.settings.entrances[0].rpartition("/")[2]] * crawl.state.slash_added


def were_served_alike(one: Crawl, other: Crawl) -> bool:
    """If not, the same folder gives other links and verdicts in each."""
    ways = {
        (crawl.state.folder_rules, crawl.settings.clean_urls, crawl.settings.is_on_cloudflare)
        for crawl in (one, other)
    }
    return not (one.settings.folder and other.settings.folder) or len(ways) == 1


@dataclass(frozen=True)
class Progress:
    """Where a running crawl stands. `rate` is URLs answered per second in this run."""

    done: int
    queued: int
    broken: int
    rate: float
    distance: int | None


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
