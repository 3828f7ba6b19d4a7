"""The plain data that passes between the coordinator, the workers and the store."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple, Self

CLICKS = ("a", "frame", "refresh")
REGIONS = ("head", "header", "nav", "main", "aside", "footer", "body")
KINDS = (*CLICKS, "img", "script", "link", "media", "css")
AUDIT_CHECKS = {
    "orphan": "No click path leads to these pages.",
    "dead-end": "These pages link to no other page of the site.",
    "rank-trap": "These groups of pages can be entered and never left, so they hoard rank.",
    "deep": "These pages are many clicks from the start.",
    "redirect-chain": "These URLs take more than one redirect to arrive.",
    "links-to-redirect": "These links go through a redirect, and could name its end.",
    "duplicate-content": "These pages are the same, byte for byte.",
    "duplicate-title": "These pages share a title.",
    "missing-title": "These pages have no title.",
    "canonical": "These pages name a canonical URL that is broken or redirects.",
    "noindex-in-sitemap": "The sitemap offers these pages to search engines, and they say noindex.",
    "insecure-link": "These https pages link to or load plain http.",
    "exposed-email": "These pages show email addresses that a harvester can read.",
}

# Reasons that code looks for.
MISSING_FRAGMENT = "missing fragment"
UNTRUSTED = "TLS certificate not trusted"
TIMEOUT_CONNECTING = "timeout connecting"
ACTION = "action"
HOST_DOWN = "not asked: its host went down, or turned us away"

# Raised whenever the same body would give another document, so that a recrawl reads it again.
EXTRACTOR_VERSION = 2


class Outcome(StrEnum):
    QUEUED = "queued"
    OK = "ok"
    REDIRECT = "redirect"
    BROKEN = "broken"
    UNVERIFIED = "unverified"
    BLOCKED = "blocked"
    SKIPPED = "skipped"


class Mode(IntEnum):
    """How much of an answer is wanted."""

    PAGE = 0  # the links of HTML or CSS
    ASSET = 1  # the links of CSS
    CHECK = 2  # the status
    HEAD = 3  # the status, by a HEAD request
    ROBOTS = 4  # the body
    SITEMAP = 5  # the body


class Fault(IntEnum):
    """Why an answer is missing or cannot be used."""

    CONNECT = 1
    CERTIFICATE = 2
    TIMEOUT = 3
    NETWORK = 4
    PRIVATE = 5  # the address guard refused to connect
    LIMIT = 6  # it answered, but reading on would pass a limit
    WORKER = 7  # the worker died while it held the job


class Job(NamedTuple):
    """One URL to ask for. `etag` to `page_headers` describe the copy already stored."""

    id: int
    url: str
    mode: int
    whole: bool = False  # keep the links that --ignore would pass over
    etag: str | None = None
    modified: str | None = None
    digest: int | None = None
    page_headers: str | None = None
    cookie: str | None = None


class Reading(NamedTuple):
    """The settings that decide which links a given body yields."""

    parser: str = "turbohtml"
    ignore: tuple[str, ...] = ()
    drop_params: tuple[str, ...] = ()
    folder: str | None = None
    folder_url: str | None = None
    logged_in: bool = False


class Batch(NamedTuple):
    """Jobs for one origin, asked one after another: a batch is one request in flight."""

    id: int
    origin: str
    jobs: list[Job]
    headers: Mapping[str, str]
    reading: Reading
    timeout: float
    delay: float = 0.0
    guarded: bool = False  # refuse to connect to a private address
    reconnects: int = 0  # when this rises, no connection made before is used again


class Link(NamedTuple):
    """A reference, apart from where it stands. No field holds a tab."""

    target: str
    fragment: str
    kind: str
    region: str
    rel: str
    text: str


class Document(NamedTuple):
    """What was read from a page or style sheet, packed so that it crosses processes cheaply."""

    digest: str  # of all the rest
    title: str | None
    canonical: str | None
    noindex: bool
    nofollow: bool
    emails: str
    needs_scripts: bool
    actions: bytes  # int32: for each target that only links that act lead to, one link's position
    links: bytes  # each `Link` in turn, as its fields joined by tabs
    link_sizes: bytes  # int32 for each link
    link_digests: bytes  # int64 for each link
    lines: bytes  # int32 for each link; 0 where unknown
    anchors: bytes  # the ids, one per line
    anchor_keys: bytes  # int64, sorted


class Result(NamedTuple):
    """The answer to a job. A network failure is a value here, never an exception."""

    id: int
    status: int | None = None
    fault: Fault | None = None
    reason: str | None = None
    content_type: str | None = None
    size: int | None = None
    elapsed_ms: int | None = None
    location: str | None = None
    location_fragment: str | None = None
    etag: str | None = None
    modified: str | None = None
    digest: int | None = None
    page_headers: str | None = None  # those that bear on the document
    unchanged: bool = False  # the stored copy still holds
    stale: bool = False  # a 304 whose headers differ from the stored copy's: ask for it whole
    html: bool = False
    document: Document | None = None
    body: bytes = b""
    cookies: tuple[str, ...] = ()
    retry_after: float | None = None
    peer: str | None = None  # the address that answered, unless a proxy did


class Reply(NamedTuple):
    """Results for a batch's next jobs. Once `done`, jobs without a result were not asked."""

    batch: int
    results: list[Result]
    done: bool
    lost: bool = False  # the worker died on the next job


class Verdict(NamedTuple):
    """A result and what it means. With no outcome, the previous crawl's verdict stands."""

    url: str
    result: Result
    outcome: Outcome | None
    reason: str | None = None


class Admission(NamedTuple):
    """What the scope makes of a URL. `origin` is empty for one that can never be requested."""

    level: int
    internal: bool
    origin: str
    outcome: Outcome
    reason: str | None = None


@dataclass(frozen=True)
class Progress:
    """Where a running crawl stands. `rate` is URLs answered per second in this run."""

    done: int
    queued: int
    broken: int
    rate: float
    distance: int | None


class Rows:
    """A table that is read once, as it streams. Iterating gives a dict per row."""

    def __init__(self, columns: Sequence[str], tuples: Iterable[Sequence[Any]]) -> None:
        self.columns = tuple(_distinct(columns))
        self.tuples = iter(tuples)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return self

    def __next__(self) -> dict[str, Any]:
        return dict(zip(self.columns, next(self.tuples), strict=True))

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> Self:
        return cls(list(record), [list(record.values())])


def _distinct(names: Iterable[str]) -> Iterator[str]:
    """A query may give two columns one name, and a dict would lose one of them."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}:{seen[name]}"


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def twin_url(url: str) -> str | None:
    """`dir/index.html` for `dir/`, and the other way round."""
    if "?" in url:
        return None
    if url.endswith("/"):
        return url + "index.html"
    return url.removesuffix("index.html") if url.endswith("/index.html") else None


def missing_fragment(link: Mapping[str, Any]) -> str:
    """Of a broken link: "#fragment" if that is what is missing, and otherwise nothing."""
    return f"#{link['fragment']}" if link["reason"] == MISSING_FRAGMENT else ""


def as_list(values: Iterable[str]) -> list[str]:
    """For a repeatable option, to which a caller may well pass one string."""
    return [values] if isinstance(values, str) else list(values)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
