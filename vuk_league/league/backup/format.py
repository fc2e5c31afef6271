import base64
import json
from collections.abc import Iterable, Sequence
from datetime import date, time
from typing import Any

from django.db import models
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState

NAME = "vuk-league-backup"
VERSION = 1
MANIFEST = "manifest.json"

Migration = tuple[str, str]

# Sign-ins, and jobs with their PDFs and mail: restored, they would be stale or be sent twice.
_LEFT_OUT = {"django_session", "league_job", "league_jobfile", "league_jobfile_pupils"}
# Unsent class lists, whose names must not outlive them.
_LEFT_OUT |= {"league_listdraft"}


def tables_at(migrations: Iterable[Migration]) -> dict[str, type[models.Model]]:
    """The tables that an archive holds, as they were after these migrations."""
    nodes = list(migrations)
    state = MigrationLoader(None).project_state(nodes) if nodes else ProjectState()
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.db_table not in _LEFT_OUT and not model._meta.proxy
    }


def columns_of(model: type[models.Model]) -> dict[str, models.Field]:
    return {str(field.column): field for field in model._meta.concrete_fields}


def encode(row: Sequence[Any]) -> bytes:
    return _encoder.encode(row).encode() + b"\n"


def decode(value: Any, field: models.Field) -> Any:
    """One value of a line that has been read as JSON."""
    return value if value is None or isinstance(value, int) else field.to_python(value)


def _as_text(value: Any) -> str:
    """In the form that the field's `to_python` reads."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


_encoder = json.JSONEncoder(default=_as_text, separators=(",", ":"))
