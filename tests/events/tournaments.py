"""Tournaments for tests, made and played through the use cases."""

from tests.factories import DAY, give_result, newcomer, register
from vuk_league.league.access import SHELL
from vuk_league.league.events import rounds
from vuk_league.league.events.progress import Progress
from vuk_league.league.events.tournaments import create_tournament
from vuk_league.league.registration import approval


def make_field(season, club, count):
    """The codes of so many new individuals, who are called Minta Diák and a number."""
    players = register(season, club, *(newcomer(None, "8.a") for _ in range(count)))
    return [player.pupil.code for player in approval.approve(actor=SHELL, players=players)]


def make_tournament(season, club, players, *, actor=SHELL, **options):
    options = {"name": "Őszi kupa", "played_on": DAY} | options
    return create_tournament(actor=actor, season=season, club=club, players=players, **options)


def pair(event, **options):
    return rounds.pair_next_round(actor=SHELL, event=event, **options)


def seat(event, *tables, **options):
    return rounds.seat_next_round(actor=SHELL, event=event, tables=tables, **options)


def finish(round):
    """Whoever goes first wins."""
    for table in round.tables.all():
        give_result(table, 30, *[5] * (table.seats.count() - 1))
    return round


def tables_of(round):
    seats = "participant__pupil__code"
    return [list(table.seats.values_list(seats, flat=True)) for table in round.tables.all()]


def byes_of(round):
    return list(round.byes.values_list("participant__pupil__code", flat=True))


def points_in(event):
    """By code, best first."""
    progress = Progress(event)
    return {progress.competitors[line.id].code: line.points for line in progress.standings}
