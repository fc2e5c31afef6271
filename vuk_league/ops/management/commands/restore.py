from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league.backup.restoring import restore
from vuk_league.ops.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Restores a backup into an empty league, on SQLite or PostgreSQL. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite the league here")

    def check_database(self) -> None:
        """It builds the tables itself."""

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        restored = restore(file, replace=replace)
        if restored.set_aside:
            self.stdout.write(
                _("The damaged database is kept as %s. It holds names: delete it when all is well.")
                % restored.set_aside
            )
        taken_at = timezone.localtime(restored.taken_at)
        self.stdout.write(_("Restored the league as it was on %s.") % f"{taken_at:%Y-%m-%d %H:%M}")
