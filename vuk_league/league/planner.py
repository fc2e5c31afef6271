"""Keeping the database's query planner on the right track."""

from django.apps import apps
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

PIECES_BETWEEN_LOOKS = 40
_FEW_ROWS = 200


def refresh_statistics() -> None:
    """A planner that takes a freshly filled table for empty would scan it for every query.

    Only tables that have doubled are analysed, since on SQLite that holds other writers up.
    """
    known = _known_sizes()
    models = apps.get_app_config("league").get_models()
    with connection.cursor() as cursor:
        for table in (m._meta.db_table for m in models if not hasattr(m, "history_type")):
            doubled = 2 * known.get(table, 0) + _FEW_ROWS
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1 OFFSET {doubled}")
            if cursor.fetchone():
                cursor.execute(f"ANALYZE {table}")


def stop_compiling(connection: BaseDatabaseWrapper, **_signal: object) -> None:
    """For each new connection. PostgreSQL's JIT spends a second on the query for cards on hold.

    As a start-up option, pgbouncer would refuse it.
    """
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off")


def prefer_indexes() -> None:
    """Until the transaction ends.

    PostgreSQL's defaults are for spinning disks: it would scan a million rows, in several
    processes, to find the few thousand of one piece.
    """
    if connection.vendor == "postgresql":
        options = "random_page_cost = 1.1", "max_parallel_workers_per_gather = 0"
        connection.connection.execute("".join(f"SET LOCAL {option};" for option in options))


def _known_sizes() -> dict[str, int]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            visible = "relkind = 'r' AND pg_table_is_visible(oid)"
            cursor.execute(f"SELECT relname, greatest(reltuples, 0) FROM pg_class WHERE {visible}")
        else:
            cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_stat1'")
            if not cursor.fetchone():
                return {}
            cursor.execute("SELECT tbl, max(CAST(stat AS INTEGER)) FROM sqlite_stat1 GROUP BY tbl")
        return {table: int(size) for table, size in cursor.fetchall()}
