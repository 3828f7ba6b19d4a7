"""What a loader is asked, and what it answers."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum, auto
from typing import Any, NamedTuple, Self


class Mode(IntEnum):
    """How much of a response is wanted."""

    PAGE = auto()  # the body of HTML or CSS
    ASSET = auto()  # the body of CSS
    STATUS = auto()  # no body
    ANCHORS = auto()  # the body of HTML on another site, for its ids alone
    ROBOTS = auto()  # any body, up to the limit for robots.txt
    SITEMAP = auto()  # any body, up to the limit for a sitemap
    RESOURCE = auto()  # any body, of any status, for a page that is being rendered

    @property
    def is_external(self) -> bool:
        """Whether the URL is merely checked, as one outside the site is."""
        return self in (Mode.STATUS, Mode.ANCHORS)


class Fault(IntEnum):
    """Why a response is missing or cannot be used."""

    CONNECT = auto()
    CONNECT_TIMEOUT = auto()
    CERTIFICATE = auto()
    TIMEOUT = auto()
    NETWORK = auto()
    LOCAL = auto()  # this machine's fault, or its proxy's
    PRIVATE = auto()  # the address guard refused to connect
    LIMIT = auto()  # it answered, but reading on would pass a limit
    WORKER = auto()  # the worker failed while it held the job
    NO_CONTENT = auto()  # an app's route answered, and the request for its content got a 404


class Failure(NamedTuple):
    fault: Fault
    reason: str


class Request(NamedTuple):
    url: str
    mode: Mode
    method: str = "GET"
    headers: Mapping[str, str] = {}
    timeout: float = 30.0  # for the whole transfer
    guarded: bool = False  # refuse to connect to a private address
    reconnects: int = 0  # when this rises, no connection made before is used again
    on_send: Callable[[], None] | None = None  # called as it goes out
    body: bytes = b""


class Response(NamedTuple):
    """A network failure is a value here, never an exception."""

    status: int | None
    headers: Mapping[str, str] = {}  # by lower-case name; one that is no list has a line for each
    body: bytes = b""  # decoded; longer than its mode's limit only if it was cut there
    failure: Failure | None = None
    seconds: float = 0.0
    cookies: tuple[str, ...] = ()  # the Set-Cookie headers
    peer: str | None = None  # the address that answered, unless a proxy did


def header_fields(headers: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """As they were sent: a pair for each line of a value."""
    return [(name, line) for name, value in headers for line in value.split("\n")]


class Dictionary(NamedTuple):
    """What many bodies are compressed against."""

    digest: int
    data: bytes  # compressed too


class Body(NamedTuple):
    """As it is stored. `crawldb.compression` makes and reads these."""

    digest: int  # of the bytes themselves
    data: bytes
    dictionary: Dictionary | None


class StoredResponse(NamedTuple):
    """What is kept of the answer for a page or a style sheet."""

    status: int
    header_lines: str
    body: Body

    @classmethod
    def of(cls, status: int, headers: Iterable[tuple[str, str]], body: Body) -> Self:
        lines = "\n".join(map(":".join, header_fields(headers)))
        return cls(status, lines.replace("\0", " ").replace("\r", " "), body)

    @property
    def headers(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for line in filter(None, self.header_lines.split("\n")):
            name, _, value = line.partition(":")
            found[name] = f"{found[name]}\n{value}" if name in found else value
        return found


class StoredFile(NamedTuple):
    """A page or a style sheet, as the commands that read it are given it."""

    url: str
    title: str | None
    media_type: str
    fetched_at: str
    response: StoredResponse
    extra: tuple[Any, ...] = ()  # any more columns that its query had
    template: frozenset[int] = frozenset()  # the keys of the blocks that repeat around it
