"""A tournament's tables, pairings and standings with names, for its pages and its papers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from vuk_league.league.events.progress import Competitor, Progress, SeatedRound, SeatedTable
from vuk_league.league.models import Event, EventTable, Round, School, Season, Team
from vuk_league.pairing import finals
from vuk_league.pairing.standings import Placing


class TakenSeat(NamedTuple):
    who: Competitor
    land: int | None
    conceded: bool
    has_won: bool


class NamedTable(NamedTuple):
    round: Round
    public_id: str
    number: int
    state: EventTable.State
    version: int
    is_played: bool
    seats: list[TakenSeat]


class Pairing(NamedTuple):
    """Where one player sits. With a bye there is no table."""

    who: Competitor
    table: int | None
    opponents: str = ""
    goes_first: bool = False


class NamedPlacing(NamedTuple):
    placing: Placing
    name: str
    school: str = ""


def named_table(progress: Progress, round: Round, table: SeatedTable) -> NamedTable:
    winners = table.result.winners if table.result else ()
    if round.is_final and table.is_played:
        winners = tuple(finals.survivors(SeatedRound(round, [table]).played))
    seats = [
        TakenSeat(
            progress.competitors[seat.player],
            seat.land if table.is_played else None,
            seat.conceded,
            seat.player in winners,
        )
        for seat in table.seats
    ]
    state = EventTable.State(table.state)
    return NamedTable(
        round, table.public_id, table.number, state, table.version, table.is_played, seats
    )


def pairings(progress: Progress, seated: SeatedRound) -> list[Pairing]:
    """In the order of the names, since a child looks for their own."""
    who = progress.competitors
    found = {player: Pairing(who[player], None) for player in seated.byes}
    for table in seated.tables:
        for player in table.players:
            others = ", ".join(who[other].name for other in table.players if other != player)
            found[player] = Pairing(who[player], table.number, others, player == table.players[0])
    return [found[each.id] for each in progress.by_name(found)]


def player_placings(progress: Progress) -> list[NamedPlacing]:
    schools, who = school_names(progress), progress.competitors
    return [
        NamedPlacing(line, who[line.id].name, schools.get(who[line.id].school_id, ""))
        for line in progress.standings
    ]


def team_placings(progress: Progress) -> list[NamedPlacing]:
    lines = progress.team_standings
    teams = Team.objects.select_related("club__school").in_bulk([line.id for line in lines])
    return [
        NamedPlacing(line, teams[line.id].name, str(teams[line.id].club.school)) for line in lines
    ]


def school_placings(progress: Progress) -> Sequence[NamedPlacing]:
    names = school_names(progress)
    return [NamedPlacing(line, names[line.id]) for line in progress.school_standings]


def school_names(progress: Progress) -> Mapping[int | None, str]:
    schools = School.objects.filter(pk__in={p.school_id for p in progress.competitors.values()})
    return {school.pk: str(school) for school in schools}


def organisers_tournaments(season: Season) -> QuerySet[Event]:
    """Each with its number of `games`."""
    games = Count("tables", filter=Q(tables__state__in=EventTable.PLAYED))
    return season.events.filter(club=None).annotate(games=games).order_by("-played_on", "-pk")
