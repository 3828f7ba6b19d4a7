"""The family of a URL: its path's shape, and the parameters that the link to it set.

A family is only a way to group URLs. `crawler.traps` judges each by what its pages yield.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from crawldb import urls

_DATE = re.compile(r"(?<![^\W_])[12]\d{3}(?:[-/]\d\d?(?:[-/]\d\d?)?|[01]\d[0-3]\d)(?![^\W_])")
_DATE_NAME = re.compile(r"(?i)y|yr|(?:.*[_.-])?(?:year|month|week|day|date)").fullmatch
_DIGIT = re.compile("[0-9]").search  # which is far faster to find than an id
# Eight or more letters and digits that alternate as no name does, or nine digits or more.
_ID = re.compile(
    r"(?<![\w%])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{9,}"
    r"|(?=[0-9a-f]*\d)(?=[0-9a-f]*[a-f])[0-9a-f]{8,}|(?=(?:[a-z]*\d+[a-z]){2})[a-z\d]{8,})(?!\w)",
    re.IGNORECASE | re.ASCII,
)
_NUMBER = re.compile(r"(?<!%)(?<!%.)\d+")
_IS_NUMBER = re.compile(r"(?![01]$)[A-Za-z_-]{0,12}\d{1,8}").fullmatch  # 0 and 1 are switches
_SCRIPT = re.compile(r"\w+\.(?:php|aspx?|jsp|cgi|pl|do|action|cfm)").fullmatch
_PARAMETER = re.compile(r"[?&;]([^?&;=]*)=?([^&;]*)")
_DEEPEST_SHAPE, _DEEPEST_NUMBERED = 3, 6
_MOST_NAMES = 3


class Kind(Enum):
    PATH = auto()  # with no parameter
    NUMBERED = auto()  # as in a catalogue, or a list's pages
    DATED = auto()
    QUERY = auto()  # or a path with an id in it


class Family(NamedTuple):
    pattern: str  # as users are shown it, such as /shop/*?colour=*
    kind: Kind


def of(url: str, referrer: str) -> Family:
    path, parameters = _split(url)
    if not parameters:
        return _of_path(path)
    referrers_path, before = _split(referrer)
    changed = {name: value for name, value in parameters.items() if before.get(name) != value}
    adds_to_a_query = len(changed) < len(parameters) and not changed.keys() <= before.keys()
    changed = changed or parameters
    marks = {name: _mark(name, value) for name, value in changed.items()}
    numbers = sum(map(bool, map(_IS_NUMBER, parameters.values())))
    kind = Kind.QUERY
    if "{date}" in marks.values():
        kind = Kind.DATED
    elif "{id}" not in marks.values() and not (adds_to_a_query and path == referrers_path):
        kind = Kind.NUMBERED if "{number}" in marks.values() and numbers <= 2 else kind
    if kind is not Kind.NUMBERED:
        marks = {name: mark.replace("{number}", "*") for name, mark in marks.items()}
    shown = [f"{_ID.sub('{id}', name)[:40]}={mark}" for name, mark in marks.items()]
    return Family(f"{_shape(path)}?{'&'.join(shown[:_MOST_NAMES])}", kind)


def may_repeat(url: str) -> bool:
    """Whether it may be another name for a page, by its parameters or a session id."""
    path = url[url.index("/", 8) :]
    return "?" in path or ";" in path or bool(_DIGIT(path) and _ID.search(path))


def without_ids(url: str) -> str:
    """What is left of it if they are session ids."""
    return _ID.sub("", url)


def path_of(url: str) -> str:
    """With its origin."""
    return urls.origin_of(url) + _split(url)[0]


def parameter_names(url: str) -> list[str]:
    """Of a URL or a pattern."""
    return [name for name, _ in _PARAMETER.findall(url) if name]


def _split(url: str) -> tuple[str, dict[str, str]]:
    """A path may have parameters too, as in /cart;jsessionid=1. Repeated ones are joined."""
    target = url[url.index("/", 8) :]
    path = target.partition("?")[0].partition(";")[0]
    parameters: dict[str, str] = {}
    for name, value in _PARAMETER.findall(target, len(path)):
        parameters[name] = f"{parameters[name]},{value}" if name in parameters else value
    return path, parameters


def _mark(name: str, value: str) -> str:
    if _DATE.match(value) or (_DATE_NAME(name) and value[-1:].isdigit()):
        return "{date}"
    if _ID.fullmatch(value):
        return "{id}"
    return "{number}" if _IS_NUMBER(value) else "*"


def _of_path(path: str) -> Family:
    *above, last = path.rstrip("/").split("/")
    if (date := _DATE.search(path)) and not path[date.end() :].strip("/").count("-"):
        return Family(_shape(path[: date.start()].rpartition("/")[0] + "/{date}"), Kind.DATED)
    if _ID.search(path):
        return Family(_shape("/".join([*above, "{id}"])), Kind.QUERY)
    if _NUMBER.search(last) and len(_NUMBER.findall(path)) <= 3 and len(above) <= _DEEPEST_NUMBERED:
        return Family(_shape("/".join([*above, "{number}"])), Kind.NUMBERED)
    return Family(_shape(path), Kind.PATH)


def _shape(path: str) -> str:
    """Its first directory, and a * for each other name. A mark at its end is kept."""
    names = path.strip("/").split("/")
    is_named = _SCRIPT(names[0]) or (len(names) > 1 and not _NUMBER.search(names[0]))
    shape = [names[0][:40] if is_named else "*", *"*" * (len(names) - 1)]
    if len(shape) > _DEEPEST_SHAPE:
        shape[_DEEPEST_SHAPE:] = ["…"]
    if names[-1].startswith("{"):
        shape[-1] = names[-1]
    return "/" + "/".join(shape)
