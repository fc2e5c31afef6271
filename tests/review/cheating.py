"""Players who cheat, and the organiser's look at them."""

from datetime import timedelta

from tests.factories import DAY, duel, retype
from vuk_league.league.access import SHELL
from vuk_league.league.events import recording
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Event, EventTable, Suspicion
from vuk_league.league.review import cases, settling


def invent(player, *opponents, wins=20, losses=0, a_day=1, finished=False):
    """Make the player's booklet hold just these games, against each opponent in turn."""
    lines = [
        duel(n + 1, opponents[n % len(opponents)], land, DAY + timedelta(n // a_day))
        for n, land in enumerate([50] * wins + [0] * losses)
    ]
    retype(player.booklets.last(), lines, finished=finished)


@write_lock()
def record_day(one, other, games, *, on=DAY, at_organisers=False):
    """So many games at the first player's club, which the two win in turn."""
    host = {"club": None, "name": "Döntő"} if at_organisers else {"club": one.club, "name": ""}
    event = Event.objects.create(season=one.season, played_on=on, format="free", **host)
    seated = [event.participants.create(pupil=player.pupil) for player in (one, other)]
    for number in range(1, games + 1):
        table = event.tables.create(number=number, state=EventTable.State.COUNTED)
        for position, participant in enumerate(seated, start=1):
            land = 50 * ((number + position) % 2)
            table.seats.create(participant=participant, position=position, land=land)
    recording.update_rows(SHELL, list(event.tables.values_list("pk", flat=True)))


def suspected():
    """The grounds of each open suspicion, by its player or club."""
    return {each.player or each.club: sorted(each.extent) for each in Suspicion.objects.open()}


def case_of(suspect):
    (found,) = (each for each in Suspicion.objects.all() if suspect in (each.player, each.club))
    return cases.load_case(SHELL, found.season, cases.CaseSubject.SUSPICION, found.pk)


def clear(suspect, case=None, *, actor=SHELL):
    case = case or case_of(suspect)
    return settling.settle(
        actor=actor,
        season=case.suspect.suspicion.season,
        subject=case.subject,
        key=case.key,
        seen=case.seen,
        choice=settling.Choice.CLEAR,
    )
