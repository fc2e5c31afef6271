"""Taking a backup while the site runs."""

import hashlib
import io
import json
import zipfile
from collections.abc import Generator
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.backup import format
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import snapshot


def back_up(*, actor: Actor) -> Generator[bytes]:
    """The archive in pieces, so that no league is too large for memory or for a download."""
    access.require_organiser(actor)
    return _pieces()


def _pieces() -> Generator[bytes]:
    pipe = _Pipe()
    with snapshot(), zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        migrations = sorted(MigrationLoader(connection).applied_migrations)
        tables = {}
        for name, model in format.tables_at(migrations).items():
            columns = format.columns_of(model)
            rows = model._base_manager.order_by("pk").values_list(
                *(field.attname for field in columns.values())
            )
            digest, count = hashlib.sha256(), 0
            with archive.open(f"{name}.jsonl", "w", force_zip64=True) as member:
                for chunk in chunks(rows.iterator(2000), 2000):
                    lines = b"".join(map(format.encode, chunk))
                    member.write(lines)
                    digest.update(lines)
                    count += len(chunk)
                    yield pipe.drain()
            tables[name] = {"columns": list(columns), "rows": count, "sha256": digest.hexdigest()}
        manifest = {
            "format": format.NAME,
            "version": format.VERSION,
            "taken_at": timezone.now().isoformat(),
            "migrations": migrations,
            "tables": tables,
        }
        archive.writestr(format.MANIFEST, json.dumps(manifest, indent=1))
    yield pipe.drain()


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, data: Any) -> int:
        self._pieces.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)
