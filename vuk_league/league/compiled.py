"""Queries that the ORM turns into SQL once, and not at every call.

Building a query takes the ORM several times as long as the database needs to answer it, and one
saved game asks dozens. So the derivation's queries are written as usual, under `@compiled`.
"""

import json
from collections.abc import Callable, Collection, Iterable
from functools import cache, partial, wraps
from inspect import signature
from typing import Any, NamedTuple, ParamSpec

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, ForeignObject, JSONField, Lookup, QuerySet

P = ParamSpec("P")
Ids = Collection[int]


@Field.register_lookup
@ForeignObject.register_lookup
class Among(Lookup):
    """`pupil__among=ids` is `pupil__in=ids` for whole numbers, and for any number of them."""

    lookup_name = "among"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, params = self.process_lhs(compiler, connection)
        is_sqlite = connection.vendor == "sqlite"
        test = "IN (SELECT value FROM json_each(%s))" if is_sqlite else "= ANY(%s::bigint[])"
        pack = partial(_packed, "[]" if is_sqlite else "{}")
        is_open = isinstance(self.rhs, _Argument)
        ids = _Gap(self.rhs.position, pack) if is_open else pack(self.rhs)
        return f"{column} {test}", [*params, ids]


def compiled(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[Any]]:
    """Makes a function that returns a `values_list` return its tuples instead.

    It is called once, with stand-ins, so it may only use its arguments as values in lookups. They
    are numbers, dates, and ids for `among`. If the first is an empty set of ids, nothing is asked.
    Equal JSON values come back as one object, so none may be altered.
    """

    @cache
    def statement() -> _Statement:
        stand_ins: Any = map(_Argument, range(len(signature(build).parameters)))
        compiler = build(*stand_ins).query.get_compiler(DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
        sql, params = compiler.as_sql()
        return _Statement(sql, params, [column for column, *_sql in compiler.select])

    @wraps(build)
    def run(*arguments: P.args, **_none: P.kwargs) -> list[Any]:
        if arguments and isinstance(arguments[0], Collection) and not arguments[0]:
            return []
        return statement().rows(arguments)

    return run


class _Gap(NamedTuple):
    position: int
    pack: Callable[[Any], object] = lambda value: value


class _Argument(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [_Gap(self.position)]


class _Statement(NamedTuple):
    sql: str
    params: Iterable[Any]
    columns: list[Any]

    def rows(self, arguments: tuple[Any, ...]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        params: Any = [p.pack(arguments[p.position]) if type(p) is _Gap else p for p in self.params]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            found = cursor.fetchall()
        if not found:
            return []
        columns: list[Iterable[Any]] = list(zip(*found, strict=True))
        for index, column in enumerate(self.columns):
            if converted := _converted(columns[index], column, connection):
                columns[index] = map(converted.__getitem__, columns[index])
        return list(zip(*columns, strict=True))


def _converted(cells: Iterable[Any], column: Any, connection: Any) -> dict[Any, Any]:
    """What the ORM makes of each different cell of a column. Empty if it leaves them alone."""
    converters = [*connection.ops.get_db_converters(column), *column.get_db_converters(connection)]
    if not converters:
        return {}
    raw = values = list(set(cells))
    if isinstance(column.output_field, JSONField):  # five times as fast as one by one
        values = json.loads(f"[{','.join('null' if text is None else text for text in raw)}]")
    else:
        for convert in converters:
            values = [convert(value, column, connection) for value in values]
    return dict(zip(raw, values, strict=True))


def _packed(brackets: str, ids: Ids) -> str:
    return brackets[0] + json.dumps(list(ids))[1:-1] + brackets[1]
