"""The options that several commands take, each declared once."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, Any, ClassVar, Literal, cast, get_args

from typer import Argument, Option

import crawldb
from crawldb.cli.app import say
from crawldb.errors import UsageError
from crawldb.model import Rows
from crawldb.render.files import ending, replacing
from crawldb.settings import DEFAULT_DB

if TYPE_CHECKING:
    from crawldb.analysis.choice import Choice

RowFormat = Literal["table", "csv", "tsv", "json", "jsonl", "markdown"]
Db = Annotated[
    str,
    Option(envvar="CRAWLDB_DB", metavar="DB", help="The database: a path or an SQLAlchemy URL."),
]
Page = Annotated[str, Argument(help="A URL, or any ending of one that is unambiguous.")]
OutputFile = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file, not to stdout.")
]
_FORMAT_OF_ENDING = {"md": "markdown", "ndjson": "jsonl", "xml": "junit"}
_FORMAT_OF_ENDING |= dict.fromkeys(["", "txt", "text", "log"], "table")
# No --format makes a file of these kinds.
_BINARY_ENDINGS = {"xlsx", "xls", "ods", "docx", "pdf", "parquet", "gz", "zip", "npy", "npz", "png"}


def repeated(metavar: str, help: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=f"{help} Repeatable.")


@dataclass
class Source:
    db: Db = DEFAULT_DB
    crawl: Annotated[
        int | None, Option(metavar="ID", help="Read this crawl, not the newest finished one.")
    ] = None

    def open(self, warn: bool = True) -> "crawldb.Database":
        database = crawldb.open(self.db, self.crawl)
        if warn and (shortfall := database.shortfall()):
            say(shortfall)
        return database


@dataclass
class Output:
    format: Annotated[
        RowFormat | None, Option(help="By default table, or as the name given to -o ends.")
    ] = None
    output: OutputFile = None
    formats: ClassVar[tuple[str, ...]] = get_args(RowFormat)

    @property
    def chosen(self) -> str:
        named = ending(self.output) if self.output else ""
        chosen = self.format or _FORMAT_OF_ENDING.get(named, named)
        if chosen not in self.formats or named in _BINARY_ENDINGS:
            raise UsageError(
                f"Cannot write {self.output}: this command has no .{named} format. End the name "
                f"in .csv, which spreadsheets open, or pass --format: {', '.join(self.formats)}."
            )
        return chosen

    @property
    def is_table(self) -> bool:
        return self.chosen == "table"

    def write(self, rows: Rows, as_table: Callable[[Rows, IO[str]], None] | None = None) -> int:
        """Returns the number of rows."""
        from crawldb.render.formats import WRITERS

        written = 0

        def counted() -> Iterator[Any]:
            nonlocal written
            for row in rows.tuples:
                written += 1
                yield row

        writer = (as_table or WRITERS["table"]) if self.is_table else WRITERS[self.chosen]
        with self.stream() as out:
            writer(Rows(rows.columns, counted()), out)
        return written

    @contextmanager
    def stream(self) -> Iterator[IO[str]]:
        if self.output and str(self.output) != "-":
            with replacing(self.output) as out:
                yield out
        else:
            yield sys.stdout
            sys.stdout.flush()  # before any closing note on stderr


@dataclass
class GraphOptions:
    without: Annotated[
        list[str] | None,
        repeated("WHAT", "Leave out links: template, nofollow, or a region such as nav or footer."),
    ] = None
    where: Annotated[
        str | None, Option(metavar="SQL", help="Keep only the rows of `links` that meet this.")
    ] = None
    add_link: Annotated[list[tuple[str, str]] | None, repeated("FROM TO", "Try adding a link.")] = (
        None
    )
    drop_link: Annotated[
        list[tuple[str, str]] | None, repeated("FROM TO", "Try removing a link.")
    ] = None
    drop_page: Annotated[list[str] | None, repeated("PAGE", "Try removing a page.")] = None

    @property
    def choice(self) -> "Choice":
        return cast("Choice", {name: value for name, value in asdict(self).items() if value})
