"""Invented people, and leagues built through the real use cases."""

import itertools
from datetime import date

import factory
from factory.django import DjangoModelFactory, Password

from vuk_league.league.access import SHELL
from vuk_league.league.entry import saving
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import (
    Award,
    Club,
    Opponent,
    Player,
    School,
    User,
)
from vuk_league.league.parcels import marking
from vuk_league.league.registration import approval, window
from vuk_league.league.registration.enrolment import Entrant
from vuk_league.league.seasons import opening

PASSWORD = "hiúz a fenyvesben"

DAY = date(2026, 10, 5)

_numbers = itertools.count(1)


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    email = factory.Sequence(lambda n: f"tanar{n}@example.com")
    name = factory.Sequence(lambda n: f"Tanár {n}")
    language = "en"
    password = Password(PASSWORD)


class SchoolFactory(DjangoModelFactory):
    class Meta:
        model = School

    name = factory.Sequence(lambda n: f"{n}. Minta Általános Iskola")
    settlement = "Mintafalva"
    county = "baranya"


class ClubFactory(DjangoModelFactory):
    class Meta:
        model = Club
        skip_postgeneration_save = True

    school = factory.SubFactory(SchoolFactory)
    recipient = "Minta Mária"
    address = "7600 Mintafalva, Iskola utca 1."

    @factory.post_generation
    def manager(self, create, user):
        if user:
            self.managers.add(user)


def make_individual(season, name=None, *, club=None, class_label="8.a", approved=True):
    entrant = Entrant(name or f"Minta Diák {next(_numbers)}", class_label)
    player = window.register_individual(
        actor=SHELL, club=club or ClubFactory(), season=season, pupil=entrant
    )
    if approved:
        approval.approve(actor=SHELL, players=[player])
        player.refresh_from_db()
    return player


def make_team(season, name=None, *, club=None, names=None, class_label="5.a", approved=True):
    names = names or [f"Minta Diák {next(_numbers)}" for _ in range(4)]
    team = window.register_team(
        actor=SHELL,
        club=club or ClubFactory(),
        season=season,
        name=name or f"Csapat {next(_numbers)}",
        pupils=[Entrant(name, class_label) for name in names],
    )
    if approved:
        approval.approve(actor=SHELL, teams=[team])
        team.refresh_from_db()
    return team


def members(team):
    return list(Player.objects.filter(memberships__team=team).order_by("pk"))


def write(player, opponent, land=50, opponent_land=0, *, on=DAY, conceded=False, finished=False):
    """Add one row to the player's latest booklet, and return it.

    `opponent` is a player, a code, or a list of `Opponent`s.
    """
    if isinstance(opponent, list):
        opponents = tuple(opponent)
    else:
        code = opponent if isinstance(opponent, int) else opponent.pupil.code
        opponents = (Opponent(code, opponent_land),)
    booklet = player.booklets.last()
    lines = [Line.of(row) for row in booklet.rows.all()]
    number = max((line.number for line in lines), default=0) + 1
    retype(booklet, [*lines, Line(number, on, land, opponents, conceded)], finished=finished)
    return booklet.rows.get(number=number)


def play(one, other, land=50, other_land=0, *, on=DAY):
    """A game that both booklets tell alike."""
    return write(one, other, land, other_land, on=on), write(other, one, other_land, land, on=on)


def retype(booklet, lines, *, finished=False):
    booklet.refresh_from_db()
    saving.save_booklet(
        actor=SHELL,
        booklet=booklet,
        version=booklet.version,
        lines=lines,
        finished=finished,
        pass_warnings=True,
    )


def record(player, opponent, *, wins=0, losses=0, on=DAY):
    """Make the player's booklet hold just these games."""
    lands = [50] * wins + [0] * losses
    lines = [
        Line(number, on, land, (Opponent(opponent.pupil.code, 50 - land),))
        for number, land in enumerate(lands, start=1)
    ]
    retype(player.booklets.last(), lines)


def cards(player):
    return {award.key: award.state for award in Award.objects.filter(pupil=player.pupil)}


def send(player):
    awards = list(player.pupil.awards.all())
    marking.pack_awards(actor=SHELL, awards=awards)
    marking.post_awards(actor=SHELL, awards=awards)


def next_year(*players):
    season = opening.start_season(actor=SHELL, name="2027/28")
    again = [
        window.register_individual(
            actor=SHELL,
            club=player.club,
            season=season,
            pupil=Entrant(player.pupil.name, "9.a", player.pupil),
        )
        for player in players
    ]
    approval.approve(actor=SHELL, players=again)
    return again


def make_reserve(team, name="Tartalék Tas"):
    player = window.register_reserve(
        actor=SHELL, club=team.club, season=team.season, pupil=Entrant(name, "5.a")
    )
    return approval.approve(actor=SHELL, players=[player])[0]


def earner(season, rival, name=None, **club):
    player = make_individual(season, name, club=ClubFactory(**club))
    record(player, rival, wins=4)
    return player
