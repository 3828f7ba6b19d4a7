"""What a crawl is asked to do. `Settings` is stored with the crawl, so it holds no secret."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from os import PathLike
from typing import Any, Literal, Self, TypedDict, get_args

from crawldb.errors import UsageError
from crawldb.model import Reading
from crawldb.patterns import matcher
from crawldb.version import __version__

Order = Literal["breadth", "depth"]
ScopeName = Literal["site", "folder", "domain", "any"]
Parser = Literal["turbohtml", "html5lib"]
Location = str | PathLike[str]

USER_AGENT = f"crawldb/{__version__}"
DEFAULT_DB = "crawl.db"
FOLDER_URL = "http://site.invalid/"
MOST_CONCURRENCY = 256

JUMP = 0.15
TOLERANCE = 1e-10
MAX_ITERATIONS = 1000
DEEP = 3


class Options(TypedDict, total=False):
    """The options of `crawl`, `resume` and `recrawl`, named as on the command line."""

    max_pages: int
    max_depth: int
    order: Order
    scope: ScopeName
    include: Sequence[str]
    exclude: Sequence[str]
    ignore: Sequence[str]
    drop_param: Sequence[str]
    external: bool
    seeds: Location
    base_url: str
    parser: Parser
    follow_traps: bool
    follow_actions: bool
    delay: float
    concurrency: int
    timeout: float
    retries: int
    user_agent: str
    ignore_robots: bool
    allow_private: bool
    header: Sequence[str]
    cookie: Sequence[str]
    auth: str
    workers: int
    cluster: str


@dataclass(frozen=True)
class Settings:
    starts: tuple[str, ...] = ()
    seeds: tuple[str, ...] = ()
    folder: str | None = None
    base_url: str | None = None
    max_pages: int = 0
    max_depth: int | None = None
    order: Order = "breadth"
    scope: ScopeName = "site"
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    drop_param: tuple[str, ...] = ()
    external: bool = False
    parser: Parser = "turbohtml"
    follow_traps: bool = False
    follow_actions: bool = False
    delay: float | None = None
    concurrency: int | None = None
    timeout: float = 30.0
    retries: int = 2
    user_agent: str | None = None
    ignore_robots: bool = False
    allow_private: bool = False
    headers: Mapping[str, str] = field(default_factory=dict)  # those that cannot be a secret
    secret_names: tuple[str, ...] = ()  # of the others, so that a resume can ask for them

    def __post_init__(self) -> None:
        for name in ("max_pages", "max_depth", "delay", "retries"):
            value = getattr(self, name)
            _require(value is None or 0 <= value < math.inf, name, value, "0 or more")
        _require(0 < self.timeout < math.inf, "timeout", self.timeout, "above 0")
        _require(
            self.concurrency is None or 1 <= self.concurrency <= MOST_CONCURRENCY,
            "concurrency",
            self.concurrency,
            f"from 1 to {MOST_CONCURRENCY}",
        )
        for name, choices in (("order", Order), ("scope", ScopeName), ("parser", Parser)):
            value = getattr(self, name)
            _require(value in get_args(choices), name, value, " or ".join(get_args(choices)))
        matcher(self.include + self.exclude)

    @property
    def entrances(self) -> tuple[str, ...]:
        """The starts that stand for the site: those typed, or else the first seed."""
        return self.starts or self.seeds[:1]

    @property
    def site(self) -> str:
        """What to call the site in a message."""
        return self.folder or self.entrances[0]

    @property
    def folder_url(self) -> str | None:
        return self.folder and (self.base_url or FOLDER_URL)

    @property
    def reading(self) -> Reading:
        return Reading(
            self.parser, self.ignore, self.drop_param, self.folder, self.folder_url, self.logged_in
        )

    @property
    def logged_in(self) -> bool:
        return bool(self.secret_names) and not self.folder

    def reads_like(self, other: Self) -> bool:
        """Whether a page stored under `other` would be read the same way now."""
        return self._same(
            other, "starts seeds parser ignore drop_param user_agent headers secret_names"
        )

    def reaches_like(self, other: Self) -> bool:
        """Whether a URL or link missing from one of two finished crawls is gone from the site."""
        return self._same(
            other,
            "starts seeds max_pages max_depth scope include exclude ignore drop_param "
            "follow_traps follow_actions ignore_robots",
        )

    def _same(self, other: Self, names: str) -> bool:
        return all(getattr(self, name) == getattr(other, name) for name in names.split())

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in json.loads(text).items()
        }
        return cls(**stored)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _require(holds: bool, name: str, value: object, wanted: str) -> None:
    if not holds:
        raise UsageError(f"{flag(name)} must be {wanted}, not {value}.")
