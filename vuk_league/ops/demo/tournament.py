"""The demo teacher's school championship, in the middle of its third round."""

from random import Random

from django.utils import timezone

from vuk_league.league.events import days, recording, rounds, tournaments
from vuk_league.league.models import Club, Season, User
from vuk_league.ops.demo.club_days import TOTAL
from vuk_league.results.games import Seat

FINISHED_TABLES = (None, None, 4)
"""In each round; None is all of them."""


def add_tournament(*, teacher: User, club: Club, season: Season) -> None:
    random = Random(7)
    event = tournaments.create_tournament(
        actor=teacher,
        season=season,
        club=club,
        name="Iskolabajnokság",
        played_on=timezone.localdate(),
        players=[player.pupil.code for player in days.roster(club, season)][1:],
    )
    for finished in FINISHED_TABLES:
        round = rounds.pair_next_round(actor=teacher, event=event)
        for table in recording.with_seats(round.tables.all())[:finished]:
            one, other = (seat.participant.pupil.code for seat in table.seats.all())
            land = random.randint(5, TOTAL - 5)
            seats = [Seat(one, land), Seat(other, TOTAL - land)]
            recording.record_result(actor=teacher, table=table, seats=seats, version=None)
    rounds.set_clock(actor=teacher, round=round, minutes=event.round_minutes)
