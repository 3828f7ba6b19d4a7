"""The two constructs that Core lacks, each spelled for both databases."""

import json
from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Dialect, FromClause, Join, TypeDecorator, bindparam
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import NullType


def in_list(column: ColumnElement[Any], values: Iterable[Any] | str) -> ColumnElement[bool]:
    """`column IN values`, with one parameter however many they are. A string names a parameter."""
    if isinstance(values, str):
        return _InList(column, bindparam(values, type_=_List()))
    return _InList(column, bindparam(None, list(values), type_=_List()))


def join_in_order(left: FromClause, right: FromClause, on: ColumnElement[bool]) -> Join:
    """An inner join that SQLite must start from the left."""
    return _OrderedJoin(left, right, on)


class _List(TypeDecorator[list[Any]]):
    impl, cache_ok = NullType, True

    def process_bind_param(self, value: list[Any] | None, dialect: Dialect) -> Any:
        return json.dumps(value, ensure_ascii=False) if dialect.name == "sqlite" else value


class _InList(FunctionElement[bool]):
    inherit_cache = True


class _OrderedJoin(Join):
    inherit_cache = True


@compiles(_InList)
def _in_list(element: _InList, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"({column} IN (SELECT value FROM json_each({values})))"
    return f"({column} = ANY({values}))"


@compiles(_OrderedJoin, "sqlite")
def _cross_join(join: _OrderedJoin, compiler: Any, **options: Any) -> str:
    left, _, right = compiler.visit_join(join, **options).rpartition(" JOIN ")
    return f"{left} CROSS JOIN {right}"
