"""The Typer app, and what every command shares: option groups, examples and error handling."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import is_dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from crawldb.errors import CrawldbError
from crawldb.render.text import plain
from crawldb.version import __version__

Command = TypeVar("Command", bound=Callable[..., None])

app = typer.Typer(
    help="Crawl a site into a database, then query its links, breakage and PageRank.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
PARAMETERS: dict[str, list[inspect.Parameter]] = {}  # of each command, with its groups spread out


def say(message: str) -> None:
    print("\n".join(map(plain, message.split("\n"))), file=sys.stderr)


def command(*examples: str) -> Callable[[Command], Command]:
    """Register a command. A parameter that is a dataclass stands for its fields, as options."""

    def register(function: Command) -> Command:
        own = inspect.signature(function).parameters.values()
        groups: dict[str, Any] = {p.name: p.annotation for p in own if is_dataclass(p.annotation)}
        members = {
            name: list(inspect.signature(group).parameters.values())
            for name, group in groups.items()
        }
        spread = [
            p.replace(kind=p.KEYWORD_ONLY) for one in own for p in members.get(one.name, [one])
        ]

        def run(**given: Any) -> None:
            for name, group in groups.items():
                given[name] = group(
                    **{member.name: given.pop(member.name) for member in members[name]}
                )
            _explained(lambda: function(**given))

        run.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in spread}
        PARAMETERS[function.__name__] = spread
        epilog = "\b\nExamples:\n" + "\n".join(f"  crawldb {example}" for example in examples)
        app.command(function.__name__, help=inspect.getdoc(function), epilog=epilog)(run)
        return function

    return register


def _explained(action: Callable[[], None]) -> None:
    try:
        action()
        sys.stdout.flush()
    except CrawldbError as error:
        say(f"crawldb: {error}")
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
