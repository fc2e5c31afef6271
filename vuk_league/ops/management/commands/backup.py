from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from vuk_league.ops import backups
from vuk_league.ops.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Writes the whole league into one archive. The site may go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def check_database(self) -> None:
        """An earlier release's database will do: that is when a backup is wanted most."""
        if not MigrationRecorder(connection).applied_migrations():
            super().check_database()

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.stdout.write(_("The backup is in %s.") % backups.write(file))
