"""Keeping the database's query planner informed while tables grow fast."""

from django.apps import apps
from django.db import connection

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
