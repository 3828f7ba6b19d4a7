"""Messages as the command line words them. A suggested command runs as it is printed."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from inspect import Parameter
from typing import Any

from crawldb.messages import NamedOption, SuggestedCommand, Wording
from crawldb.options import CRAWL_OPTIONS

_HAS_A_PASSWORD = re.compile(r"://[^/]*:[^/]*@|password=").search


class CommandLineWording(Wording):
    with_login = " with your --auth, --cookie or --header added again"

    def __init__(
        self, commands: Mapping[str, Sequence[Parameter]], carried: Mapping[str, Any]
    ) -> None:
        """`carried` has the options of this run that choose the settings file and the crawl."""
        self._commands, self._carried = commands, carried

    def option(self, named: NamedOption) -> str:
        return shlex.join(_words(named.name, True if named.value is None else named.value))

    def command(self, suggested: SuggestedCommand) -> str:
        taken = {parameter.name for parameter in self._commands[suggested.name]}
        carried = {name: value for name, value in self._carried.items() if name in taken}
        if hides_db := bool(_HAS_A_PASSWORD(carried.get("db", ""))):
            del carried["db"]
        words = ["crawldb", *_words("config", self._carried.get("config", ())), suggested.name]
        words += suggested.arguments
        for name, value in {**suggested.options, **carried}.items():
            words += _words(name, value)
        return f"`{shlex.join(words)}`" + " with the same --db" * hides_db


def _words(name: str, value: Any) -> Iterator[str]:
    flag = "--" + name.replace("_", "-")
    if value is True:
        yield flag
    elif value is False:
        declared = CRAWL_OPTIONS[name].option
        yield ((declared and declared.flag) or f"{flag}/--no-{flag[2:]}").partition("/")[2]
    else:
        for one in value if isinstance(value, list | tuple) else [value]:
            text = os.fspath(one) if isinstance(one, os.PathLike) else str(one)
            yield from [f"{flag}={text}"] if text.startswith("-") else [flag, text]
