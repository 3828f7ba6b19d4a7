"""Holding each argument of the API to its declared type, so that none is silently misread.

A value is obeyed if it plainly means one of that type: one item for a list of them, any other
collection for a list, or a NumPy number for Python's own. Any other is refused.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, wraps
from numbers import Integral, Real
from os import PathLike
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, Unpack, cast, get_args, get_origin, get_type_hints

from crawldb.errors import UsageError
from crawldb.messages import Advice, Message, option, sentences

Function = TypeVar("Function", bound=Callable[..., Any])
Class = TypeVar("Class", bound=type)

_NAMES = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    PathLike: "a path",
    Callable: "a function",
}


class _Mismatch(Exception):
    """Its argument is the value, or the part of it, that does not fit."""


def checked(function: Function) -> Function:
    signature = cache(lambda: inspect.signature(function))

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            bound = signature().bind(*arguments, **keywords)
        except TypeError as error:
            raise UsageError(f"{function.__name__}(): {error}.") from None
        for name, value in bound.arguments.items():
            parameter = signature().parameters[name]
            kind = Any if parameter.annotation is parameter.empty else parameter.annotation
            if parameter.kind is parameter.VAR_POSITIONAL:
                bound.arguments[name] = [convert(name, one, kind) for one in value]
            elif get_origin(kind) is Unpack:
                bound.arguments[name] = convert_keywords(value, get_type_hints(*get_args(kind)))
            elif value is not parameter.default:
                bound.arguments[name] = convert(name, value, kind)
        return function(*bound.args, **bound.kwargs)

    return cast(Function, call)


def with_checked_methods(cls: Class) -> Class:
    for name, member in list(vars(cls).items()):
        if inspect.isfunction(member) and (name == "__init__" or not name.startswith("_")):
            setattr(cls, name, checked(member))
    return cls


def convert_keywords(keywords: Mapping[str, Any], kinds: Mapping[str, Any]) -> dict[str, Any]:
    """None means not given."""
    for name in keywords.keys() - kinds.keys():
        from difflib import get_close_matches

        near = [Advice("Try {}.", option(other)) for other in get_close_matches(name, kinds, 1)]
        raise UsageError(sentences([f"There is no option {name}.", *near]))
    return {n: convert(n, value, kinds[n]) for n, value in keywords.items() if value is not None}


def convert(name: str, value: Any, kind: Any) -> Any:
    try:
        return _convert(value, kind)
    except _Mismatch as mismatch:  # the message leaves out the value, which may be a secret
        given = type(mismatch.args[0]).__name__
        raise UsageError(
            Message("{} takes {}. It cannot take a {}.", option(name), _describe(kind), given)
        ) from None


def _convert(value: Any, kind: Any) -> Any:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        return _convert_to_any(value, parts)
    if origin is Literal:  # the function itself says which values it takes
        return _convert(value, type(parts[0]))
    if origin is Mapping and isinstance(value, Mapping):
        return {_convert(k, parts[0]): _convert(v, parts[1]) for k, v in value.items()}
    if origin is Sequence or parts[1:] == (...,):
        return _convert_to_list(value, parts[0])
    if origin is tuple and isinstance(value, tuple | list) and len(value) == len(parts):
        return tuple(map(_convert, value, parts))
    return _convert_one(value, origin)


def _convert_to_any(value: Any, kinds: Sequence[Any]) -> Any:
    mismatches = []
    for kind in kinds:
        try:
            return _convert(value, kind)
        except _Mismatch as mismatch:
            mismatches.append(mismatch)
    raise next((one for one in mismatches if one.args[0] is not value), mismatches[0])


def _convert_to_list(value: Any, item: Any) -> list[Any]:
    if value is None:
        return []
    with suppress(_Mismatch):
        return [_convert(value, item)]
    # Going through any of these would drop a part of what it says.
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping):
        raise _Mismatch(value)
    return [_convert(one, item) for one in value]


def _convert_one(value: Any, kind: Any) -> Any:
    if kind is Any:
        return value
    plain = value.item() if getattr(value, "shape", None) == () else value  # of NumPy
    if kind is bool and (plain is None or (isinstance(plain, Integral) and plain in (0, 1))):
        return bool(plain)
    if kind in (int, float) and isinstance(plain, Real) and not isinstance(plain, bool):
        if kind is float:
            return int(plain) if isinstance(plain, Integral) else float(plain)
        if plain % 1 == 0:
            return int(float(plain)) if not isinstance(plain, Integral) else int(plain)
    elif kind not in (int, tuple) and isinstance(plain, kind):
        return plain
    raise _Mismatch(value)


def _describe(kind: Any) -> str:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        return " or ".join(_describe(part) for part in parts if part is not NoneType)
    if origin is Literal:
        return " or ".join(parts)
    if origin is Mapping:
        return "a dict" if parts[1] is Any else f"a dict with {_describe(parts[1])} for each"
    if origin is Sequence or parts[1:] == (...,):
        return f"{_describe(parts[0])}, or a list of such"
    return "a pair" if origin is tuple else _NAMES[origin]
