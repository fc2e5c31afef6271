from datetime import UTC, datetime

import pytest

from tests.alone.families import answers, enter
from tests.events.club_days import add, claim
from tests.events.tournaments import make_tournament
from tests.factories import (
    PASSWORD,
    ClubFactory,
    SchoolFactory,
    duel,
    make_individual,
    make_team,
    members,
    play,
    propose,
)
from tests.news.writing import make_draft, send
from tests.pages import at, text, url
from vuk_league.league.access import SHELL
from vuk_league.league.clubs import founding, households
from vuk_league.league.models import Batch, Club, Inquiry, Player, Pupil, School, User
from vuk_league.league.pupils import transfers
from vuk_league.league.pupils.duplicates import likely_pupils
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import approval
from vuk_league.league.review import inquiries
from vuk_league.league.seasons import opening

ENTER, HOME = "/alone/enter/", "/alone/"


@pytest.mark.parametrize("who", ["parent", "pupil"])
def test_a_newcomer_gets_from_the_home_page_to_an_entry(browse, season, school, who):
    client = browse(None)
    assert "/alone/start/" in client.get("/").text
    assert f"/accounts/signup/?as={who}" in client.get("/alone/start/").text
    account = {"name": "Minta Vilma", "email": "uj@example.com", "password1": PASSWORD}
    arrived = client.post(f"/accounts/signup/?as={who}", account, follow=True)
    assert arrived.request["PATH_INFO"] == ENTER

    page = client.post(ENTER, answers(school, who=who), follow=True)

    player = Player.objects.get()
    assert (player.pupil.name, player.role, player.admission) == (
        "Minta Vilma",
        "individual",
        "pending",
    )
    assert player.club.is_household
    assert User.objects.get().pupil == (player.pupil if who == "pupil" else None)
    assert "The organiser has the entry" in text(page)


def test_sending_the_answers_twice_enters_once(browse, parent, season, school):
    client = browse(parent)
    client.post(ENTER, answers(school))
    again = client.post(ENTER, answers(SchoolFactory()), follow=True)
    assert "is entered for 2026/27 already" in text(again)
    assert (Pupil.objects.count(), Club.objects.count()) == (1, 1)


def test_a_second_child_at_another_school_shares_the_page_and_the_address(browse, parent, vilma):
    households.change_address(actor=parent, recipient="Minta Szülő", address="Pécs, Otthon u. 1.")
    page = browse(parent).post(ENTER, answers(SchoolFactory(), "Minta Ubul", "10.a"), follow=True)
    assert "Minta Vilma" in text(page)
    assert "Minta Ubul" in text(page)
    assert [club.address for club in parent.clubs.all()] == ["Pécs, Otthon u. 1."] * 2


def test_a_twin_with_a_like_name_is_asked_about(browse, parent, season, school):
    enter(parent, season, "Minta Anna", school=school)
    client = browse(parent)
    assert "Is this the same child?" in text(client.post(ENTER, answers(school, "Minta Hanna")))
    client.post(ENTER, answers(school, "Minta Hanna", answer="new-1"))
    assert [pupil.name for pupil in Pupil.objects.all()] == ["Minta Anna", "Minta Hanna"]


def test_a_younger_child_is_led_to_the_clubs_of_the_town_and_nothing_is_kept(
    browse, parent, season
):
    new = {"school": "new", "school_name": "Új Iskola", "settlement": "Pécs", "county": ""}
    sent = {"name": "Minta Kicsi", "class_label": "5.a", "season": "2026-27", "who": "parent"}
    page = browse(parent).post(ENTER, sent | new)
    assert "/alone/clubs/?town=P%C3%A9cs&amp;grade=5" in page.text
    assert [model.objects.count() for model in (School, Club, Pupil)] == [0, 0, 0]


@pytest.mark.parametrize(
    ("slip", "message"),
    [({"class_label": "nyolcadikos?!"}, "nyolcadikos"), ({"name": "x" * 200}, "at most 120")],
)
def test_a_bad_answer_is_named(browse, parent, season, school, slip, message):
    page = browse(parent).post(ENTER, answers(school) | slip)
    assert message in str(page.context["form"].errors)
    assert not Club.objects.exists()


def test_a_clubs_pupil_is_entered_like_a_stranger_and_only_the_organiser_sees_both(
    browse, parent, organiser, season, school
):
    theirs = make_individual(
        season, "Minta Vilma", club=ClubFactory(school=school), class_label="8.b"
    )
    page = browse(parent).post(ENTER, answers(school), follow=True)
    assert "The entry is with the organiser now." in text(page)
    assert str(theirs.pupil.code) not in page.text
    assert theirs.pupil.alias not in page.text
    desk = text(browse(organiser).get(at("approvals")))
    assert "same name and grade twice in this school" in desk
    assert "entered alone" in desk
    assert len(likely_pupils()) == 1


def test_merging_with_a_clubs_record_leaves_the_pupil_with_the_club(vilma, season, school):
    theirs = make_individual(season, "Minta Vilma", club=ClubFactory(school=school))
    merge_pupils(actor=SHELL, keep=vilma.pupil, duplicate=theirs.pupil)
    assert Pupil.objects.get(merged_into=None).club == theirs.club


def test_closed_registration_says_so_and_takes_no_entry(browse, parent, season, school, clock):
    clock.move_to(datetime(2027, 6, 10, tzinfo=UTC))
    page = browse(parent).post(ENTER, answers(school))
    assert "Registration for 2026/27 closed on" in text(page)
    assert not Player.objects.exists()


def test_a_teacher_who_is_a_parent_keeps_the_two_apart(browse, teacher, club, season):
    make_individual(season, "Minta Diák", club=club)
    client = browse(teacher)
    page = client.post(ENTER, answers(club.school, who="pupil"), follow=True)
    teacher.refresh_from_db()
    assert not teacher.is_pupil
    assert "Minta Diák" not in page.text
    assert "Minta Vilma" not in client.get(url("club:overview", club)).text
    assert "My own children" in text(client.get("/clubs/"))


def test_every_answer_can_be_corrected_and_the_code_stays(browse, parent, vilma, season):
    right = SchoolFactory()
    correct = url("alone:correct", vilma.pupil, season)
    browse(parent).post(correct, answers(right, "Minta Vilma Éva", "9.c"))
    player = Player.objects.get()
    assert (player.pupil.name, player.class_label) == ("Minta Vilma Éva", "9.c")
    assert (player.club.school, player.pupil.code) == (right, vilma.pupil.code)
    assert Club.objects.count() == 1


def test_games_tie_an_entry_to_its_grade_and_county(browse, parent, vilma, season, school, anna):
    play(vilma, anna)
    correct, client = url("alone:correct", vilma.pupil, season), browse(parent)
    elsewhere = SchoolFactory(county="vas")
    for changed in (answers(elsewhere), answers(school, class_label="12.a")):
        assert "only the organiser can change the grade" in text(client.post(correct, changed))
    client.post(correct, answers(school, class_label=f"{vilma.grade}.f"))
    player = vilma.pupil.players.get()
    assert (player.class_label, player.club.school) == (f"{vilma.grade}.f", school)


def test_a_correction_cannot_go_below_grade_7(browse, parent, vilma, season, school):
    correct = url("alone:correct", vilma.pupil, season)
    page = browse(parent).post(correct, answers(school, class_label="6.a"))
    assert "they enter through a club" in text(page)


def test_taking_an_entry_back_leaves_nothing(browse, parent, season):
    player = enter(parent, season, approved=False)
    browse(parent).post(url("alone:entry", player.pupil, season), {"take_back": ""})
    assert [model.objects.count() for model in (Club, Pupil)] == [0, 0]


def test_a_refused_entry_shows_why_and_can_be_sent_again(browse, parent, season):
    player = enter(parent, season, approved=False)
    approval.refuse(actor=SHELL, reason="Melyik iskola?", players=[player])
    client = browse(parent)
    assert "Melyik iskola?" in client.get(HOME).text
    client.post(url("alone:entry", player.pupil, season), {"resubmit": ""})
    assert Player.objects.get().admission == "pending"


def test_next_season_at_a_new_school_keeps_the_pupil_and_last_seasons_school(
    browse, parent, vilma, school, clock
):
    clock.move_to(datetime(2027, 8, 20, tzinfo=UTC))
    opening.start_season(actor=SHELL, name="2027/28")
    client, again, secondary = browse(parent), url("alone:again", vilma.pupil), SchoolFactory()
    assert again in client.get(HOME).text
    assert 'value="9.b"' in client.get(again).text
    client.post(again, answers(secondary, class_label="9.a", season="2027-28"))
    played = vilma.pupil.players.order_by("season__starts_on")
    assert [player.club.school for player in played] == [school, secondary]


def test_typed_results_go_to_the_organiser_as_a_batch(browse, parent, vilma, anna, season):
    propose(parent, vilma.booklets.get(), duel(1, anna, 30))
    client = browse(parent)
    assert "has not been sent yet" in text(client.get(HOME))
    client.post(url("alone:results", vilma.pupil, season))
    assert Batch.objects.get().state == "sent"


def test_asking_twice_for_the_next_booklet_gives_one(browse, parent, vilma, season):
    client, last = browse(parent), vilma.booklets.get()
    for _ in range(2):
        client.post(url("alone:booklet", vilma.pupil, season), {"after": last.serial, "lost": ""})
    assert [booklet.state for booklet in vilma.booklets.all()] == ["lost", "issued"]


def test_a_pupil_leaves_a_club_to_go_on_alone(browse, teenager, anna, school):
    offer = transfers.offer_pupil(actor=SHELL, pupil=anna.pupil)
    client = browse(teenager)
    going_on = client.get(url("club:receive_pupil", offer.token)).url
    page = client.post(going_on, {"school": school.public_id}, follow=True)
    assert str(anna.pupil.code) in page.text
    assert User.objects.get(pupil=anna.pupil) == teenager


def test_a_team_member_cannot_go_on_alone(browse, parent, season, school):
    offer = transfers.offer_pupil(actor=SHELL, pupil=members(make_team(season))[0].pupil)
    sent = {"school": school.public_id, "who": "parent"}
    page = browse(parent).post(url("alone:go_on", offer.token), sent)
    assert "they enter through a club" in text(page)
    assert not parent.clubs.exists()


def test_a_household_has_no_teams_and_records_no_games(parent, vilma, season, school):
    brother = enter(parent, season, "Minta Ubul", school=school)
    for attempt in (
        lambda: make_team(season, club=vilma.club),
        lambda: make_tournament(season, vilma.club, [vilma.pupil.code]),
        lambda: add(vilma, brother, 30, actor=parent),
        lambda: claim(vilma, brother),
    ):
        with pytest.raises(Refusal, match="a club"):
            attempt()


def test_a_game_recorded_with_a_clubs_pupil_waits_for_that_teacher(vilma, anna):
    assert claim(vilma, anna).event.club == anna.club


def test_a_parent_who_starts_a_club_gets_a_real_one(parent, vilma, school):
    club = founding.found_club(actor=parent, school=school, recipient="", address="Pécs")
    assert not club.is_household
    assert not households.enters_alone(parent)


def test_a_pupils_account_enters_nobody_else(teenager, zalan, season):
    with pytest.raises(Refusal, match="only that player"):
        enter(teenager, season, "Minta Barát")


def test_a_letter_shows_once_for_siblings_at_two_schools(browse, parent, vilma, season):
    enter(parent, season, "Minta Ubul")
    send(make_draft("Tavaszi forduló"))
    assert text(browse(parent).get(HOME)).count("Tavaszi forduló") == 1


def test_changing_school_does_not_delete_the_organisers_question(browse, parent, vilma, season):
    inquiries.ask_club(actor=SHELL, entry=vilma, question="Kivel játszott?")
    assert "The organiser has a question" in text(browse(parent).get(HOME))
    browse(parent).post(url("alone:correct", vilma.pupil, season), answers(SchoolFactory()))
    assert Inquiry.objects.exists()


def test_a_page_shared_with_clubs_belongs_to_my_entry_in_the_menu(browse, parent, vilma):
    page = browse(parent).get(url("club:by_post", vilma.club))
    assert [link.label for link in page.context["site"].nav if link.current] == ["My entry"]
