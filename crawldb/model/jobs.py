"""What the engine sends to a worker, and what comes back. Tuples, which pickle quickly."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple, Self

from crawldb.model.fingerprints import Fingerprint
from crawldb.model.outcomes import Outcome, Reason
from crawldb.model.pages import PageFacts
from crawldb.model.responses import Fault, Mode, Response, StoredResponse
from crawldb.options import ExtractOptions


class Provenance(NamedTuple):
    """Of an answer that an offline crawl takes from an earlier one."""

    fetched_at: str | None
    elapsed_ms: int | None
    response_id: int | None
    doubt: str | None = None


class Validators(NamedTuple):
    """What shows whether a later answer is the same as this one."""

    etag: str | None = None
    modified: str | None = None
    digest: int | None = None  # of the body, and of the headers that bear on its facts
    page_headers: str | None = None  # those headers


class Extent(Enum):
    """How much of its answer a result is based on."""

    WHOLE = auto()
    UNCHANGED = auto()  # the stored copy still holds
    FIRST_BYTE = auto()  # a 206, which stands here as the 200 of the whole
    TOO_LITTLE = auto()  # a 304 or a range that will not do: ask for the whole answer


class Job(NamedTuple):
    """One URL to ask for."""

    url: str
    mode: Mode
    method: str = "GET"
    is_health_probe: bool = False
    is_brief: bool = False  # it has no longer to answer than a health probe
    first_byte_only: bool = False  # its body is not expected to be wanted
    is_start: bool = False  # so the links that `ignore` names are kept
    is_vanished: bool = False  # it is read to tell a stub or a soft 404, and nothing more is kept
    stored: Validators = Validators()  # of the copy that the previous crawl has
    cookie: str | None = None
    provenance: Provenance | None = None
    may_render: bool = False  # if the settings and the page call for that
    wants_source: bool = False
    wants_appearance: bool = False
    follows_a_redirect: bool = False  # no link that is as near the start names it
    headers: tuple[tuple[str, str], ...] = ()  # that a page's script has set
    body: bytes = b""  # of a POST

    def for_whole_answer(self) -> Self:
        unconditional = self.stored._replace(etag=None, modified=None)
        return self._replace(stored=unconditional, first_byte_only=False)

    def extract_options(self, of_crawl: ExtractOptions) -> ExtractOptions:
        return replace(of_crawl, ignore=()) if self.is_start else of_crawl


class Batch(NamedTuple):
    """Jobs for one origin, asked one after another: a batch is one request in flight."""

    id: int
    origin: str
    jobs: list[Job]
    headers: Mapping[str, str]
    options: ExtractOptions
    timeout: float
    delay: float = 0.0  # if there is one, the worker reports when the request goes out
    guarded: bool = False
    reconnects: int = 0
    run_id: str = ""  # a worker that serves several runs keeps their pages apart by this
    stored: Mapping[str, StoredResponse] | None = None  # by URL; if given, nothing else is loaded


class Result(NamedTuple):
    """What came of a job: what its response says, and what was extracted from the body."""

    status: int | None = None
    fault: Fault | None = None
    reason: str | None = None
    elapsed_ms: int | None = None
    # These are stored.
    content_type: str | None = None
    size: int | None = None
    location: str | None = None
    location_fragment: str | None = None
    validators: Validators = Validators()
    html: bool = False
    facts: PageFacts | None = None
    response: StoredResponse | None = None
    provenance: Provenance | None = None
    # These only steer the crawl.
    extent: Extent = Extent.WHOLE
    cookies: tuple[str, ...] = ()
    retry_after: float | None = None
    peer: str | None = None
    source: Response | None = None  # as it was loaded: for the browser, robots.txt or a sitemap

    @property
    def digest(self) -> int | None:
        return self.validators.digest

    @property
    def unchanged(self) -> bool:
        return self.extent is Extent.UNCHANGED

    @property
    def is_challenge(self) -> bool:
        """Whether a firewall wants proof that we are a browser."""
        return self.reason == Reason.CHALLENGE

    @property
    def body(self) -> bytes:
        return self.source.body if self.source else b""

    @property
    def looks_like_an_error(self) -> bool:
        return bool(self.facts and self.facts.looks_like_an_error)

    @property
    def forwards_to(self) -> str | None:
        return self.facts.values["forwards_to"] if self.facts else None

    @property
    def needs_scripts(self) -> bool:
        return bool(self.facts and self.facts.values["needs_scripts"])

    @property
    def is_rendered(self) -> bool:
        return bool(self.facts and self.facts.values["rendered"])

    @property
    def title(self) -> str | None:
        return self.facts.values["title"] if self.facts else None

    @property
    def fingerprint(self) -> Fingerprint | None:
        return self.facts.fingerprint if self.facts else None

    @property
    def timed_out(self) -> bool:
        return self.fault in (Fault.TIMEOUT, Fault.CONNECT_TIMEOUT)


class Reply(NamedTuple):
    """Results for a batch's next jobs. Once `done`, jobs without a result were not asked."""

    batch: int
    results: list[Result]
    done: bool
    lost: bool = False  # the worker died
    sent_at: float | None = None  # when a batch with a delay went out, by time.monotonic


class Verdict(NamedTuple):
    """A URL's result and what it means. With no outcome, the previous crawl's verdict stands."""

    url_id: int
    url: str
    result: Result
    outcome: Outcome | None
    reason: str | None = None  # of one that is ok: why it is in doubt
    key: int | None = None  # which alike answers share
    repeats: bool | None = None  # as `Traps.observe` gives it
    forwards_to: str | None = None  # of a redirect stub
    evidence: str | None = None  # what a reason rests on, for `show`
