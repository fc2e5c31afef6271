"""How many take part in a season."""

from typing import NamedTuple

from django.db.models import Count, Q

from vuk_league.league.models import Admission, PublicTable, Season


class Turnout(NamedTuple):
    players: int
    teams: int
    schools: int


def turnout(season: Season) -> Turnout:
    """The schools are those of the schools' table."""
    counted = season.lines.filter(division__in=[PublicTable.TEAMS, PublicTable.SCHOOLS]).aggregate(
        teams=Count("pk", filter=Q(division=PublicTable.TEAMS)),
        schools=Count("pk", filter=Q(division=PublicTable.SCHOOLS)),
    )
    return Turnout(season.players.filter(admission=Admission.APPROVED).count(), **counted)
