import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import (
    ClubFactory,
    UserFactory,
    make_individual,
    make_reserve,
    make_team,
    members,
    play,
)
from vuk_league.league.access import SHELL
from vuk_league.league.models import Player, PublicLine, Standing, Team
from vuk_league.league.privacy import consent
from vuk_league.league.pupils import corrections, overview, transfers
from vuk_league.league.refusals import Refusal


@pytest.fixture
def team(season, club):
    return make_team(season, "Sasok", club=club)


@pytest.fixture
def rival(season):
    return make_individual(season)


def standing(entry):
    return Standing.objects.get(**{"team" if isinstance(entry, Team) else "player": entry})


def test_corrected_names_reach_the_public_tables(teacher, season, club, team):
    pupil = make_individual(season, "Szoke Gyozo", club=club).pupil
    consent.record_consent(actor=teacher, pupils=[pupil])
    corrections.correct_pupil(actor=teacher, pupil=pupil, name="Szőke  Győző")
    corrections.rename_team(actor=teacher, team=team, name="=1+1")
    assert {"Szőke Győző", "=1+1"} <= set(PublicLine.objects.values_list("name", flat=True))


def test_a_reserve_corrected_into_grade_seven_is_ranked_alone(teacher, team):
    reserve = make_reserve(team)
    corrections.correct_pupil(
        actor=teacher, pupil=reserve.pupil, name="Tartalék Tas", player=reserve, class_label="7.a"
    )
    assert standing(reserve).division == "individuals"


def test_a_pupil_who_changes_school_keeps_code_and_points(teacher, season, club, team, rival):
    mover, colleague = members(team)[0], UserFactory()
    pupil, new_club = mover.pupil, ClubFactory(manager=colleague)
    play(mover, rival)
    consent.record_consent(actor=teacher, pupils=[pupil])
    offer = transfers.offer_pupil(actor=teacher, pupil=pupil)

    transfers.accept_pupil(actor=colleague, token=offer.token, club=new_club)

    moved = Player.objects.get(pupil__code=pupil.code)
    assert (moved.club, moved.pupil.club, moved.role) == (new_club, new_club, "reserve")
    assert (standing(moved).points, standing(team).points) == (3, 3)
    assert moved.pupil.consented_at is None
    assert moved not in overview.players(club, season)
    with pytest.raises(PermissionDenied):
        corrections.correct_pupil(actor=teacher, pupil=pupil, name="Más Név")


def test_only_an_open_link_moves_a_pupil(teacher, club, rival, clock):
    pupil = rival.pupil
    with pytest.raises(PermissionDenied):
        transfers.offer_pupil(actor=teacher, pupil=pupil)
    revoked = transfers.offer_pupil(actor=SHELL, pupil=pupil)
    transfers.revoke_offer(actor=SHELL, pupil=pupil)
    expired = transfers.offer_pupil(actor=SHELL, pupil=pupil)
    for token in (str(pupil.code), pupil.token, revoked.token):
        with pytest.raises(Refusal):
            transfers.accept_pupil(actor=teacher, token=token, club=club)
    clock.move_to(expired.expires_at)
    with pytest.raises(Refusal):
        transfers.accept_pupil(actor=teacher, token=expired.token, club=club)
