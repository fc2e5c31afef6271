"""A release's rows and today's, read by plain SQL into one form for both kinds of database."""

import json
import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from decimal import Decimal

from django.db import connection

# What later migrations have renamed, always from a release's name to today's.
RENAMED = {
    "league_ruling": "league_decision",
    "league_pin.ruling_id": "decision_id",
    "league_settlement": "league_resolution",
    "league_settlement.ruling_id": "decision_id",
    "league_settlement_replaced": "league_resolution_replaced",
    "league_settlement_replaced.ruling_id": "decision_id",
    "league_settlement_replaced.settlement_id": "resolution_id",
}

# Django fills these from the code, so they hold no fact of the league.
BOOKKEEPING = {"auth_permission", "cache", "django_content_type", "django_migrations"}


@contextmanager
def database_of(release):
    address = f"{(release.folder / 'league.sqlite3').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as database:
        yield database


def layout(release):
    """`{table: {column: type}}`, with each table's primary key first."""
    columns = "SELECT name, type FROM pragma_table_info(?) ORDER BY pk DESC, cid"
    tables = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    with database_of(release) as database:
        return {
            table: {
                column: "json" if f'JSON_VALID("{column}")' in definition else kind.lower()
                for column, kind in database.execute(columns, [table])
            }
            for table, definition in database.execute(tables).fetchall()
        }


def rows_then(release, table, columns):
    with database_of(release) as database:
        return _plain_rows(database.execute(_select(table, columns)), columns)


def rows_now(table, columns):
    """Asked for and returned under the release's names."""
    names = [RENAMED.get(f"{table}.{column}", column) for column in columns]
    with connection.cursor() as cursor:
        cursor.execute(_select(RENAMED.get(table, table), names))
        return _plain_rows(cursor.fetchall(), columns)


def _select(table, columns):
    # SQLite takes an unknown name in quotes for a string, unless its table is named too.
    names = ", ".join(f'"{table}"."{column}"' for column in columns)
    return f'SELECT {names} FROM "{table}" ORDER BY 1'


def _plain_rows(rows, columns):
    return [
        {
            name: _plain(value, kind)
            for (name, kind), value in zip(columns.items(), row, strict=True)
        }
        for row in rows
    ]


def _plain(value, kind):
    if value is None:
        return None
    match kind:
        case "json":
            return json.loads(value) if isinstance(value, str) else value
        case "datetime":
            moment = datetime.fromisoformat(str(value))
            return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat()
        case "date":
            return str(value)
        case "decimal":
            return f"{Decimal(str(value)).normalize():f}"
        case "bool":
            return bool(value)
        case "blob":
            return bytes(value).hex()
    return value
