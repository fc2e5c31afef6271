import re
from argparse import ArgumentParser
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from vuk_league.league.access import SHELL
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import opening
from vuk_league.league.seasons.age_groups import read_groups
from vuk_league.league.seasons.schemes import SCHEMES
from vuk_league.ops.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Opens a season, with the last one's rules or the defaults."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="for example 2026/27")
        parser.add_argument("--points", help="for a win, a shared top and any other game: 3,2,1")
        parser.add_argument("--scheme", choices=list(SCHEMES), help="which games count")
        parser.add_argument("--age-groups", help='for example "1-2,3-4,5-6,7-8,9+"; "" for none')

    def handle(self, *args: Any, name: str, points: str | None, **options: Any) -> None:
        figures = None if points is None else _read_points(points)
        groups = options["age_groups"]
        season = opening.start_season(
            actor=SHELL,
            name=name,
            points=figures,
            scheme=SCHEMES.get(options["scheme"]),
            age_groups=None if groups is None else read_groups(groups),
        )
        self.stdout.write(_("The %s season is open.") % season)


def _read_points(text: str) -> list[Decimal]:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != 3 or not all(re.fullmatch(r"[0-9]+(\.[0-9]+)?", part) for part in parts):
        raise Refusal(_("--points takes three numbers, like 3,2,1 or 1,0.5,0, not “%s”.") % text)
    return [Decimal(part) for part in parts]
