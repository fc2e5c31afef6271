"""How far a tournament has got, read in a few queries however large it is."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.crypto import salted_hmac

from vuk_league.league.lock import snapshot
from vuk_league.league.models import (
    TEAM_SIZE,
    Bye,
    Event,
    EventTable,
    Membership,
    Round,
    TableSeat,
)
from vuk_league.pairing import finals, planning
from vuk_league.pairing.history import Encounters, PlayedRound, Seating
from vuk_league.pairing.standings import Placing, group_placings, in_order, placings
from vuk_league.results.games import Result, Seat


class Competitor(NamedTuple):
    """A participant, by whose id the seating and the standings go. The team is that of the day."""

    id: int
    pupil_id: int
    code: int
    name: str
    sort_key: str
    has_left: bool
    sits_out: int | None
    club_id: int | None
    school_id: int | None
    team_id: int | None


@dataclass
class SeatedTable:
    public_id: str
    number: int
    state: str
    version: int
    seats: list[Seat] = field(default_factory=list)

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(seat.player for seat in self.seats)

    @property
    def result(self) -> Result | None:
        return Result.of(self.seats) if self.is_played else None

    @property
    def is_played(self) -> bool:
        return self.state in EventTable.PLAYED


@dataclass
class SeatedRound:
    round: Round
    tables: list[SeatedTable] = field(default_factory=list)
    byes: list[int] = field(default_factory=list)

    @property
    def seating(self) -> Seating:
        return Seating(tuple(table.players for table in self.tables), tuple(self.byes))

    @property
    def stamp(self) -> str:
        """Changes with the seats, but not with the results."""
        return _digest(self.round.pk, [table.number for table in self.tables], self.seating)

    @property
    def missing(self) -> list[SeatedTable]:
        return [table for table in self.tables if not table.is_played]

    @property
    def played(self) -> PlayedRound:
        results = [result for table in self.tables if (result := table.result)]
        return PlayedRound(self.seating, results, self.round.is_final)


class Progress:
    """A tournament as of one moment. It checks no access."""

    def __init__(self, event: Event) -> None:
        with snapshot():
            self.event = Event.objects.select_related("season").get(pk=event.pk)
            barred, self._barred_teams = _disqualified(self.event)
            self.competitors = _competitors(self.event, barred)
            self.rounds = _rounds(self.event)
        self._barred = {each.id for each in self.competitors.values() if each.pupil_id in barred}
        self.shown = [each for each in self.rounds if each.round.shown_at]
        self.draft = self.rounds[-1] if len(self.shown) < len(self.rounds) else None
        self.current = self.shown[-1] if self.shown else None
        self.next_number = len(self.shown) + 1

    @cached_property
    def history(self) -> list[PlayedRound]:
        return [each.played for each in self.shown]

    @cached_property
    def have_played(self) -> set[int]:
        """A game that has its result. A bye is none, nor is a disqualified player's game."""
        results = (result for each in self.history for result in each.results)
        return {player for result in results for player in result.players} - self._barred

    @cached_property
    def staying(self) -> list[int]:
        return [each.id for each in self.competitors.values() if not each.has_left]

    def by_name(self, players: Iterable[int]) -> list[Competitor]:
        named = (self.competitors[player] for player in players)
        return sorted(named, key=lambda each: (each.sort_key, each.id))

    def present_in(self, number: int) -> list[Competitor]:
        everybody = self.competitors.values()
        return [each for each in everybody if not each.has_left and each.sits_out != number]

    def seated(self, number: int) -> SeatedRound | None:
        return next((each for each in self.rounds if each.round.number == number), None)

    @cached_property
    def standings(self) -> list[Placing]:
        """The disqualified have no place, but their opponents keep what they won from them."""
        return in_order(line for line in self._placings if line.id not in self._barred)

    @cached_property
    def _placings(self) -> list[Placing]:
        """Without those who left before they had a seat. Equals are in the order of the names."""
        counted = {*self.staying, *(p for each in self.history for p in each.seating.players)}
        by_name = [each.id for each in self.by_name(counted)]
        return placings(by_name, self.history, self.event.season.scoring)

    @property
    def team_standings(self) -> list[Placing]:
        return self._standings_by("team_id", but=self._barred_teams)

    @property
    def school_standings(self) -> list[Placing]:
        return self._standings_by("school_id")

    @property
    def planned_rounds(self) -> int | None:
        """Before any final. It grows as the host plays on; free play has no plan."""
        event, played = self.event, sum(not each.round.is_final for each in self.rounds)
        if event.format == Event.Format.SWISS:
            suggested = planning.swiss_rounds(len(self._placings), event.table_size)
            return played if self.in_final else max(played, event.planned_rounds or suggested)
        if event.format == Event.Format.FREE:
            return None
        if self.in_final or self.all_have_met:
            return played
        needed = planning.round_robin_rounds(len(self.staying), event.table_size)
        return max(needed, self.next_number)

    @cached_property
    def all_have_met(self) -> bool:
        return Encounters(self.history).all_have_met(self.staying)

    @property
    def in_final(self) -> bool:
        return bool(self.current and self.current.round.is_final)

    @property
    def missing(self) -> list[tuple[Round, SeatedTable]]:
        return [(each.round, table) for each in self.shown for table in each.missing]

    @property
    def is_over(self) -> bool:
        """The plan is played, and the latest round has all its results."""
        if self.current is None or self.current.missing or self.draft:
            return False
        if self.in_final:
            return len(finals.survivors(self.history[-1])) < 2
        return len(self.shown) == self.planned_rounds

    @property
    def stamp(self) -> str:
        """Changes with anything that a page shows, so that a page can ask whether it is old."""
        event = self.event
        times = [(each.round.pk, each.round.shown_at, each.round.ends_at) for each in self.rounds]
        about = event.name, event.played_on, event.planned_rounds, event.round_minutes
        return _digest(about, times, self.competitors, [(r.tables, r.byes) for r in self.rounds])

    def _standings_by(self, group: str, but: Collection[int] = ()) -> list[Placing]:
        """Empty unless there are two to compare."""
        group_of = {each.id: getattr(each, group) for each in self.competitors.values()}
        if len({group_of[line.id] for line in self._placings} - {None}) < 2:
            return []
        lines = (line for line in self.standings if group_of[line.id] not in but)
        return group_placings(lines, group_of, best=TEAM_SIZE)


def _digest(*facts: object) -> str:
    return salted_hmac(__name__, repr(facts)).hexdigest()[:16]


def _disqualified(event: Event) -> tuple[set[int], set[int]]:
    """The ids of pupils and of teams. A club's own tournament is no part of the competition."""
    if event.club_id:
        return set(), set()
    players = event.season.players.filter(disqualification__isnull=False)
    teams = event.season.teams.filter(disqualification__isnull=False)
    return set(players.values_list("pupil", flat=True)), set(teams.values_list("pk", flat=True))


def _competitors(event: Event, barred: Collection[int]) -> dict[int, Competitor]:
    memberships = Membership.objects.filter(
        Membership.on(event.played_on),
        player__season=event.season_id,
        player__pupil__participations__event=event,
    )
    team_of = dict(memberships.values_list("player__pupil", "team"))
    pupil = ["code", "name", "sort_key", "erased_at", "consented_at", "club"]
    rows = event.participants.order_by("pk").values_list(
        *("pk", "pupil", "has_left", "sits_out", "club", "club__school"),
        *(f"pupil__{column}" for column in pupil),
        named=True,
    )
    names = {row.pk: _name(event, row) for row in rows}
    bearers = Counter(names.values())
    return {
        row.pk: Competitor(
            id=row.pk,
            pupil_id=row.pupil,
            code=row.pupil__code,
            name=names[row.pk] + (f" ({row.pupil__code})" if bearers[names[row.pk]] > 1 else ""),
            sort_key=row.pupil__sort_key,
            has_left=row.has_left or row.pupil__erased_at is not None or row.pupil in barred,
            sits_out=row.sits_out,
            club_id=row.club,
            school_id=row.club__school,
            team_id=team_of.get(row.pupil),
        )
        for row in rows
    }


def _name(event: Event, row: Any) -> str:
    """A host knows its guests by name. A club no longer knows a pupil who has moved since.

    An erased pupil's alias would be tied to their school here, so they go by their code too.
    """
    has_moved = event.club_id is not None and row.pupil__club not in (row.club, event.club_id)
    is_known = row.pupil__consented_at is not None or not has_moved
    return str((is_known and row.pupil__name) or row.pupil__code)


def _rounds(event: Event) -> list[SeatedRound]:
    rounds = {each.pk: SeatedRound(each) for each in event.rounds.all()}
    seats = defaultdict(list)
    for table, player, land, conceded in TableSeat.objects.filter(table__event=event).values_list(
        "table", "participant", "land", "conceded"
    ):
        seats[table].append(Seat(player, land or 0, conceded))
    for pk, round_id, public_id, number, state, version in event.tables.filter(
        round__in=rounds
    ).values_list("pk", "round", "public_id", "number", "state", "version"):
        rounds[round_id].tables.append(SeatedTable(public_id, number, state, version, seats[pk]))
    byes = Bye.objects.filter(round__event=event).order_by("pk")
    for round_id, player in byes.values_list("round", "participant"):
        rounds[round_id].byes.append(player)
    return list(rounds.values())
