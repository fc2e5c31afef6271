"""Changing by hand who sits where. A table that has its result stays as it is."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from vuk_league.league.access import Actor
from vuk_league.league.events.progress import Progress, SeatedRound
from vuk_league.league.events.tournaments import participant_ids, require_host
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Bye, EventTable, Round, TableSeat
from vuk_league.league.refusals import Refusal
from vuk_league.pairing.history import Seating
from vuk_league.results.games import MAX_PLAYERS

Tables = Mapping[int, Sequence[int]]
"""The players of each table, by its number."""


class StaleRound(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The rounds have changed since you opened this page. Look again."))


@write_lock()
def reseat_round(*, actor: Actor, round: Round, tables: Tables, byes: Sequence[int]) -> None:
    """The round's whole seating, with player codes."""
    progress, seated = _open(actor, round)
    seating = read_seating(progress, list(tables.values()), byes, seated.seating.players)
    _rearrange(seated, dict(zip(tables, seating.tables, strict=True)), seating.byes)


@write_lock()
def swap_seats(*, actor: Actor, round: Round, one: int, other: int) -> None:
    """Of two players, by their codes. Either may have the bye, or no seat at all."""
    progress, seated = _open(actor, round)
    ids = participant_ids(round.event, [one, other])
    swap = {ids[one]: ids[other], ids[other]: ids[one]}
    if len(swap) < 2 or swap.keys().isdisjoint(seated.seating.players):
        raise Refusal(_("Choose two players, of whom at least one has a seat."))
    _require_staying(progress, list(swap), seated.seating.players)
    _rearrange(
        seated,
        {table.number: [swap.get(p, p) for p in table.players] for table in seated.tables},
        [swap.get(player, player) for player in seated.byes],
    )


@write_lock()
def seat_latecomer(*, actor: Actor, round: Round, player: int) -> int | None:
    """Against whoever has the bye, or at the last table with room. Gives the table, if any."""
    progress, seated = _open(actor, round)
    newcomer = participant_ids(round.event, [player])[player]
    tables = {table.number: table.players for table in seated.tables}
    if newcomer in seated.seating.players:
        return next((number for number in tables if newcomer in tables[number]), None)
    if round.is_final or not seated.missing:
        return None
    _require_staying(progress, [newcomer], [])
    byes = list(seated.byes)
    roomy = [table for table in seated.missing if len(table.seats) < round.event.table_size]
    if waiting := [each for each in byes if each in progress.staying]:
        number = max(tables) + 1
        tables[number] = waiting[-1], newcomer
        byes.remove(waiting[-1])
    elif roomy:
        number = min(reversed(roomy), key=lambda table: len(table.seats)).number
        tables[number] += (newcomer,)
    else:
        return None
    _rearrange(seated, tables, byes)
    return number


@write_lock()
def strike_from_round(*, actor: Actor, round: Round, player: int) -> None:
    """For one who did not turn up. An opponent who is left alone gets a bye, but no league game."""
    _progress, seated = _open(actor, round)
    absent = participant_ids(round.event, [player])[player]
    tables = {table.number: [p for p in table.players if p != absent] for table in seated.tables}
    alone = [players[0] for players in tables.values() if len(players) == 1]
    _rearrange(
        seated,
        {number: players for number, players in tables.items() if len(players) > 1},
        [each for each in [*seated.byes, *alone] if each != absent],
    )


def read_seating(
    progress: Progress,
    tables: Sequence[Sequence[int]],
    byes: Sequence[int],
    seated_before: Sequence[int] = (),
) -> Seating:
    """From player codes to participants, refusing what cannot be played."""
    if not tables and not byes:
        raise Refusal(_("Seat at least one table."), field="tables")
    if not all(2 <= len(table) <= MAX_PLAYERS for table in tables):
        raise Refusal(_("A table has 2 to %s players.") % MAX_PLAYERS, field="tables")
    ids = participant_ids(progress.event, [code for table in tables for code in table], "tables")
    ids |= participant_ids(progress.event, byes, "byes")
    seating = Seating(
        tuple(tuple(ids[code] for code in table) for table in tables),
        tuple(ids[code] for code in byes),
    )
    [(player, times)] = Counter(seating.players).most_common(1)
    if times > 1:
        raise Refusal(_("%s is listed twice.") % progress.competitors[player].code, field="tables")
    _require_staying(progress, seating.players, seated_before)
    return seating


def require_round(actor: Actor, round: Round) -> None:
    require_host(actor, round.event)
    try:
        round.refresh_from_db(fields=["shown_at"])
    except Round.DoesNotExist:
        raise StaleRound from None


def add_seats(round: Round, tables: Tables, byes: Sequence[int]) -> None:
    assert_locked()
    made = EventTable.objects.bulk_create(
        EventTable(event_id=round.event_id, round=round, number=number) for number in tables
    )
    TableSeat.objects.bulk_create(
        TableSeat(table_id=table.pk, participant_id=player, position=position)
        for table in made
        for position, player in enumerate(tables[table.number], 1)
    )
    Bye.objects.bulk_create(Bye(round=round, participant_id=player) for player in byes)


def _open(actor: Actor, round: Round) -> tuple[Progress, SeatedRound]:
    require_round(actor, round)
    progress = Progress(round.event)
    return progress, progress.rounds[round.number - 1]


def _require_staying(progress: Progress, players: Sequence[int], seated: Sequence[int]) -> None:
    for player in sorted(set(players) - set(seated)):
        if (competitor := progress.competitors[player]).has_left:
            raise Refusal(_("%s has left the tournament.") % competitor.name, field="tables")


def _rearrange(seated: SeatedRound, tables: Tables, byes: Sequence[int]) -> None:
    """A changed table is made anew, so that a phone that shows the old one cannot fill it."""
    kept = {t.number for t in seated.tables if t.players == tuple(tables.get(t.number, ()))}
    for table in seated.tables:
        if table.is_played and table.number not in kept:
            raise Refusal(
                _("Table %s has its result. Clear that before you change its seats.") % table.number
            )
    seated.round.tables.exclude(number__in=kept).delete()
    seated.round.byes.all().delete()
    changed = {number: players for number, players in tables.items() if number not in kept}
    add_seats(seated.round, changed, byes)
