"""An erased pupil keeps their games, but takes no place and gets nothing new."""

import pytest

from tests.factories import DAY, make_individual, make_reserve, make_team, members, write
from tests.pages import at, text
from vuk_league.league.access import SHELL
from vuk_league.league.booklets.issuing import issue_next_booklet
from vuk_league.league.models import Booklet, Standing
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.pupils import overview
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import admissions, approval, lineups, waiting
from vuk_league.league.registration.recognition import Entrant
from vuk_league.league.standings.derivation import rebuild


def erase(player):
    erase_pupils(actor=SHELL, pupils=[player.pupil])


def test_their_place_is_vacant_and_no_table_moves(season, bence):
    team = make_team(season)
    erased, reserve = members(team)[0], make_reserve(team)
    write(erased, bence)
    tables = list(Standing.objects.order_by("pk").values())
    erase(erased)
    rebuild(season)
    assert list(Standing.objects.order_by("pk").values()) == tables
    assert overview.team_lines([team])[0].vacancies == 1

    lineups.substitute(actor=SHELL, team=team, leaving=None, joining=reserve, on=DAY.replace(day=6))

    assert (lineups.members(team).count(), Standing.objects.get(team=team).points) == (4, 3)


def test_they_are_neither_in_the_queue_nor_approved(desk, season):
    player = make_individual(season, approved=False)
    erase(player)
    assert waiting.count(season) == 0
    assert player.pupil.alias not in text(desk.get(at("approvals")))
    assert approval.approve(actor=SHELL, players=[player]) == []


def test_their_team_is_approved_only_with_a_substitute(season):
    team = make_team(season, approved=False)
    erased = members(team)[0]
    erase(erased)
    with pytest.raises(Refusal, match="has 3"):
        approval.approve(actor=SHELL, teams=[team])
    lineups.substitute(
        actor=SHELL, team=team, leaving=None, joining=Entrant("Új Ubul", "5.a"), on=DAY
    )
    approval.approve(actor=SHELL, teams=[team])
    assert (Booklet.objects.count(), erased.booklets.count()) == (4, 0)


def test_they_get_no_booklet_and_do_not_return(season, anna, bence):
    refused = make_individual(season, approved=False)
    approval.refuse(actor=SHELL, reason="Nem.", players=[refused])
    admissions.withdraw_player(actor=SHELL, player=bence, on=DAY)
    for player in (anna, bence, refused):
        erase(player)
    for step in (
        lambda: issue_next_booklet(actor=SHELL, player=anna),
        lambda: admissions.reinstate(actor=SHELL, entry=bence),
        lambda: admissions.resubmit(actor=SHELL, entry=refused),
    ):
        with pytest.raises(Refusal, match="erased"):
            step()
