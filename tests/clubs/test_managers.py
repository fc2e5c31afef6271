import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import ClubFactory, UserFactory, make_individual
from vuk_league.league import access
from vuk_league.league.clubs import founding, managers
from vuk_league.league.pupils import transfers
from vuk_league.league.refusals import Refusal


def test_a_colleague_takes_over_and_the_first_teacher_has_no_way_back(season, club, teacher):
    club.recipient = teacher.name
    club.save()
    colleague = UserFactory()
    managers.accept_invitation(
        actor=colleague, token=managers.invite(actor=teacher, club=club).token
    )
    kept_link = managers.invite(actor=teacher, club=club)
    kept_offer = transfers.offer_pupil(
        actor=teacher, pupil=make_individual(season, club=club).pupil
    )

    managers.remove_manager(actor=colleague, club=club, manager=teacher)

    assert not access.pupils_of(teacher).exists()
    assert club.recipient == colleague.name
    assert transfers.find_offer(kept_offer.token) is None
    with pytest.raises(Refusal, match="revoked"):
        managers.accept_invitation(actor=teacher, token=kept_link.token)


def test_the_last_teacher_cannot_leave(club, teacher):
    with pytest.raises(Refusal, match="Let a colleague join first"):
        managers.remove_manager(actor=teacher, club=club, manager=teacher)


def test_an_invitation_expires_and_can_be_revoked(club, teacher, clock):
    revoked, expiring = (managers.invite(actor=teacher, club=club) for _ in range(2))
    managers.revoke_invitation(actor=teacher, invitation=revoked)
    assert managers.find_invitation(revoked.token) is None
    assert managers.find_invitation(expiring.token) == expiring
    clock.move_to(expiring.expires_at)
    assert managers.find_invitation(expiring.token) is None


def test_trying_ones_own_link_does_not_use_it_up(club, teacher):
    invitation = managers.invite(actor=teacher, club=club)
    managers.accept_invitation(actor=teacher, token=invitation.token)
    assert managers.find_invitation(invitation.token) == invitation


def test_an_organiser_invites_the_teacher_of_a_club_with_no_account(
    organiser, run_jobs, mailoutbox
):
    club = ClubFactory(language="hu")
    invitation = managers.invite(actor=organiser, club=club, email="Tanar@example.com")
    run_jobs()
    (mail,) = mailoutbox
    assert mail.to == ["tanar@example.com"]
    assert "meghívó" in mail.subject
    assert managers.invitation_url(invitation) in mail.body


def test_only_an_organiser_hands_a_club_over(club, teacher, organiser):
    with pytest.raises(PermissionDenied):
        managers.hand_over_club(actor=teacher, club=club)
    invitation = managers.hand_over_club(actor=organiser, club=club, email="uj@example.com")
    successor = UserFactory()
    managers.accept_invitation(actor=successor, token=invitation.token)
    assert list(club.managers.all()) == [successor]


def test_a_teacher_cannot_send_invitations_without_end(club, teacher):
    for _ in range(managers.MAX_INVITATIONS_A_DAY):
        managers.invite(actor=teacher, club=club, email="valaki@example.com")
    with pytest.raises(Refusal, match="a day"):
        managers.invite(actor=teacher, club=club, email="valaki@example.com")


def test_founding_again_makes_a_second_club_only_beside_one_with_pupils(season, club, teacher):
    def found(actor):
        return founding.found_club(actor=actor, school=club.school, recipient="", address="Eger")

    assert found(teacher) == club
    assert found(UserFactory()) != club
    make_individual(season, club=club)
    assert found(teacher) != club
