"""Recording games as a teacher's phone and a child's do."""

from datetime import date
from uuid import uuid4

from vuk_league.league.access import SHELL, Child
from vuk_league.league.events import claims, days
from vuk_league.league.models import Standing
from vuk_league.results.games import Seat

TODAY = date(2026, 12, 1)


def duel_of(one, other, land=32):
    return [Seat(one.pupil.code, land), Seat(other.pupil.code, 50 - land)]


def add(one, other, land=32, *, actor=SHELL, day=TODAY, key=None):
    seats = duel_of(one, other, land)
    return days.add_game(actor=actor, club=one.club, day=day, seats=seats, key=key or uuid4())


def claim(one, other, land=32):
    told = (one, land), (other, 50 - land)
    return claims.claim_game(cards=[claims.ShownCard(Child(p.pupil.token), n) for p, n in told])


def points(*players):
    return [Standing.objects.get(player=player).points for player in players]
