from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from vuk_league.league.access import SHELL
from vuk_league.league.collector import seldom_collecting
from vuk_league.league.entry.results_import import import_results
from vuk_league.league.seasons import calendar
from vuk_league.ops.management.base import LeagueCommand, read_table
from vuk_league.sheets.accounting import Account, Spot


class Command(LeagueCommand):
    help = "Enters the games of a spreadsheet, one row a line: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        self.add_season_argument(parser)

    @seldom_collecting()
    def handle(self, *args: Any, file: Path, season: str, **options: Any) -> None:
        found, account = calendar.find_season(season), Account()
        try:
            done = import_results(
                actor=SHELL, season=found, table=read_table(file), account=account
            )
        finally:
            self.print_account(account)
        self.stdout.write(
            _(
                "Lines: %(lines)s. "
                "Rows added: %(added)s, changed: %(changed)s, removed: %(removed)s."
            )
            % vars(done)
        )
        remarks = {
            _("Held, as an opponent is unknown or not registered."): done.held,
            _("Waiting, as their season is closed."): done.waiting,
        }
        for message, spots in (remarks | done.lines_by_warning()).items():
            if spots:
                self.stderr.write(f"{message} {_('Lines: %s') % ', '.join(map(_line, spots))}")


def _line(spot: Spot) -> str:
    return f"{spot.line} ({spot.sheet})" if spot.sheet else str(spot.line)
