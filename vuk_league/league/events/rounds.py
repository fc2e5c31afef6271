"""Making a tournament's next round, showing it, timing it and taking it back."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.db.models import Count, Max, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.events import prize_awards, recording, seatings
from vuk_league.league.events.progress import Progress
from vuk_league.league.events.tournaments import MAX_ROUNDS, require_host
from vuk_league.league.lock import snapshot, write_lock
from vuk_league.league.models import Event, EventTable, Round
from vuk_league.league.refusals import Refusal
from vuk_league.pairing import finals
from vuk_league.pairing.history import Contender, NothingLeftToPlay, Seating, TooFewPlayers
from vuk_league.results.games import MAX_PLAYERS

MAX_ATTEMPTS = 3
MAX_FINALISTS = 64


class Drawn(NamedTuple):
    """A seating that is not stored yet. It holds while its basis does."""

    basis: object
    seating: Seating


def draw_ahead(*, actor: Actor, event: Event, despite_missing: bool = False) -> Drawn | None:
    """For a caller that will hold the lock around `pair_next_round`, which gives any refusal."""
    access.require_event(actor, event)
    with snapshot():
        progress, basis = Progress(event), _basis(event)
    with suppress(Refusal, TooFewPlayers):
        return Drawn(basis, _draw(progress, despite_missing=despite_missing))
    return None


def pair_next_round(
    *,
    actor: Actor,
    event: Event,
    draft: bool = False,
    number: int | None = None,
    despite_missing: bool = False,
    drawn: Drawn | None = None,
) -> Round:
    """`number` is the round that the actor means. If it exists already, that is the answer.

    A Swiss round waits for the last one's results, unless `despite_missing`.
    """

    def draw(progress: Progress) -> Seating:
        if drawn and drawn.basis == _basis(event):
            return drawn.seating
        return _draw(progress, despite_missing=despite_missing)

    return _add_round(actor, event, draw, draft=draft, number=number)


def seat_next_round(
    *,
    actor: Actor,
    event: Event,
    tables: Sequence[Sequence[int]] | seatings.Tables,
    byes: Sequence[int] = (),
    draft: bool = False,
    number: int | None = None,
) -> Round:
    """By hand, with player codes. Whoever is named nowhere does not play in this round."""
    with write_lock():
        require_host(actor, event)
        progress = Progress(event)
        _require_next(progress, number)
        numbered = tables if isinstance(tables, Mapping) else dict(enumerate(tables, 1))
        seating = seatings.read_seating(progress, list(numbered.values()), byes)
        round = _new_round(event, progress.next_number, draft, progress.in_final)
        seatings.add_seats(round, dict(zip(numbered, seating.tables, strict=True)), seating.byes)
        return round


def start_final(
    *,
    actor: Actor,
    event: Event,
    finalists: int,
    one_table: bool,
    draft: bool = False,
    number: int | None = None,
) -> Round:
    """The best of those present, at one table or in a knock-out at tables of two."""
    most = MAX_PLAYERS if one_table else MAX_FINALISTS
    if not 2 <= finalists <= most:
        raise Refusal(_("This final is for 2 to %s players.") % most, field="finalists")

    def draw(progress: Progress) -> Seating:
        if progress.current is None or progress.in_final:
            raise Refusal(_("A tournament has one final, after its other rounds."))
        _require_results(progress)
        present = {each.id for each in progress.present_in(progress.next_number)}
        best = [line.id for line in progress.standings if line.id in present][:finalists]
        if len(best) < finalists:
            raise Refusal(_("Fewer than %s players are here.") % finalists, field="finalists")
        return finals.final_table(best) if one_table else finals.knock_out_round(best)

    return _add_round(actor, event, draw, draft=draft, number=number, is_final=True)


def draw_again(*, actor: Actor, round: Round) -> Round:
    """Replace a draft, as after somebody came or left. Changes by hand are lost."""
    if round.shown_at or round.is_final:
        raise Refusal(_("This round cannot be drawn again. Undo it instead."))
    draw = partial(_draw, despite_missing=True)
    return _add_round(actor, round.event, draw, draft=True, number=round.number, replaced=round)


@write_lock()
def show_round(*, actor: Actor, round: Round) -> None:
    seatings.require_round(actor, round)
    if round.shown_at:
        return
    progress = Progress(round.event)
    present = {each.id for each in progress.present_in(round.number)}
    for player in progress.rounds[-1].seating.players:
        if player not in present:
            raise Refusal(
                _("%s has a seat, but does not play this round. Change the draft first.")
                % progress.competitors[player].name
            )
    round.shown_at = timezone.now()
    round.save(update_fields=["shown_at"])


@write_lock()
def set_clock(*, actor: Actor, round: Round, minutes: int | None) -> None:
    """The round ends in so many minutes from now. None takes the clock away."""
    seatings.require_round(actor, round)
    round.ends_at = None if minutes is None else timezone.now() + timedelta(minutes=minutes)
    round.save(update_fields=["ends_at"])


@write_lock()
def undo_round(*, actor: Actor, round: Round, results: int = 0) -> None:
    """Take the last round back. `results` is how many the actor knows will go with it."""
    seatings.require_round(actor, round)
    if round.event.rounds.filter(number__gt=round.number).exists():
        raise Refusal(_("Only the last round can be undone."))
    played = list(round.tables.filter(state__in=EventTable.PLAYED))
    if len(played) > results:
        raise Refusal(_("This round has got more results meanwhile. Look at it again."))
    for table in played:
        recording.require_changeable(actor, table, None)
    round.tables.update(state=EventTable.State.OPEN)
    recording.update_rows(actor, [table.pk for table in played])
    round.delete()
    prize_awards.follow(round.event)


def _add_round(
    actor: Actor,
    event: Event,
    draw: Callable[[Progress], Seating],
    *,
    draft: bool,
    number: int | None,
    is_final: bool = False,
    replaced: Round | None = None,
) -> Round:
    """Draw without the lock, and store the seating only if what it rests on has not changed."""
    access.require_event(actor, event)
    for _attempt in range(MAX_ATTEMPTS):
        with snapshot():
            progress, basis = Progress(event), _basis(event)
        if replaced is None and number and (made := progress.seated(number)):
            return made.round
        _require_next(progress, number, replaced)
        number = progress.next_number
        try:
            seating = draw(progress)
        except TooFewPlayers:
            raise Refusal(_("A round needs at least two players who are here.")) from None
        with write_lock():
            require_host(actor, event)
            if _basis(event) == basis:
                if replaced:
                    replaced.delete()
                round = _new_round(event, number, draft, is_final or progress.in_final)
                seatings.add_seats(round, dict(enumerate(seating.tables, 1)), seating.byes)
                return round
    raise Refusal(_("Results or players kept changing while the round was drawn. Try again."))


def _basis(event: Event) -> object:
    """Differs after any change of the players, the seats or the results."""
    return (
        list(event.participants.order_by("pk").values_list("pk", "has_left", "sits_out")),
        set(event.rounds.values_list("pk", "shown_at", "byes")),
        event.tables.aggregate(Count("pk"), Max("pk"), Sum("version")),
    )


def _require_next(progress: Progress, number: int | None, replaced: Round | None = None) -> None:
    draft = progress.draft and progress.draft.round
    if number not in (None, progress.next_number) or (replaced and draft != replaced):
        raise seatings.StaleRound
    if draft and not replaced:
        raise Refusal(_("Round %s is still a draft. Show it or undo it first.") % draft.number)
    if progress.next_number > MAX_ROUNDS:
        raise Refusal(_("A tournament has 1 to %s rounds.") % MAX_ROUNDS)


def _require_results(progress: Progress) -> None:
    if progress.current and (missing := progress.current.missing):
        raise Refusal(
            _("Round %(round)s still lacks results. Tables: %(tables)s.")
            % {
                "round": progress.current.round.number,
                "tables": ", ".join(str(table.number) for table in missing),
            }
        )


def _draw(progress: Progress, *, despite_missing: bool) -> Seating:
    # Imported here, so that only a process that draws a round holds numpy.
    from vuk_league.pairing.round_robin import round_robin_round
    from vuk_league.pairing.swiss import swiss_round

    event, history = progress.event, progress.history
    present = progress.present_in(progress.next_number)
    size, seed = event.table_size, secrets.randbits(64)
    if progress.in_final:
        _require_results(progress)
        before = [line.id for line in progress.standings]
        try:
            return finals.next_knock_out_round(before, progress.staying, history[-1])
        except NothingLeftToPlay:
            raise Refusal(_("The final has been played.")) from None
    if event.format == Event.Format.FREE:
        raise Refusal(_("In free play nobody is paired. Seat the round by hand."))
    if event.format == Event.Format.ROUND_ROBIN:
        entered, here = list(progress.competitors), {each.id for each in present}
        try:
            return round_robin_round(entered, here, history, size=size, seed=seed)
        except NothingLeftToPlay:
            raise Refusal(_("Everybody who is here has met everybody else.")) from None
    if not despite_missing:
        _require_results(progress)
    return swiss_round(
        [Contender(each.id, each.team_id, each.club_id) for each in present],
        history,
        points={line.id: line.points for line in progress.standings},
        size=size,
        seed=seed,
    )


def _new_round(event: Event, number: int, draft: bool, is_final: bool) -> Round:
    shown_at = None if draft else timezone.now()
    return event.rounds.create(number=number, shown_at=shown_at, is_final=is_final)
