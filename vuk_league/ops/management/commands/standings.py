from argparse import ArgumentParser
from typing import Any

from vuk_league.league.models import Division
from vuk_league.league.seasons import calendar
from vuk_league.league.standings import tables
from vuk_league.ops.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Prints a season's table, with real names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_season_argument(parser)
        parser.add_argument("--division", required=True, choices=["teams", "individuals"])
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, season: str, division: str, json: bool, **options: Any) -> None:
        by_name = "team__sort_key" if division == Division.TEAMS else "player__pupil__sort_key"
        table = tables.table(calendar.find_season(season), division).order_by(
            "-merit", by_name, "id"
        )
        records = [_record(place) for place in tables.ranked(table)]
        (self.print_json if json else self.print_table)(records)


def _record(place: tables.Ranked) -> dict[str, Any]:
    standing = place.standing
    pupil = standing.player.pupil if standing.player else None
    record = {
        "rank": place.rank,
        "name": pupil.private_name if pupil else str(standing.team),
        "points": standing.points,
        "games": standing.games,
        "wins": standing.wins,
    }
    return record | {"code": str(pupil.code)} if pupil else record
