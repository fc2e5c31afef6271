"""Writing many records with one statement, from plain tuples.

`bulk_create` wants a model instance for each and prepares every value by itself, which is most of
an import's time. Here the tuples go to the database as one JSON text.
"""

import json
from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Field, JSONField, Model, QuerySet

Record = Sequence[Any]
"""Numbers, texts, dates, `Decimal`s and JSON values, in the order of some fields."""


def insert(
    model: type[Model], fields: Sequence[str], records: Sequence[Record], *, over: str = ""
) -> list[int]:
    """Other fields get their defaults. Returns the keys, which new records draw in their order.

    A stored record with the same value in the unique field `over` has its `fields` overwritten.
    """
    if not records:
        return []
    given = _fields(model, fields)
    rest = [f for f in model._meta.concrete_fields if f not in given and not f.primary_key]
    varying = [field for field in rest if field.unique and field.has_default()]
    fixed = [field for field in rest if field not in varying]
    for field in varying:
        records = [(*record, field.default()) for record in records]
    values = [*_cells([*given, *varying]), *["%s"] * len(fixed)]
    sql = (
        f"INSERT INTO {_table(model)} ({', '.join(map(_column, [*given, *varying, *fixed]))}) "
        f"SELECT {', '.join(values)} FROM {_source()} WHERE TRUE"
    )
    if over:
        (key,) = _fields(model, [over])
        changes = (f"{_column(f)} = excluded.{_column(f)}" for f in given if f != key)
        sql += f" ON CONFLICT ({_column(key)}) DO UPDATE SET {', '.join(changes)}"
    sql += f" RETURNING {_column(model._meta.pk)}"
    with connection.cursor() as cursor:
        cursor.execute(sql, [*map(_default, fixed), _as_json(records)])
        return sorted(pk for (pk,) in cursor.fetchall())


def insert_selected(model: type[Model], fields: Sequence[str], query: QuerySet[Any, Any]) -> None:
    """The rows of a `values_list`, which never leave the database."""
    select, params = query.query.sql_with_params()
    columns = ", ".join(map(_column, _fields(model, fields)))
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {_table(model)} ({columns}) {select}", params)


def update(model: type[Model], fields: Sequence[str], records: Sequence[Record]) -> None:
    """The first of the `fields` is a unique one, and says which record is meant."""
    if not records:
        return
    key, *changed = given = _fields(model, fields)
    cells = (f"{cell} AS {_column(f)}" for f, cell in zip(given, _cells(given), strict=True))
    changes = (f"{_column(field)} = fresh.{_column(field)}" for field in changed)
    sql = (
        f"UPDATE {_table(model)} SET {', '.join(changes)} "
        f"FROM (SELECT {', '.join(cells)} FROM {_source()}) AS fresh "
        f"WHERE {_table(model)}.{_column(key)} = fresh.{_column(key)}"
    )
    with connection.cursor() as cursor:
        cursor.execute(sql, [_as_json(records)])


def _source() -> str:
    is_sqlite = connection.vendor == "sqlite"
    return "json_each(%s) AS sent" if is_sqlite else "jsonb_array_elements(%s::jsonb) AS sent"


def _cells(fields: Sequence[Field]) -> list[str]:
    if connection.vendor == "sqlite":
        return [f"json_extract(sent.value, '$[{index}]')" for index in range(len(fields))]
    return [
        f"sent.value -> {index}"
        if isinstance(field, JSONField)
        # Without its length, or the cast would cut a long text short in silence.
        else f"(sent.value ->> {index})::{str(field.cast_db_type(connection)).partition('(')[0]}"
        for index, field in enumerate(fields)
    ]


def _as_json(records: Sequence[Record]) -> str:
    return json.dumps(records, default=str, separators=(",", ":"), check_circular=False)


def _default(field: Field) -> Any:
    return field.get_db_prep_save(field.get_default(), connection)


def _fields(model: type[Model], names: Sequence[str]) -> list[Field]:
    by_name = {name: f for f in model._meta.concrete_fields for name in (f.name, f.attname)}
    return [by_name[name] for name in names]


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'


def _column(field: Field) -> str:
    return f'"{field.column}"'
