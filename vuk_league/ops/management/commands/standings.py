from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from vuk_league.hungarian.counties import read_county
from vuk_league.league.models import Division, Season
from vuk_league.league.refusals import Refusal, refusing_unreadable
from vuk_league.league.seasons import calendar
from vuk_league.league.seasons.age_groups import write_groups
from vuk_league.league.standings import tables
from vuk_league.ops.management.base import LeagueCommand
from vuk_league.results.scopes import NATIONAL, Scope


class Command(LeagueCommand):
    help = "Prints a season's table, with real names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_season_argument(parser)
        parser.add_argument("--division", required=True, choices=["teams", "individuals"])
        parser.add_argument("--county", default="", help="only this one, with its own ranks too")
        parser.add_argument("--age-group", default="", help="likewise, for example 3-4 or 9+")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, season: str, division: str, json: bool, **options: Any) -> None:
        found = calendar.find_season(season)
        scope = _read_scope(found, division, options["county"], options["age_group"])
        by_name = "team__sort_key" if division == Division.TEAMS else "player__pupil__sort_key"
        table = tables.table(found, division, scope).order_by("-merit", by_name, "id")
        records = [_record(place) for place in tables.ranked(table)]
        if scope != NATIONAL:
            for record, place in zip(records, tables.ranked(table, scope), strict=True):
                record["table_rank"] = place.rank
        (self.print_json if json else self.print_table)(records)


def _read_scope(season: Season, division: str, county: str, group: str) -> Scope:
    keys = {
        written: key for key in season.groups_of(division) for written in (key, write_groups([key]))
    }
    if group and group not in keys:
        raise Refusal(_("This leaderboard has no such age group."))
    with refusing_unreadable():
        return Scope(county and read_county(county), keys.get(group, ""))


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
