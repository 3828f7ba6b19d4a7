"""What the API returns when plain rows are not enough. Importing this is cheap."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from crawldb.model import Rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from crawldb.graph.graph import Graph

OnIndexing = Callable[[int, int], None]  # given the pages done, and all that are to do


class Ranking(Rows):
    """Pages from the highest score down, and how the iteration went."""

    def __init__(
        self, columns: Sequence[str], tuples: Iterable[Sequence[Any]], steps: int, settled: bool
    ) -> None:
        super().__init__(columns, tuples)
        self.steps, self.settled = steps, settled


class Audit(Rows):
    """The findings. `notes` say which checks could not run, and which pages were passed over."""

    def __init__(self, findings: Rows, notes: list[str]) -> None:
        super().__init__(findings.columns, findings.tuples)
        self.notes = notes


class Diff(Rows):
    """The changes from crawl `old` to crawl `new`. `caveat` says why removals were left out."""

    COLUMNS = ("change", "url", "target", "before", "after")

    def __init__(
        self, tuples: Iterable[Sequence[Any]], old: int, new: int, caveat: str | None
    ) -> None:
        super().__init__(self.COLUMNS, tuples)
        self.old, self.new, self.caveat = old, new, caveat


class WantedRedirect(NamedTuple):
    """A redirect that is wanted: from a path, with any query, to a path or a URL."""

    source: str
    destination: str


class Moves(Rows):
    """The pages that left their addresses. `rules` are for the server of `rules_origin`."""

    COLUMNS = ("url", "verdict", "final_url", "suggestion", "pagerank", "title")

    def __init__(
        self,
        tuples: Iterable[Sequence[Any]],
        rules: list[WantedRedirect],
        origin: str,
        tally: str,
        caveats: list[str],
    ) -> None:
        super().__init__(self.COLUMNS, tuples)
        self.rules, self.rules_origin = rules, origin
        self.caveats, self.notes = caveats, [tally, *caveats]


class Suggestions(Rows):
    """Links to add. `note` says how many more pages lack links, if any do."""

    COLUMNS = ("source", "target", "phrase", "snippet", "gain")

    def __init__(self, tuples: Iterable[Sequence[Any]], note: str | None = None) -> None:
        super().__init__(self.COLUMNS, tuples)
        self.note = note


@dataclass(frozen=True)
class Imported:
    """What `import_` wrote. `unmatched` has the URL of each row that is no page of the crawl."""

    table: str
    columns: list[str]
    rows: int
    unmatched: list[str]
    notes: list[str]


class Matrix(NamedTuple):
    """Row i and column i of `matrix` are the page `urls[i]`; a row holds a page's links out."""

    urls: list[str]
    matrix: csr_array[Any]


@dataclass(frozen=True)
class Network:
    """The graph with what an export needs. The lists run nearest first, as the nodes do."""

    root: str
    graph: Graph
    urls: list[str]
    titles: list[str | None]
    distances: list[int | None]
    pageranks: list[float]
    sitemap_urls: list[str | None]  # None if it says noindex, or names another page as canonical


@dataclass(frozen=True)
class Finding:
    """One reason that `check` fails. `file` is a folder's built file, or the source behind it."""

    rule: str
    url: str
    message: str
    line: int | None = None
    file: str | None = None
    target: str | None = None
    href: str | None = None  # as written
    text: str | None = None
    count: int = 1  # of links; more for a template's
    fingerprint: str | None = None  # the same from run to run


@dataclass(frozen=True)
class Gate:
    """The result of `check`. `incomplete` says why the crawl is inconclusive, so cannot pass."""

    findings: list[Finding]
    rules: list[str]
    incomplete: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.findings and not self.incomplete
