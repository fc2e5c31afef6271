"""Entering alone and asking a club, for tests."""

from tests.factories import SchoolFactory
from vuk_league.league.access import SHELL
from vuk_league.league.alone import asking, entering
from vuk_league.league.registration import approval
from vuk_league.league.registration.recognition import Entrant


def enter(user, season, name="Minta Vilma", class_label="8.b", *, school=None, approved=True):
    player = entering.enter_alone(
        actor=user,
        season=season,
        school=school or SchoolFactory(),
        entrant=Entrant(name, class_label),
    )
    return approval.approve(actor=SHELL, players=[player])[0] if approved else player


def ask(user, club, player, wish="visit", message=""):
    return asking.ask_club(actor=user, club=club, wish=wish, pupil=player.pupil, message=message)


def answers(school, name="Minta Vilma", class_label="8.b", **more):
    form = {"name": name, "school": school.public_id, "class_label": class_label}
    return form | {"season": "2026-27", "who": "parent"} | more
