"""Putting a backup back. It is checked first, and goes in as one transaction."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from django.apps import apps
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import (
    DatabaseError,
    DataError,
    IntegrityError,
    OperationalError,
    connection,
    connections,
    models,
    transaction,
)
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league.backup import format
from vuk_league.league.models import School, Season, User
from vuk_league.league.refusals import Refusal

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError),
    *(KeyError, TypeError, ValueError, ValidationError, DataError, IntegrityError),
)


_AS_IN_JSON = (models.IntegerField, models.BooleanField, models.CharField, models.ForeignKey)
"""Their values go into the database as the archive has them."""


class Restored(NamedTuple):
    taken_at: datetime
    set_aside: Path | None
    """Where the database's file went, if it was too damaged to be overwritten."""


def restore(path: Path, *, replace: bool) -> Restored:
    """Only a command may do this, so there is no actor."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            manifest = _checked_manifest(archive)
            taken_at = datetime.fromisoformat(manifest["taken_at"])
            is_damaged = _database_is_damaged()
            if is_damaged and not replace:
                raise Refusal(
                    _("The database is damaged. Add --replace to put the backup in its place.")
                )
            if not replace and not _league_is_empty():
                raise Refusal(_("This league is not empty. Add --replace to overwrite all of it."))
            # SQLite can change its schema in a transaction only if the checks were off before.
            with (
                _on_a_new_file() if is_damaged else nullcontext() as set_aside,
                connection.constraint_checks_disabled(),
                transaction.atomic(),
            ):
                _load(archive, manifest)
    except _DAMAGE as error:
        raise Refusal(
            _("%(file)s is damaged, or is not a backup (%(cause)s). Nothing was changed.")
            % {"file": path, "cause": error}
        ) from error
    except OperationalError as error:
        raise Refusal(
            _("The backup could not be written into the database (%s). Nothing was changed.")
            % " ".join(str(error).split())
        ) from error
    return Restored(taken_at, set_aside)


def _database_is_damaged() -> bool:
    if connection.vendor != "sqlite":
        return False
    try:
        with connection.cursor() as cursor:
            return bool(cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except OperationalError:  # locked, full or forbidden
        raise
    except DatabaseError:
        return True


@contextmanager
def _on_a_new_file() -> Iterator[Path]:
    """The damaged file is kept, for what an expert might save of it, and comes back on failure."""
    name = str(connection.settings_dict["NAME"])
    aside = f"{name}.damaged-{timezone.localtime():%Y-%m-%d-%H%M%S}"
    _move_database(name, aside)
    try:
        yield Path(aside)
    except BaseException:
        _move_database(aside, name)
        raise


def _move_database(source: str, target: str) -> None:
    connection.close()
    for suffix in ("", "-wal", "-shm"):
        Path(target + suffix).unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            Path(source + suffix).rename(target + suffix)


def _checked_manifest(archive: zipfile.ZipFile) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads(archive.read(format.MANIFEST))
    if manifest["format"] != format.NAME:
        raise ValueError(manifest["format"])
    manifest["migrations"] = [tuple(migration) for migration in manifest["migrations"]]
    known = MigrationLoader(None).graph.nodes
    if manifest["version"] > format.VERSION or any(m not in known for m in manifest["migrations"]):
        raise Refusal(_("This backup comes from a newer release. Upgrade the site first."))
    for name, model in format.tables_at(manifest["migrations"]).items():
        table = manifest["tables"][name]
        with archive.open(f"{name}.jsonl") as member:
            digest = hashlib.file_digest(member, "sha256").hexdigest()  # type: ignore[call-overload]
        if digest != table["sha256"] or set(table["columns"]) != set(format.columns_of(model)):
            raise ValueError(name)
    return manifest


def _league_is_empty() -> bool:
    present = connection.introspection.table_names()
    return not any(
        model._meta.db_table in present and model._base_manager.exists()
        for model in (User, Season, School)
    )


def _load(archive: zipfile.ZipFile, manifest: dict[str, Any]) -> None:
    _drop_tables()
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    wanted = set(manifest["migrations"])
    order = dict.fromkeys(node for leaf in graph.leaf_nodes() for node in graph.forwards_plan(leaf))
    executor.migrate(None, plan=[(graph.nodes[node], False) for node in order if node in wanted])
    # Migrations leave some of PostgreSQL's foreign keys immediate; this defers them all again.
    connection.check_constraints()

    tables = format.tables_at(wanted)
    for name, model in tables.items():
        _load_table(archive, name, model, manifest["tables"][name])
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    MigrationExecutor(connection).migrate(graph.leaf_nodes())
    cache.clear()


def _drop_tables() -> None:
    """The league's own tables only: the database may hold somebody else's too."""
    ours = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    ours |= {*format.tables_at(MigrationLoader(connection).applied_migrations)}
    ours.add(MigrationRecorder.Migration._meta.db_table)
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in sorted(ours):
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)}{cascade}")


def _load_table(
    archive: zipfile.ZipFile, name: str, model: type[models.Model], table: dict[str, Any]
) -> None:
    """By plain SQL, since `bulk_create` would stamp the present on automatic dates."""
    database = connections["default"]
    quote = database.ops.quote_name
    fields = [format.columns_of(model)[column] for column in table["columns"]]
    target = f"{quote(name)} ({', '.join(map(quote, table['columns']))})"
    encoded = [(n, field) for n, field in enumerate(fields) if not isinstance(field, _AS_IN_JSON)]

    def prepared(line: bytes) -> list[Any]:
        values: list[Any] = json.loads(line)
        if len(values) != len(fields):
            raise ValueError(name)
        for n, field in encoded:
            values[n] = field.get_db_prep_save(format.decode(values[n], field), database)
        return values

    with archive.open(f"{name}.jsonl") as member, database.cursor() as cursor:
        cursor.execute(f"DELETE FROM {quote(name)}")  # whatever a migration has put there
        rows: Any = map(prepared, io.BufferedReader(member))  # type: ignore[type-var]
        if database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(
                f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})", rows
            )
    if model._base_manager.count() != table["rows"]:
        raise ValueError(name)
