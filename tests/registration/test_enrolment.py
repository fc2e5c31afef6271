from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import ClubFactory, make_individual
from vuk_league.league.access import SHELL
from vuk_league.league.models import Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import window
from vuk_league.league.registration.enrolment import Entrant
from vuk_league.league.seasons import closing, opening

EDE = Entrant("Nagy Ede", "8.a")


def test_only_an_organiser_registers_after_the_window(season, teacher, organiser, club):
    Season.objects.update(registration_closes_on=date(2026, 11, 30))
    with pytest.raises(Refusal, match="closed on"):
        window.register_individual(actor=teacher, club=club, season=season, pupil=EDE)
    assert window.register_individual(actor=organiser, club=club, season=season, pupil=EDE)


def test_nobody_registers_in_a_closed_season(season, organiser, club):
    closing.close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="season is closed"):
        window.register_individual(actor=organiser, club=club, season=season, pupil=EDE)


def test_another_clubs_pupil_cannot_be_claimed(season, teacher, club):
    pupil = make_individual(season, club=ClubFactory(school=club.school)).pupil
    with pytest.raises(PermissionDenied):
        window.register_individual(
            actor=teacher, club=club, season=season, pupil=Entrant("Nagy Ede", "8.a", pupil)
        )


def test_season_that_takes_registrations_is_offered_first(season, teacher, organiser):
    following = opening.start_season(actor=SHELL, name="2027/28")
    Season.objects.filter(pk=season.pk).update(registration_closes_on=date(2026, 11, 30))
    Season.objects.filter(pk=following.pk).update(registration_opens_on=date(2026, 11, 1))
    assert window.seasons_on_offer(teacher) == [following]
    assert window.seasons_on_offer(organiser) == [following, season]
