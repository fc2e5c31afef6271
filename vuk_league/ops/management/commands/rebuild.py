from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from vuk_league.league.lock import write_lock
from vuk_league.league.seasons import calendar
from vuk_league.league.standings import arrears, derivation
from vuk_league.ops.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Works out a season's statuses, tables and awards again from the facts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_season_argument(parser)

    def handle(self, *args: Any, season: str, **options: Any) -> None:
        found = calendar.find_season(season)
        with arrears.caught_up(), write_lock():
            calendar.require_open(found)
            derivation.rebuild(found)
        self.stdout.write(_("The %s season has been rebuilt.") % found)
