from argparse import ArgumentParser
from typing import Any

from vuk_league.league.models import Award
from vuk_league.league.seasons import calendar
from vuk_league.ops.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Prints the cards earned in a season, without the withdrawn ones."

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_season_argument(parser)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, season: str, json: bool, **options: Any) -> None:
        awards = Award.objects.granted().filter(season=calendar.find_season(season))
        records = [
            {"code": str(a.pupil.code), "card": a.card, "kind": a.kind, "state": a.state.value}
            for a in awards.select_related("pupil").order_by("pupil__code", "kind", "key")
        ]
        (self.print_json if json else self.print_table)(records)
