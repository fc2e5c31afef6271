"""The two ways from a release's league to today's, each in a database of its own."""

import shutil
from contextlib import contextmanager
from uuid import uuid4

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from tests.release.asking import command
from tests.release.stored_rows import database_of


@contextmanager
def empty_database(folder):
    """Stands in for the suite's database, which other tests need as it is."""
    is_file = connection.vendor == "sqlite"
    name = str(folder / "league.sqlite3") if is_file else f"test_release_{uuid4().hex}"
    usual = connection.settings_dict["NAME"]
    if not is_file:
        _execute(f"CREATE DATABASE {name}")
    _connect_to(name)
    try:
        yield
    finally:
        _connect_to(usual)
        if not is_file:
            _execute(f"DROP DATABASE {name}")


def migrate(release):
    if connection.vendor == "sqlite":
        connection.close()
        shutil.copyfile(release.folder / "league.sqlite3", connection.settings_dict["NAME"])
    else:
        _copy_to_postgresql(release)
    command("migrate")


def restore(release):
    command("restore", release.folder / "backup.zip")


def _copy_to_postgresql(release):
    """A restore migrates too, but in one transaction, and without the jobs and the sessions."""
    with database_of(release) as source:
        applied = source.execute("SELECT app, name FROM django_migrations ORDER BY id").fetchall()
        executor = MigrationExecutor(connection)
        plan = [(executor.loader.graph.nodes[migration], False) for migration in applied]
        models = executor.migrate(None, plan=plan).apps.get_models(include_auto_created=True)
        with transaction.atomic(), connection.cursor() as cursor:
            for table in (model._meta.db_table for model in models):
                rows = source.execute(f'SELECT * FROM "{table}"')
                columns = ", ".join(f'"{column}"' for column, *_ in rows.description)
                cursor.execute(f'DELETE FROM "{table}"')
                with cursor.copy(f'COPY "{table}" ({columns}) FROM STDIN') as copy:
                    for row in rows:
                        copy.write_row(row)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)


def _connect_to(name):
    connection.close()
    connection.settings_dict["NAME"] = name


def _execute(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
