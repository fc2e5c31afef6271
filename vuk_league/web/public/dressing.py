"""A table's lines, dressed for a page."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from vuk_league.league.models import PublicTable, Season
from vuk_league.league.public.lines import TableLine
from vuk_league.results.scoring import Criterion
from vuk_league.web.filters import points

_ANY_KEY = "z" * 12


class DressedLine(NamedTuple):
    """As text where it can be: a template takes several times as long over a number."""

    line: TableLine
    rank: str
    """Empty before the first game, when it would say nothing."""
    url: str
    origin: str
    tie: str
    points: str
    figures: str
    """The cells between the name and the points."""


def dress(season: Season, lines: Iterable[TableLine]) -> list[DressedLine]:
    ahead = {
        None: "",
        Criterion.WINS: _("ahead on wins"),
        Criterion.LAND_GAINED: _("ahead on land gained"),
        Criterion.OPPONENTS: _("ahead on different opponents"),
    }
    shared, figure = _("shared place"), cache(points)

    def row(line: TableLine) -> DressedLine:
        own = line.in_table
        notes = shared if own.is_shared else "", ahead[own.decided_by]
        rank, tie = (str(own.number), ", ".join(filter(None, notes))) if line.games else ("", "")
        return DressedLine(
            line, rank, address(season, line), _origin(line), tie, figure(line.points), _cells(line)
        )

    return list(map(row, lines))


def address(season: Season, line: TableLine) -> str:
    return _address_pattern(season.slug, line.division).replace(_ANY_KEY, line.key)


@cache
def _address_pattern(season: str, division: str) -> str:
    if division == PublicTable.TEAMS:
        return reverse("public:team", args=[_ANY_KEY])
    route = "public:school" if division == PublicTable.SCHOOLS else "public:player"
    return reverse(route, args=[season, _ANY_KEY])


def _cells(line: TableLine) -> str:
    figures = [str(line.games), str(line.wins), f"{line.land_gained} km²"]
    if line.division != PublicTable.SCHOOLS:
        figures.append(str(line.opponents))
    return format_html('<td class="num wide-only">{}</td>' * len(figures), *figures)


def _origin(line: TableLine) -> str:
    if line.school is None:
        return line.county_name
    if line.division == PublicTable.SCHOOLS:
        return ", ".join(dict.fromkeys(filter(None, [line.school.settlement, line.county_name])))
    return f"{line.school.name}, {line.school.settlement}"
