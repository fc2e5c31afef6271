from datetime import date

import pytest

from tests.factories import ClubFactory, make_individual, newcomer, register
from vuk_league.league.access import SHELL
from vuk_league.league.models import Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import window
from vuk_league.league.registration.class_lists import ListLine
from vuk_league.league.seasons import closing, opening


def test_only_an_organiser_registers_after_the_window(season, teacher, organiser, club):
    Season.objects.update(registration_closes_on=date(2026, 11, 30))
    with pytest.raises(Refusal, match="closed on"):
        register(season, club, newcomer("Nagy Ede", "8.a"), actor=teacher)
    assert register(season, club, newcomer("Nagy Ede", "8.a"), actor=organiser)


def test_nobody_registers_in_a_closed_season(season, organiser, club):
    closing.close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="season is closed"):
        register(season, club, newcomer("Nagy Ede", "8.a"), actor=organiser)


def test_another_clubs_pupil_cannot_be_claimed(season, teacher, club):
    pupil = make_individual(season, "Nagy Ede", club=ClubFactory(school=club.school)).pupil
    claim = ListLine(pupil.name, "8.a", code=str(pupil.code), answer=pupil.public_id)
    (player,) = register(season, club, claim, actor=teacher)
    assert player.pupil != pupil
    assert not club.pupils.contains(pupil)


def test_only_an_organiser_is_offered_a_season_whose_registration_has_closed(
    season, teacher, organiser
):
    following = opening.start_season(actor=SHELL, name="2027/28")
    Season.objects.filter(pk=season.pk).update(registration_closes_on=date(2026, 11, 30))
    Season.objects.filter(pk=following.pk).update(registration_opens_on=date(2026, 11, 1))
    assert window.seasons_on_offer(teacher) == [following]
    assert window.seasons_on_offer(organiser) == [following, season]
