"""Two club days of the demo's teacher: last week's, and today's, which is going on."""

from datetime import timedelta
from random import Random
from uuid import uuid4

from django.utils import timezone

from vuk_league.league.access import Child
from vuk_league.league.events import claims, days
from vuk_league.league.events.claims import ShownCard
from vuk_league.league.models import Club, Season, User
from vuk_league.results.games import Seat, starting_land

TOTAL = 2 * starting_land(2)


def add_club_days(*, teacher: User, club: Club, season: Season) -> None:
    random, today = Random(5), timezone.localdate()
    pupils = [player.pupil for player in days.roster(club, season)]
    for day, games in ((max(today - timedelta(weeks=1), season.starts_on), 6), (today, 3)):
        random.shuffle(pupils)
        for one, other in zip(pupils[:games], pupils[games:], strict=False):
            land = random.randint(8, TOTAL)
            seats = [Seat(one.code, land), Seat(other.code, TOTAL - land)]
            days.add_game(actor=teacher, club=club, day=day, seats=seats, key=uuid4())
    *_seated, one, other = pupils
    claims.claim_game(cards=[ShownCard(Child(one.token), 31), ShownCard(Child(other.token), 19)])
