from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from vuk_league.league.access import SHELL
from vuk_league.league.models import Role
from vuk_league.league.registration.roster_import import import_roster
from vuk_league.league.seasons import calendar
from vuk_league.ops.management.base import LeagueCommand, read_table
from vuk_league.sheets.accounting import Account


class Command(LeagueCommand):
    help = "Registers and approves the pupils of a spreadsheet: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        self.add_season_argument(parser)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, file: Path, season: str, json: bool, **options: Any) -> None:
        found, table, account = calendar.find_season(season), read_table(file), Account()
        try:
            done = import_roster(actor=SHELL, season=found, table=table, account=account)
        finally:
            self.print_account(account)
        records = [
            {
                "name": entry.pupil.name,
                "class": entry.player.class_label,
                "grade": entry.player.grade,
                "team": entry.team.name
                if entry.team
                else ("tartalék" if entry.role == Role.RESERVE else None),
                "school": entry.school.name,
                "code": str(entry.pupil.code),
            }
            for entry in done.pupils
            if entry.pupil and entry.player
        ]
        for school in done.new_schools:
            self.stderr.write(_("New school: %s") % f"{school.name}, {school.settlement}")
        for warning in done.warnings:
            self.stderr.write(_("Warning. %s") % warning)
        if json:
            self.print_json(records)
            return
        self.print_table(records)
        self.stdout.write(
            _("Pupils listed: %(listed)s. New in the season: %(added)s.")
            % {"listed": len(records), "added": done.added}
        )
