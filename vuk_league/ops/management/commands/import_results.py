from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from vuk_league.league.access import SHELL
from vuk_league.league.entry.results_import import import_results
from vuk_league.league.seasons import calendar
from vuk_league.ops.management.base import LeagueCommand, read_table


class Command(LeagueCommand):
    help = "Enters the games of a spreadsheet, one row a line: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        self.add_season_argument(parser)

    def handle(self, *args: Any, file: Path, season: str, **options: Any) -> None:
        done = import_results(
            actor=SHELL, season=calendar.find_season(season), table=read_table(file)
        )
        self.stdout.write(
            _(
                "Lines: %(lines)s. "
                "Rows added: %(added)s, changed: %(changed)s, removed: %(removed)s."
            )
            % vars(done)
        )
        for message, lines in (
            (_("Held, as an opponent is unknown or not registered. Lines: %s"), done.held),
            (_("Waiting, as their season is closed. Lines: %s"), done.waiting),
            (_("The lands add up to more than the game began with. Lines: %s"), done.odd_sums),
        ):
            if lines:
                self.stderr.write(message % ", ".join(map(str, lines)))
