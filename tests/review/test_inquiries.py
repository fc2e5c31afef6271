import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.factories import ClubFactory, UserFactory, make_individual, make_team, transfer
from tests.pages import at, text, url
from vuk_league.league.access import SHELL
from vuk_league.league.models import Inquiry
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.privacy.export import pupil_data
from vuk_league.league.refusals import Refusal
from vuk_league.league.review.inquiries import answer_inquiry, ask_club, close_inquiry
from vuk_league.league.seasons.closing import close_season

QUESTION = "Csaba tényleg 40 játszmát nyert <b>egy</b> nap alatt?"


@pytest.fixture
def player(season, club):
    return make_individual(season, "Minta Csaba", club=club)


@pytest.fixture
def inquiry(player):
    return ask_club(actor=SHELL, entry=player, question=QUESTION)


@pytest.fixture
def at_club(teacher):
    client = Client(headers={"accept-language": "en"})
    client.force_login(teacher)
    return client


def test_question_reaches_the_club_and_the_answer_today(desk, at_club, club, player):
    desk.post(at("ask_teacher", player.public_id), {"question": QUESTION})
    inquiry = Inquiry.objects.get()
    page = url("club:inquiry", club, inquiry)
    assert page in at_club.get(url("club:overview", club)).text
    assert "&lt;b&gt;egy" in at_club.get(page).text
    assert "answer from a teacher" not in text(desk.get(url("desk:home")))

    at_club.post(page, {"answer": "Nem.\r\nElírta a dátumot."})
    assert page not in at_club.get(url("club:overview", club)).text
    assert "1 answer from a teacher to read" in text(desk.get(url("desk:home")))
    for address in (at("inquiries"), url("desk:player_rows", player)):
        assert "Nem.<br>Elírta a dátumot." in desk.get(address).text

    desk.post(at("close_inquiry", inquiry.public_id), {"read": ""})
    assert "answer from a teacher" not in text(desk.get(url("desk:home")))


def test_one_mail_leads_to_the_page_and_names_nobody(player, inquiry, run_jobs, mailoutbox):
    assert ask_club(actor=SHELL, entry=player, question=QUESTION) == inquiry
    run_jobs()
    (mail,) = mailoutbox
    assert url("club:inquiry", player.club, inquiry) in mail.body
    assert "Csaba" not in mail.subject + mail.body


def test_a_team_can_be_asked_about_in_a_closed_season(desk, at_club, season, club):
    team = make_team(season, "Sasok", club=club)
    close_season(actor=SHELL, season=season)
    desk.post(at("ask_about_team", team.public_id), {"question": QUESTION})
    assert "Sasok, 2026/27" in text(at_club.get(url("club:overview", club)))


def test_desk_is_warned_if_the_pupil_would_read_it(desk, teacher, player):
    assert "read your words" not in text(desk.get(at("ask_teacher", player.public_id)))
    teacher.enters_as = teacher.EntersAs.PUPIL
    teacher.save()
    assert "read your words" in text(desk.get(at("ask_teacher", player.public_id)))


def test_second_answer_is_refused_and_keeps_what_was_typed(at_club, teacher, club, inquiry):
    for _twice in range(2):
        answer_inquiry(actor=teacher, inquiry=inquiry, answer="Igen.")
    page = at_club.post(url("club:inquiry", club, inquiry), {"answer": "Szerintem nem."})
    assert "answered meanwhile" in page.text
    assert "Szerintem nem.</textarea>" in page.text
    assert Inquiry.objects.get().answer == "Igen."


def test_answer_is_never_closed_unread(teacher, inquiry):
    close_inquiry(actor=SHELL, inquiry=inquiry, has_read_answer=False)
    answer_inquiry(actor=teacher, inquiry=inquiry, answer="Igen.")
    with pytest.raises(Refusal, match="Read the answer first"):
        close_inquiry(actor=SHELL, inquiry=inquiry, has_read_answer=False)
    assert Inquiry.objects.to_read().get() == inquiry


def test_club_is_asked_about_itself_once_and_its_answer_is_read(desk, at_club, club, player):
    ask = at("ask_about_club", club.public_id)
    assert str(club) in text(desk.get(ask))
    for _ in range(2):
        assert desk.post(ask, {"question": "Tábor volt?"}).url == at("review")
    assert at_club.post(ask, {"question": "Miért?"}).status_code == 403
    inquiry = Inquiry.objects.get()
    page = url("club:inquiry", club, inquiry)
    assert page in at_club.get(url("club:overview", club)).text
    answered = at_club.post(page, {"answer": "Minta Csaba táborozott."}, follow=True)
    assert "has your answer" in answered.text
    assert "Csaba táborozott" in desk.get(at("inquiries")).text
    assert desk.post(at("close_inquiry", inquiry.public_id), {"read": ""}).url == at("inquiries")
    erase_pupils(actor=SHELL, pupils=[player.pupil])
    assert "Csaba" not in Inquiry.objects.get().answer


def test_text_is_neither_empty_nor_endless(player):
    with pytest.raises(Refusal, match="Write your question"):
        ask_club(actor=SHELL, entry=player, question=" \n ")
    with pytest.raises(Refusal, match="at most 4000 fit"):
        ask_club(actor=SHELL, entry=player, question="x" * 4001)


def test_only_the_desk_asks_and_only_that_club_answers(teacher, player, inquiry):
    with pytest.raises(PermissionDenied):
        ask_club(actor=teacher, entry=player, question="Miért?")
    with pytest.raises(PermissionDenied):
        answer_inquiry(actor=UserFactory(), inquiry=inquiry, answer="Igen.")


def test_neither_club_sees_it_after_a_transfer(desk, at_club, teacher, club, player, inquiry):
    transfer(player.pupil, ClubFactory(manager=teacher))
    for each in (club, player.pupil.club):
        assert at_club.get(url("club:inquiry", each, inquiry)).status_code == 404
    assert "has changed club since" in text(desk.get(at("inquiries")))


def test_it_is_in_the_pupils_data_and_goes_with_an_erasure(teacher, player, inquiry):
    (held,) = pupil_data(actor=teacher, pupil=player.pupil)["seasons"]
    assert [each["question"] for each in held["questions_to_the_club"]] == [QUESTION]
    erase_pupils(actor=teacher, pupils=[player.pupil])
    assert not Inquiry.objects.exists()
    with pytest.raises(Refusal, match="erased"):
        ask_club(actor=SHELL, entry=player, question=QUESTION)


def test_list_keeps_its_query_count(desk, organiser, season, inquiry):
    def queries():
        with CaptureQueriesContext(connection) as made:
            desk.get(at("inquiries"))
        return len(made)

    queries()
    of_one = queries()
    for entry in (make_individual(season), make_team(season)):
        ask_club(actor=organiser, entry=entry, question=QUESTION)
    assert queries() == of_one
