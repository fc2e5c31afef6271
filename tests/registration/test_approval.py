import pytest

from tests.factories import ClubFactory, UserFactory, make_individual, make_reserve, make_team
from vuk_league.league.models import Booklet
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import approval


def test_each_reader_gets_one_mail_in_their_language(season, organiser, club, run_jobs, mailoutbox):
    club.managers.add(UserFactory(email="magyar@example.com", language="hu"))
    teams = [
        make_team(season, name, club=club, approved=False) for name in ("<b>Sasok</b>", "Őzek")
    ]
    players = [make_individual(season, "Titkos Tibor", club=club, approved=False)]
    approval.approve(actor=organiser, teams=teams, players=players)
    approval.approve(actor=organiser, teams=teams, players=players)
    run_jobs()
    english, hungarian = sorted(mailoutbox, key=lambda mail: mail.to == ["magyar@example.com"])
    assert english.subject == "VUK League 2026/27: your registration is approved"
    assert "- <b>Sasok</b>: 4 players\n- Őzek: 4 players\n- 1 individual\n" in english.body
    assert club.public_id in english.body
    assert "- Őzek: 4 játékos" in hungarian.body
    assert "Titkos" not in english.body


def test_club_without_an_account_is_told_the_reason(season, organiser, run_jobs, mailoutbox):
    club = ClubFactory(contact_email="iskola@example.com", language="en")
    player = make_individual(season, club=club, approved=False)
    approval.refuse(actor=organiser, players=[player], reason="Sent twice.")
    run_jobs()
    [mail] = mailoutbox
    assert mail.to == ["iskola@example.com"]
    assert "The reason: Sent twice." in mail.body
    assert "/clubs/" not in mail.body


def test_command_sends_no_mail(season, club, run_jobs, mailoutbox):
    make_team(season, club=club)
    run_jobs()
    assert mailoutbox == []


def test_reserve_is_not_approved_once_the_only_team_is_refused(season, organiser, club):
    team = make_team(season, club=club, approved=False)
    reserve = make_reserve(team, "Kis Flóra", class_label="5.a", approved=False)
    approval.refuse(actor=organiser, teams=[team], reason="Sent twice.")
    with pytest.raises(Refusal, match="only in a club that has a team"):
        approval.approve(actor=organiser, players=[reserve])
    reserve.refresh_from_db()
    assert reserve.admission == "pending"
    assert not Booklet.objects.exists()
