"""The options that several commands take, each declared once."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from inspect import Parameter
from pathlib import Path
from types import GenericAlias
from typing import IO, Annotated, Any, ClassVar, Literal, get_args

from typer import Argument, Option

import crawldb
from crawldb.cli.app import OptionGroup, say
from crawldb.errors import UsageError
from crawldb.model import Rows
from crawldb.options import CRAWL_OPTIONS, DEFAULT_DB, GraphFilter
from crawldb.options.declaring import FIXED, Declaration, declarations
from crawldb.output.files import ending, replacing

RowFormat = Literal["table", "csv", "tsv", "json", "jsonl", "markdown", "xlsx"]
Db = Annotated[
    str,
    Option(envvar="CRAWLDB_DB", metavar="DB", help="The database: a path or an SQLAlchemy URL."),
]
PageArgument = Annotated[str, Argument(help="A URL, or any ending of one that is unambiguous.")]
SourcesOption = Annotated[
    Path | None,
    Option(metavar="FOLDER", help="Give each link's place in this Markdown or reStructuredText."),
]
OutputFile = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file, not to stdout.")
]
_FORMAT = Option(help="By default table, or as the name given to -o ends.")
_FORMAT_OF_ENDING = {"md": "markdown", "ndjson": "jsonl", "xml": "junit"}
_FORMAT_OF_ENDING |= dict.fromkeys(["", "txt", "text", "log"], "table")
# No --format makes a file of these kinds.
_BINARY_ENDINGS = {"xls", "ods", "docx", "pdf", "parquet", "gz", "zip", "npy", "npz", "png"}


def repeated(metavar: str, help: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=f"{help} Repeatable.")


@dataclass
class DatabaseOptions:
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
    format: Annotated[RowFormat | None, _FORMAT] = None
    output: OutputFile = None
    formats: ClassVar[tuple[str, ...]] = get_args(RowFormat)

    def __init_subclass__(cls, formats: Any) -> None:
        """`formats` is a Literal of those that a command has, besides the formats of rows."""
        every = Literal[RowFormat, formats]  # type: ignore[valid-type]
        cls.formats, cls.format = get_args(every), None
        cls.__annotations__ = {"format": Annotated[every | None, _FORMAT]}

    @property
    def chosen(self) -> str:
        named = ending(self.output) if self.output else ""
        chosen = self.format or _FORMAT_OF_ENDING.get(named, named)
        if (chosen == "xlsx") != (named == "xlsx"):
            raise UsageError("For a workbook, give -o a name that ends in .xlsx, and no --format.")
        if chosen not in self.formats or named in _BINARY_ENDINGS:
            raise UsageError(
                f"Cannot write {self.output}: this command has no .{named} format. End the name "
                f"in .xlsx or .csv, or pass --format: {', '.join(self.formats)}."
            )
        return chosen

    @property
    def is_table(self) -> bool:
        return self.chosen == "table"

    def write(self, rows: Rows, as_table: Callable[[Rows, IO[str]], None] | None = None) -> int:
        """Returns the number of rows."""
        from crawldb.output.formats import WRITERS

        written = 0

        def counted() -> Iterator[Any]:
            nonlocal written
            for row in rows.tuples:
                written += 1
                yield row

        if self.output and self.chosen == "xlsx":
            from crawldb.output.workbooks import write_workbook

            with replacing(self.output, binary=True) as out:
                write_workbook([("Rows", Rows(rows.columns, counted()))], out)
            return written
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


def _group(declared: Iterable[Declaration]) -> OptionGroup:
    return OptionGroup([_parameter(one) for one in declared], dict)


def _parameter(declared: Declaration) -> Parameter:
    """A declared option as Typer wants it. None stands for "not given"."""
    name, kind, option, _ = declared
    assert option is not None
    if declared.is_list:
        kind = GenericAlias(list, get_args(kind)[0])
    typer_option = Option(
        *filter(None, [option.flag]),
        metavar=option.metavar,
        envvar=option.envvar,
        help=option.help + " Repeatable." * declared.is_list,
    )
    annotation = Annotated[(option.given_as or kind) | None, typer_option]  # type: ignore[valid-type]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


GraphOptions = Annotated[dict[str, Any], _group(declarations(GraphFilter))]
FixedOptions = Annotated[
    dict[str, Any], _group(one for one in CRAWL_OPTIONS.values() if FIXED in one.effects)
]
ResumeOptions = Annotated[
    dict[str, Any], _group(one for one in CRAWL_OPTIONS.values() if FIXED not in one.effects)
]
