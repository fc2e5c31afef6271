"""A private copy of the database, on which any use case can be tried while others go on saving.

Both databases look for a table among the connection's temporary ones first. So just before a
statement would write to a table or lock it, a temporary copy is made under the same name, and the
statement finds that instead. The write lock is a table too, so it is taken on a copy.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection, transaction
from django.db.models import Model, Q

from vuk_league.league.lock import snapshot

NOTHING = Q(pk__in=[])

_TAKES = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM|LOCK) "(\w+)"')
_HARMLESS = ("SELECT", "WITH", "SAVEPOINT", "RELEASE", "ROLLBACK TO")
_FOREIGN_KEY = re.compile(r' REFERENCES "\w+" \("\w+"\)(?: DEFERRABLE INITIALLY DEFERRED)?')


@contextmanager
def scratch_copy() -> Iterator[dict[type[Model], Q]]:
    """Nothing that is written inside is seen by anybody else, or outlives the block.

    Nor does `on_commit` run. Put a filter without joins in the dictionary, and only those rows of
    that model are copied.
    """
    parts: dict[type[Model], Q] = {}
    with snapshot():
        with closing(connection.create_cursor()) as cursor:
            shadows = _SQLite if connection.vendor == "sqlite" else _PostgreSQL
            with connection.execute_wrapper(shadows(cursor, parts)):
                yield parts
        transaction.set_rollback(True)


class _Shadows:
    """Sees each statement before the database does. Its own cursor goes past it."""

    LIST_COPIES: str

    def __init__(self, cursor: Any, parts: Mapping[type[Model], Q]) -> None:
        self.cursor, self._parts = cursor, parts
        self._copied: set[str] = set()

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if taken := _TAKES.match(sql):
            if taken[1] not in self._copied:
                self.copy(taken[1], *self._part_of(taken[1]))
                self._copied.add(taken[1])
        elif sql.startswith("ANALYZE "):  # which writes, too
            if sql.split()[1] not in self._copied:
                return None
        elif not sql.lstrip().startswith(_HARMLESS):
            raise NotImplementedError(f"A scratch copy cannot run {sql.split()[0]}.")
        result = execute(sql, *rest)
        if sql.startswith("ROLLBACK TO"):  # the copies made since the savepoint have gone with it
            self._copied = set(self.column(self.LIST_COPIES))
        return result

    def copy(self, table: str, condition: str, params: Any) -> None:
        """With its indexes, without its foreign keys, and numbering on from the real table."""
        raise NotImplementedError

    def column(self, sql: str, *params: str) -> list[str]:
        self.cursor.execute(sql, params)
        return [value for (value,) in self.cursor.fetchall()]

    def _part_of(self, table: str) -> tuple[str, Any]:
        condition, params = "TRUE", ()
        for model, part in self._parts.items():
            if model._meta.db_table == table:
                query = model._base_manager.filter(part).query
                try:
                    condition, params = query.get_compiler(connection.alias).compile(query.where)
                except EmptyResultSet:
                    condition = "FALSE"
        return condition, params


class _SQLite(_Shadows):
    """The settings keep temporary tables in memory."""

    LIST_COPIES = "SELECT name FROM sqlite_temp_master WHERE type = 'table'"
    _SCHEMA = "SELECT sql FROM main.sqlite_master WHERE tbl_name = %s AND type = %s AND sql > ''"

    def copy(self, table: str, condition: str, params: Any) -> None:
        run = self.cursor.execute
        (definition,) = self.column(self._SCHEMA, table, "table")
        run(_FOREIGN_KEY.sub("", definition).replace("CREATE TABLE", "CREATE TEMP TABLE", 1))
        if "AUTOINCREMENT" in definition:
            counter = "SELECT * FROM main.sqlite_sequence WHERE name = %s"
            run(f"INSERT INTO temp.sqlite_sequence {counter}", [table])
        run(f'INSERT INTO temp."{table}" SELECT * FROM main."{table}" WHERE {condition}', params)
        for index in self.column(self._SCHEMA, table, "index"):
            run(index)
        run(f'ANALYZE temp."{table}"')


class _PostgreSQL(_Shadows):
    """A temporary table never reaches the write-ahead log, and the rollback deletes its files."""

    LIST_COPIES = "SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()"
    _FULL_NAME = """
        SELECT relnamespace::regnamespace || '.' || relname FROM pg_class WHERE oid = %s::regclass
    """
    _COUNTERS = (
        "SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass AND attidentity > ''"
    )
    _INDEXES = """
        SELECT coalesce(
            'ALTER TABLE ' || conrelid::regclass || ' ADD ' || pg_get_constraintdef(key.oid),
            pg_get_indexdef(indexrelid, 0, TRUE)
        )
        FROM pg_index LEFT JOIN pg_constraint AS key ON conindid = indexrelid AND contype = 'p'
        WHERE indrelid = %s::regclass
    """

    def copy(self, table: str, condition: str, params: Any) -> None:
        run = self.cursor.execute
        (real,) = self.column(self._FULL_NAME, table)
        indexes = self.column(self._INDEXES, table)
        run(f'CREATE TEMP TABLE "{table}" (LIKE {real} INCLUDING ALL EXCLUDING INDEXES)')
        for counter in self.column(self._COUNTERS, table):
            last = f'SELECT max("{counter}") FROM {real}'
            run(f"SELECT setval(pg_get_serial_sequence(%s, %s), ({last}))", [table, counter])
        run(f'INSERT INTO pg_temp."{table}" SELECT * FROM {real} WHERE {condition}', params)
        for index in indexes:
            run(index)
        run(f'ANALYZE pg_temp."{table}"')
