"""A table's lines, dressed for a page."""

from collections.abc import Iterable
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from vuk_league.league.models import PublicTable, Season
from vuk_league.league.public.lines import Line
from vuk_league.results.scoring import Criterion


class Row(NamedTuple):
    line: Line
    url: str
    origin: str
    tie: str


def dress(season: Season, lines: Iterable[Line]) -> list[Row]:
    ahead = {
        None: "",
        Criterion.WINS: _("ahead on wins"),
        Criterion.LAND_GAINED: _("ahead on land gained"),
        Criterion.OPPONENTS: _("ahead on different opponents"),
    }
    shared = _("shared place")

    def tie(line: Line) -> str:
        notes = shared if line.is_shared else "", ahead[line.decided_by]
        return ", ".join(filter(None, notes)) if line.games else ""

    return [Row(line, address(season, line), _origin(line), tie(line)) for line in lines]


def address(season: Season, line: Line) -> str:
    if line.division == PublicTable.TEAMS:
        return reverse("public:team", args=[line.key])
    route = "public:school" if line.division == PublicTable.SCHOOLS else "public:player"
    return reverse(route, args=[season.slug, line.key])


def _origin(line: Line) -> str:
    if line.school is None:
        return line.county_name
    if line.division == PublicTable.SCHOOLS:
        return ", ".join(dict.fromkeys(filter(None, [line.school.settlement, line.county_name])))
    return f"{line.school.name}, {line.school.settlement}"
