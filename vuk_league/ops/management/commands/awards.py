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
        parser.add_argument(
            "--prize-cards", action="store_true", help="Add which printed card each one is."
        )

    def handle(
        self, *args: Any, season: str, json: bool, prize_cards: bool, **options: Any
    ) -> None:
        awards = Award.objects.granted().filter(season=calendar.find_season(season))
        awards = awards.select_related("pupil", "prize_card").order_by("pupil__code", "kind", "key")
        records = [
            {"code": str(a.pupil.code), "card": a.card, "kind": a.kind, "state": a.state.value}
            | ({"prize_card": a.prize_card and a.prize_card.name} if prize_cards else {})
            for a in awards
        ]
        (self.print_json if json else self.print_table)(records)
