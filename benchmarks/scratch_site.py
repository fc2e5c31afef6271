"""Django in this process, on an SQLite database that is thrown away."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.management import call_command

from benchmarks.generated_league import SEASON, write_roster


@contextmanager
def scratch_site(players: int = 0) -> Iterator[None]:
    """With `players`, it has a season and so many of the generated league, but no games."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(VUK_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="vuk_league.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        if players:
            roster = Path(folder) / "roster.csv"
            write_roster(roster, players)
            unread = io.StringIO()
            for command in ("start_season", SEASON), ("import_roster", roster, "--season", SEASON):
                call_command(*map(str, command), stdout=unread, stderr=unread)
        yield
