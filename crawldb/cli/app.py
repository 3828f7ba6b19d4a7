"""The Typer app, and what every command shares: option groups, examples and error handling."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

import typer

from crawldb.cli.help import GroupedCommands, GroupedOptions
from crawldb.cli.wording import CommandLineWording
from crawldb.errors import CrawldbError
from crawldb.messages import Message
from crawldb.model import count
from crawldb.options import without_made_up_host
from crawldb.output.text import plain
from crawldb.version import __version__

CommandFunction = TypeVar("CommandFunction", bound=Callable[..., None])

app = typer.Typer(
    cls=GroupedCommands,
    help="Crawl a site into a database, then query its links, breakage and PageRank.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
PARAMETERS: dict[str, list[inspect.Parameter]] = {}  # of each command, with its groups spread out
_CARRIED: dict[str, Any] = {}


class OptionGroup(NamedTuple):
    """Options that a command takes together, as one parameter."""

    members: list[inspect.Parameter]
    build: Callable[..., Any]


class CrawldbCommand(GroupedOptions):
    def invoke(self, ctx: Any) -> Any:
        """Suggested commands repeat whatever chose this one's database, unless it is inherited."""
        given = {"config": ctx.parent.params["config"], "crawl": ctx.params.get("crawl")}
        source = ctx.get_parameter_source("db")
        if source and source.name in ("COMMANDLINE", "DEFAULT_MAP"):
            given["db"] = ctx.params["db"]
        _CARRIED.clear()
        _CARRIED.update((name, value) for name, value in given.items() if value is not None)
        return super().invoke(ctx)


def worded(message: str) -> str:
    return str(CommandLineWording(PARAMETERS, _CARRIED).of(message))


def say(message: str) -> None:
    lines = without_made_up_host(worded(message)).split("\n")
    print("\n".join(map(plain, lines)), file=sys.stderr)


@contextmanager
def status_line() -> Iterator[Callable[[str], None] | None]:
    """On a terminal, a function that rewrites one line, which is cleared at the end."""

    def show(line: str) -> None:
        print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)

    if not sys.stderr.isatty():
        yield None
        return
    try:
        yield show
    finally:
        show("")


def command(
    *examples: str, cls: type[CrawldbCommand] = CrawldbCommand
) -> Callable[[CommandFunction], CommandFunction]:
    """Register a command. A dataclass or an `OptionGroup` stands for its members."""

    def register(function: CommandFunction) -> CommandFunction:
        own = inspect.signature(function).parameters.values()
        groups = {p.name: group for p in own if (group := _group_of(p.annotation))}
        spread = [
            p.replace(kind=p.KEYWORD_ONLY)
            for one in own
            for p in (groups[one.name].members if one.name in groups else [one])
        ]

        def run(**given: Any) -> None:
            for name, (members, build) in groups.items():
                given[name] = build(**{member.name: given.pop(member.name) for member in members})
            _explained(lambda: function(**given))

        run.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in spread}
        name = function.__name__.removesuffix("_")  # as in import_
        PARAMETERS[name] = spread
        epilog = "\b\nExamples:\n" + "\n".join(f"  crawldb {example}" for example in examples)
        app.command(name, help=inspect.getdoc(function), epilog=epilog, cls=cls)(run)
        return function

    return register


def _group_of(annotation: Any) -> OptionGroup | None:
    if isinstance(annotation, type) and is_dataclass(annotation):
        return OptionGroup(list(inspect.signature(annotation).parameters.values()), annotation)
    return next((mark for mark in get_args(annotation) if isinstance(mark, OptionGroup)), None)


def _explained(action: Callable[[], None]) -> None:
    try:
        action()
        sys.stdout.flush()
    except CrawldbError as error:
        say(Message("crawldb: {}", error.message))
        raise typer.Exit(error.exit_code) from None
    except BrokenPipeError:  # as with `| head`
        raise typer.Exit(141) from None
    except (OSError, UnicodeEncodeError) as error:
        say(f"crawldb: {error}")
        raise typer.Exit(CrawldbError.exit_code) from None


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"crawldb {__version__}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    context: typer.Context,
    config: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Read settings from this file, not from crawldb.toml."),
    ] = None,
    _version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    def configure() -> None:
        from crawldb.cli.config import read_defaults

        context.default_map = read_defaults(config, PARAMETERS)

    if not context.resilient_parsing:
        _explained(configure)


@contextmanager
def indexing_line() -> Iterator[Callable[[int, int], None]]:
    with status_line() as show:

        def progress(done: int, total: int) -> None:
            if show:
                show(f"Indexing: {done:,} of {count(total, 'page')}")
            elif not done:
                say(f"Indexing {count(total, 'page')}, once.")

        yield progress
