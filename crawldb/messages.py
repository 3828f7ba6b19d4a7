"""Sentences for users, in which an option, a command or a piece of advice is a value.

    Message("The crawl met its limit.").advising("Run {}.", command("resume", max_pages=0))

A `Wording` turns those into text for one kind of reader. As a string, a message is worded for
Python. The command line has its own wording, and so have the files that are meant for a client.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from string import Formatter
from typing import Any, NamedTuple, Self


@dataclass(frozen=True)
class NamedOption:
    name: str  # as the API spells it
    value: Any = None


@dataclass(frozen=True)
class SuggestedCommand:
    name: str
    arguments: tuple[str, ...]
    options: Mapping[str, Any]
    needs_login: bool = False  # which no message may show

    def adding(self, **options: Any) -> Self:
        return replace(self, options={**self.options, **options})


def option(name: str, value: Any = None) -> NamedOption:
    return NamedOption(name, value)


def command(name: str, *arguments: str, **options: Any) -> SuggestedCommand:
    return SuggestedCommand(name, arguments, options)


class NextRun(NamedTuple):
    """The commands that go on with a crawl, and that make it afresh."""

    resume: SuggestedCommand
    recrawl: SuggestedCommand

    @property
    def is_kept(self) -> bool:
        return self.resume.name == "resume"

    @classmethod
    def of(cls, needs_login: bool) -> Self:
        """For a crawl that is kept. One that is not can only be made again, by `check`."""
        return cls(*(SuggestedCommand(name, (), {}, needs_login) for name in cls._fields))


class Message(str):
    """In the template, {} stands for the next value, and {max_pages} for that option.

    The template is always written out in the code, so no text from a site is taken for a field.
    """

    template: str
    values: tuple[Any, ...]

    def __new__(cls, template: str, *values: Any) -> Self:
        message = super().__new__(cls, Wording().fill(template, values))
        message.template, message.values = template, values
        return message

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.template, *self.values

    def advising(self, template: str, *values: Any) -> "Message":
        return sentences([self, Advice(template, *values)])


class Advice(Message):
    """What to do next. Only someone who runs crawldb can act on it."""


def sentences(messages: Iterable[str]) -> Message:
    return joined(" ", messages)


def joined(separator: str, values: Iterable[Any]) -> Message:
    every = tuple(values)
    return Message(separator.join(["{}"] * len(every)), *every)


class Wording:
    """For someone who calls the API."""

    with_login = " with the same login"

    def of(self, value: Any) -> Any:
        """A value that needs no wording is given back as it is."""
        match value:
            case Advice():
                return self.advice(value)
            case Message():
                return self.fill(value.template, value.values)
            case NamedOption():
                return self.option(value)
            case SuggestedCommand():
                return self.command(value) + self.with_login * value.needs_login
        return value

    def fill(self, template: str, values: tuple[Any, ...]) -> str:
        names = (name for _, name, _, _ in Formatter().parse(template) if name)
        options = {name: self.option(option(name)) for name in names}
        return template.format(*map(self.of, values), **options).rstrip(" ")

    def advice(self, advice: Advice) -> str:
        return self.fill(advice.template, advice.values)

    def option(self, named: NamedOption) -> str:
        return f"`{named.name}`" if named.value is None else f"`{named.name}={named.value!r}`"

    def command(self, suggested: SuggestedCommand) -> str:
        keywords = (f"{name}={value!r}" for name, value in suggested.options.items())
        return f"`{suggested.name}({', '.join([*map(repr, suggested.arguments), *keywords])})`"


class ClientWording(Wording):
    """For someone who has only a report or a workbook, and can run nothing."""

    def advice(self, advice: Advice) -> str:
        return ""

    def option(self, named: NamedOption) -> str:
        setting = f"the setting {named.name.replace('_', ' ')}"
        return setting if named.value is None else f"{setting} {named.value}"
