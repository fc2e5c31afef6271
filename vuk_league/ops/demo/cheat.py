"""A booklet of invented wins, so that Review has a suspect, and a parcel a card to set aside."""

from vuk_league.league.booklets import issuing
from vuk_league.league.entry import saving
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Award, Booklet, Opponent, Role, Season, User

WINS = 18


def add_cheat(*, organiser: User, season: Season) -> None:
    packed = Award.objects.to_post().values("pupil")
    individuals = season.players.filter(role=Role.INDIVIDUAL, pupil__in=packed)
    if cheat := individuals.order_by("standing__points", "pk").first():
        young = season.players.filter(role=Role.MEMBER, booklets__state=Booklet.State.ENTERED)
        victims = young.exclude(club__school__county=cheat.club.school.county).order_by(
            "grade", "pk"
        )
        codes = list(victims.values_list("pupil__code", flat=True)[:3])
        booklet = issuing.issue_next_booklet(actor=organiser, player=cheat)
        saving.save_booklet(
            actor=organiser,
            booklet=booklet,
            version=booklet.version,
            lines=[
                Line(number, season.starts_on, 50, (Opponent(codes[number % 3], 0),))
                for number in range(1, WINS + 1)
            ],
            finished=True,
            pass_warnings=True,
        )
