"""The organiser's tournaments, as anybody may read them.

An alias has totals and no games, so it can stand in the standings but never at a table. It stands
there only if being at this event says nothing of its school or grade. Otherwise the player is
left unnamed, as a team's member without consent always is.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import QuerySet

from vuk_league.hungarian.alphabet import sort_key
from vuk_league.league import visibility
from vuk_league.league.events import listings, visits
from vuk_league.league.events.listings import NamedPlacing
from vuk_league.league.events.progress import Progress, SeatedRound
from vuk_league.league.models import ADMITTED, Admission, Event, Player, Role, Round, Season
from vuk_league.pairing.standings import Placing


class PublicPlacing(NamedTuple):
    """All but the figures are empty for a player who is left unnamed."""

    placing: Placing
    name: str = ""
    key: str = ""
    origin: str = ""


class ShownSeat(NamedTuple):
    name: str
    land: int | None
    conceded: bool
    has_won: bool


class ShownTable(NamedTuple):
    number: int
    is_played: bool
    seats: list[ShownSeat]
    unnamed: int


class ShownRound(NamedTuple):
    round: Round
    tables: list[ShownTable]
    """Those at which somebody has consent."""
    other_tables: int
    byes: list[str]


class EventProfile(NamedTuple):
    event: Event
    players: list[PublicPlacing]
    teams: list[NamedPlacing]
    rounds: list[ShownRound]


def public_events(season: Season) -> QuerySet[Event]:
    """From their first round on. Before that, a page would say where a child is going to be."""
    shown = Round.objects.exclude(shown_at=None).values("event")
    return season.events.filter(club=None, pk__in=shown)


def event_profile(season: Season, key: str) -> EventProfile | None:
    event = public_events(season).filter(public_id=key).first()
    if event is None:
        return None
    progress = Progress(event)
    admitted = season.players.filter(pupil__participations__event=event, admission__in=ADMITTED)
    by_pupil = {p.pupil_id: p for p in admitted.select_related("pupil", "club__school")}
    players = {
        line.id: player
        for line in progress.standings
        if (player := by_pupil.get(progress.competitors[line.id].pupil_id))
    }
    named = {pk: p.pupil.name for pk, p in players.items() if visibility.is_public(p.pupil)}
    shown = named.keys() | _safe_aliases(players, named)
    if event.shortlists.exclude(age_group="").exists():
        # Being invited tells the age group, which the tables may be keeping secret.
        secret = season.lines.filter(standing__player__in=admitted, named=None, age_group="")
        player_ids = set(secret.values_list("standing__player", flat=True))
        shown = {pk for pk in shown if players[pk].pk not in player_ids}
    lines = [
        _placing(line, players[line.id]) if line.id in shown else PublicPlacing(line)
        for line in progress.standings
    ]
    # Equals come in the order of their real names, which would be a hint.
    lines.sort(key=lambda line: (line.placing.rank, not line.name, sort_key(line.name)))
    teams = set(season.teams.filter(admission__in=ADMITTED).values_list("pk", flat=True))
    return EventProfile(
        event=progress.event,
        players=lines,
        teams=[line for line in visits.publicly_named_teams(progress) if line.placing.id in teams],
        rounds=[_round(progress, each, named) for each in progress.shown],
    )


def _safe_aliases(players: dict[int, Player], named: Collection[int]) -> set[int]:
    """The event's name may give a venue or a grade, and the named give their schools away."""
    aliases = {
        pk: player
        for pk, player in players.items()
        if pk not in named
        and (player.role, player.admission) == (Role.INDIVIDUAL, Admission.APPROVED)
    }
    origins = [visibility.Origin(it.club.school_id, it.grade) for it in aliases.values()]
    if not visibility.is_crowd(origins):
        return set()
    # An alias's county is public, so a county's only school here must not be.
    in_county = defaultdict(set)
    for player in players.values():
        in_county[player.club.school.county].add(player.club.school_id)
    known = {
        player.club.school_id
        for pk, player in players.items()
        if pk in named or player.role != Role.INDIVIDUAL
    }
    return {
        pk
        for pk, player in aliases.items()
        if player.club.school_id not in known or len(in_county[player.club.school.county]) > 1
    }


def _placing(line: Placing, player: Player) -> PublicPlacing:
    shown = visibility.public_player(player)
    origin = str(shown.school) if shown.school else shown.county
    return PublicPlacing(line, shown.name, visibility.public_key(player), origin)


def _round(progress: Progress, seated: SeatedRound, named: dict[int, str]) -> ShownRound:
    tables = []
    for table in seated.tables:
        seats = [
            ShownSeat(named[seat.who.id], seat.land, seat.conceded, seat.has_won)
            for seat in listings.named_table(progress, seated.round, table).seats
            if seat.who.id in named
        ]
        if seats:
            unnamed = len(table.seats) - len(seats)
            tables.append(ShownTable(table.number, table.is_played, seats, unnamed))
    byes = [named[player] for player in seated.byes if player in named]
    return ShownRound(seated.round, tables, len(seated.tables) - len(tables), byes)
