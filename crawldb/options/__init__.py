"""Every option, declared once: its type, default and help, and what a change to it affects.

The command line, the API's keywords, validation, the stored settings and the rules for resuming
and comparing crawls all follow from these declarations.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from os import fspath
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypedDict

from crawldb.options.declaring import (
    ADMISSION,
    CONTENT,
    FIXED,
    NOT_NEGATIVE,
    POSITIVE,
    REACH,
    Effect,
    Option,
    between,
    declarations,
    validate,
)
from crawldb.options.patterns import matcher
from crawldb.version import __version__

USER_AGENT = f"crawldb/{__version__}"
DEFAULT_DB = "crawl.db"
FOLDER_URL = "http://site.invalid/"

JUMP = 0.15
TOLERANCE = 1e-10
MAX_ITERATIONS = 1000
DEEP = 3
THIN = 50
_NAMED_STARTS = 3
SUGGESTED_LINKS, SUGGESTED_PAGES = 20, 50


@dataclass(frozen=True)
class ExtractOptions:
    """The settings that workers are given, since they decide what a URL or a body yields."""

    parser: Annotated[
        Literal["turbohtml", "html5lib"],
        Option("The HTML parser. By default turbohtml."),
        FIXED | CONTENT,
    ] = "turbohtml"
    ignore: Annotated[
        tuple[str, ...],
        Option("Pass over the links within this, except on the start.", "SELECTOR"),
        FIXED | CONTENT | REACH,
    ] = ()
    drop_param: Annotated[
        tuple[str, ...],
        Option("Drop a query parameter, such as sid or 'utm_*'.", "NAME"),
        FIXED | CONTENT | REACH,
    ] = ()
    base_url: Annotated[
        str | None,
        Option("Where the folder is published. By default it is worked out.", "URL"),
        FIXED,
    ] = None
    clean_urls: Annotated[
        bool, Option("In a folder, let /about mean about.html. By default it can."), FIXED | CONTENT
    ] = True
    static_host: Annotated[
        Literal["auto", "netlify", "cloudflare"],
        Option("Whose reading of a folder's _redirects to follow. By default it is worked out."),
        FIXED,
    ] = "auto"
    bodies: Annotated[bool, Option("Store the pages themselves. By default they are."), FIXED] = (
        True
    )
    render: Annotated[
        Literal["auto", "always", "never"],
        Option("Run pages in a browser. By default auto: those that are empty without scripts."),
        FIXED | CONTENT | REACH,
    ] = "auto"
    folder: Annotated[str | None, "A start that is a folder, as a real path"] = None
    guessed_url: Annotated[str | None, "Its base URL, if none was given and its links need one"] = (
        None
    )
    guessed_host: Annotated[str | None, "The static host that its files show, if any"] = None
    secret_names: Annotated[
        tuple[str, ...], "The headers that were sent and not stored", ADMISSION | CONTENT
    ] = ()
    reads_text: Annotated[bool, "False for a check that is not kept and asks only of links"] = True

    @cached_property
    def folder_url(self) -> str | None:
        return self.folder and (self.base_url or self.guessed_url or FOLDER_URL)

    @property
    def is_on_cloudflare(self) -> bool:
        return "cloudflare" in (self.static_host, self.guessed_host)

    @property
    def logged_in(self) -> bool:
        return bool(self.secret_names) and not self.folder

    @property
    def outlines_text(self) -> bool:
        return self.bodies and self.reads_text

    def is_in_folder(self, url: str) -> bool:
        return bool(self.folder_url and url.startswith(self.folder_url))


@dataclass(frozen=True)
class Settings(ExtractOptions):
    """What a crawl is asked to do. They are stored with it, so they hold no secret."""

    starts: Annotated[tuple[str, ...], FIXED | CONTENT | REACH] = ()
    index_pages: Annotated[tuple[str, ...], "A folder's starts, as paths"] = ("index.html",)
    seeds: Annotated[
        tuple[str, ...],
        Option(
            "More starts: a list of URLs, CSV or .xlsx.", "FILE", given_as=Path, takes_path=True
        ),
        FIXED | CONTENT | REACH,
    ] = ()
    scope: Annotated[
        Literal["site", "folder", "domain", "any"],
        Option("The start's origin (site, the default), its folder, its domain, or any."),
        FIXED | REACH,
    ] = "site"
    max_pages: Annotated[
        int, Option("Download N HTML pages in all; 0 lifts it.", "N", NOT_NEGATIVE), REACH
    ] = 0
    max_depth: Annotated[
        int | None,
        Option("Go at most N clicks from a start.", "N", NOT_NEGATIVE),
        ADMISSION | REACH,
    ] = None
    order: Annotated[
        Literal["breadth", "depth"], Option("Which pages go first. By default breadth.")
    ] = "breadth"
    include: Annotated[
        tuple[str, ...], Option("Crawl only pages that match.", "PATTERN"), ADMISSION | REACH
    ] = ()
    exclude: Annotated[
        tuple[str, ...], Option("Request no URL that matches.", "PATTERN"), ADMISSION | REACH
    ] = ()
    external: Annotated[bool, Option("Check the links that leave the scope."), ADMISSION] = False
    follow_traps: Annotated[bool, Option("Go on into what looks endless."), ADMISSION | REACH] = (
        False
    )
    follow_actions: Annotated[
        bool, Option("Request links that log out or change something."), ADMISSION | REACH
    ] = False
    delay: Annotated[
        float | None,
        Option("Between requests to a host: about 0.1, or 0 on loopback.", "SECONDS", NOT_NEGATIVE),
    ] = None
    concurrency: Annotated[
        int | None,
        Option("Requests in flight to a host: 4, or 16 on loopback.", "N", between(1, 256)),
    ] = None
    timeout: Annotated[float, Option("For a whole request: 30.", "SECONDS", POSITIVE)] = 30.0
    retries: Annotated[int, Option("After a failure that may pass: 2.", "N", NOT_NEGATIVE)] = 2
    user_agent: Annotated[str | None, Option("The User-Agent header.", "TEXT"), CONTENT] = None
    ignore_robots: Annotated[
        bool,
        Option("Do not read robots.txt.", flag="--ignore-robots/--obey-robots"),
        ADMISSION | REACH,
    ] = False
    allow_private: Annotated[
        bool, Option("Let a public site lead to loopback and private addresses."), ADMISSION
    ] = False
    headers: Annotated[dict[str, str], "Those that cannot be a secret", CONTENT] = field(
        default_factory=dict
    )

    def __post_init__(self) -> None:
        validate(Settings, self)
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
    def sites(self) -> str:
        """The same, with more of the starts and seeds."""
        every = (self.folder,) if self.folder else (*self.starts, *self.seeds)
        more = len(every) - _NAMED_STARTS
        return ", ".join(every[:_NAMED_STARTS]) + f" and {more:,} more" * (more > 0)

    def with_folder_starts(self) -> Self:
        return replace(self, starts=tuple(f"{self.folder_url}{path}" for path in self.index_pages))

    @cached_property
    def for_workers(self) -> ExtractOptions:
        return ExtractOptions(**{f.name: getattr(self, f.name) for f in fields(ExtractOptions)})

    def differences(self, other: Self, effects: Effect) -> list[str]:
        """The names of the settings that differ and have one of these effects."""
        return [
            declared.name
            for declared in declarations(Settings)
            if declared.effects & effects
            and getattr(self, declared.name) != getattr(other, declared.name)
        ]

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        """An option that is newer than the stored crawl has its default."""
        return cls(**with_tuples(json.loads(text)))


@dataclass(frozen=True)
class RunOptions:
    """These hold for one run, and are never stored."""

    header: Annotated[
        tuple[str, ...], Option("A header for the start's origin.", "'NAME: VALUE'")
    ] = field(default=(), repr=False)
    cookie: Annotated[
        tuple[str, ...],
        Option(
            "A cookie for the start's origin, or a cookie file.", "NAME=VALUE|FILE", takes_path=True
        ),
    ] = field(default=(), repr=False)
    auth: Annotated[
        str | None,
        Option("Basic auth for the start's origin.", "USER:PASSWORD", envvar="CRAWLDB_AUTH"),
    ] = field(default=None, repr=False)
    workers: Annotated[
        int | None,
        Option("Worker processes: one a core, up to 4. With 0, none.", "N", between(0, 64)),
    ] = None
    cluster: Annotated[
        str | None, Option("Fetch on the workers of this Dask scheduler.", "ADDRESS")
    ] = None
    browser: Annotated[
        str | None,
        Option(
            "The Chromium, Chrome or Edge to render with.",
            "PROGRAM",
            envvar="CRAWLDB_BROWSER",
            takes_path=True,
        ),
    ] = None

    def __post_init__(self) -> None:
        validate(RunOptions, self)


class GraphFilter(TypedDict, total=False):
    """Keyword arguments that leave links out of the graph, or try a change. Nothing is stored."""

    without: Annotated[
        Sequence[str],
        Option("Leave out links: template, nofollow, or a region such as nav or footer.", "WHAT"),
    ]
    where: Annotated[str | None, Option("Keep only the rows of `links` that meet this.", "SQL")]
    add_link: Annotated[Sequence[tuple[str, str]], Option("Try adding a link.", "FROM TO")]
    drop_link: Annotated[Sequence[tuple[str, str]], Option("Try removing a link.", "FROM TO")]
    drop_page: Annotated[Sequence[str], Option("Try removing a page.", "PAGE")]


LOGIN_OPTIONS = ("auth", "cookie", "header")
CRAWL_OPTIONS = {
    declared.name: declared
    for declared in declarations(Settings) + declarations(RunOptions)
    if declared.option
}


def split_keywords(keywords: dict[str, Any]) -> tuple[dict[str, Any], RunOptions]:
    """The settings that a caller gave, and the options for this run."""
    given: dict[str, Any] = {
        name: tuple(map(fspath, filter(None, value))) if CRAWL_OPTIONS[name].is_list else value
        for name, value in keywords.items()  # "" clears a list
    }
    of_run = {f.name: given.pop(f.name) for f in fields(RunOptions) if f.name in given}
    return given, RunOptions(**of_run)


def without_made_up_host(text: str) -> str:
    """For people, to whom it is noise. What remains of a URL still works as a PAGE."""
    return text.replace(FOLDER_URL, "/")


def with_tuples(stored: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()}
