from datetime import date, timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.alone.families import ask, enter
from tests.events.tournaments import make_tournament, pair
from tests.factories import ClubFactory, UserFactory, make_individual, transfer
from tests.pages import text, url
from vuk_league.league.access import SHELL
from vuk_league.league.alone import answering, asking, listings
from vuk_league.league.booklets import by_post
from vuk_league.league.clubs import households
from vuk_league.league.events import days, tournaments
from vuk_league.league.models import BookletParcel, ClubRequest, Pupil
from vuk_league.league.privacy import consent
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.results.games import Seat

FINDER, HOME, TODAY = "/alone/clubs/", "/alone/", date(2026, 12, 1)


@pytest.fixture
def host(listed, season):
    return make_individual(season, "Helybeli Huba", club=listed)


def play_at(club, teacher, one, other, day=TODAY):
    seats = [Seat(one.pupil.code, 30), Seat(other.pupil.code, 20)]
    return days.add_game(actor=teacher, club=club, day=day, seats=seats, key=uuid4())


def test_a_club_is_found_only_once_it_chooses_to_be(browse, club, teacher):
    assert club.school.name not in browse(None).get(FINDER, {"town": "mintafalva"}).text
    browse(teacher).post(url("club:requests", club), {"list": "", "is_listed": "on"})
    assert club.school.name in browse(None).get(FINDER, {"town": "mintafalva"}).text
    elsewhere = browse(None).get(FINDER, {"town": "Pécs"})
    assert club.school.name not in elsewhere.text
    assert "?town=Mintafalva" in elsewhere.text


def test_a_listing_is_the_same_whoever_plays_there(browse, listed, teacher, season):
    def listing():
        return text(browse(None).get(FINDER, {"town": "Mintafalva"}))

    empty = listing()
    make_individual(season, club=listed)
    assert listing() == empty
    assert [it for it in (teacher.name, teacher.email, listed.address) if it in empty] == []


def test_a_note_may_hold_no_name_alias_or_address(listed, teacher, host):
    for note in ("Helybeli Huba is jár", f"{host.pupil.alias} klubja", "Írj: en@example.com"):
        with pytest.raises(Refusal, match="public"):
            listings.change_listing(actor=teacher, club=listed, is_listed=True, listing_note=note)


def test_a_household_or_a_club_with_no_teacher_is_never_listed(parent, vilma, listed):
    with pytest.raises(Refusal):
        listings.change_listing(actor=parent, club=vilma.club, is_listed=True, listing_note="")
    listed.managers.clear()
    assert not listings.listed_clubs().exists()


def test_an_unlisted_club_cannot_be_asked(parent, vilma, club):
    with pytest.raises(Refusal, match="no longer takes requests"):
        ask(parent, club, vilma)


def test_neither_side_learns_a_name_or_an_address_by_page_or_mail(
    browse, teenager, zalan, listed, teacher, post_office
):
    sent = {"pupil": zalan.pupil.public_id, "wish": "visit", "message": "Kedden <b>jó</b>?"}
    asker = browse(teenager).post(url("alone:ask", listed), sent, follow=True).text
    (to_club,) = post_office()
    client = browse(teacher)
    assert "A family asks" in text(client.get(url("club:overview", listed)))
    page = client.get(url("club:requests", listed)).text
    assert "Kedden &lt;b&gt;jó" in page
    hidden = ["Zalán", teenager.email, zalan.pupil.alias, str(zalan.pupil.code), "Erdei"]
    assert [it for it in hidden if it in page + to_club.message().as_string() + to_club.body] == []
    assert "Kedden" not in to_club.body

    answer = url("club:answer_request", listed, ClubRequest.objects.get())
    client.post(answer, {"decline": "", "reply": "Tavasszal gyere."})
    (to_asker,) = post_office()
    asker += browse(teenager).get(HOME).text
    assert "Tavasszal gyere." in asker
    seen = asker + to_asker.message().as_string() + to_asker.body
    assert [it for it in (teacher.email, teacher.name) if it in seen] == []


def test_a_message_may_not_name_the_player(parent, vilma, listed):
    with pytest.raises(Refusal, match="name"):
        ask(parent, listed, vilma, message="Minta Vilmát hoznám")


def test_asking_twice_is_one_request(parent, vilma, listed):
    assert ask(parent, listed, vilma) == ask(parent, listed, vilma)


def test_asking_is_limited_and_taking_back_mails_the_club_no_more(
    parent, vilma, listed, post_office, clock
):
    for _ in range(asking.MAX_REQUESTS_A_DAY):
        asking.withdraw_request(actor=parent, request=ask(parent, listed, vilma))
    with pytest.raises(Refusal, match="5 requests a day"):
        ask(parent, listed, vilma)
    assert len(post_office()) == 1
    clock.shift(timedelta(days=1, seconds=1))
    assert ask(parent, listed, vilma).state == "waiting"


def test_joining_is_a_transfer(browse, parent, vilma, listed, teacher):
    consent.record_consent(actor=parent, pupils=[vilma.pupil])
    asked = ask(parent, listed, vilma, "join")
    client = browse(teacher)
    for _ in range(2):
        page = client.post(url("club:answer_request", listed, asked), {"accept": ""}, follow=True)
    assert "answered or taken back meanwhile" in text(page)
    pupil = Pupil.objects.get()
    assert (pupil.club, pupil.code, pupil.consented_at) == (listed, vilma.pupil.code, None)
    assert pupil.transfers.count() == 1
    assert "the teacher there prints the booklet" in text(browse(parent).get(HOME))


def test_joining_ends_the_request_for_a_booklet_by_post(parent, vilma, listed, teacher, season):
    by_post.offer_by_post(actor=SHELL, season=season, is_offered=True)
    households.change_address(actor=parent, recipient="Minta Szülő", address="7600 Pécs, Fő u. 1.")
    serials = [vilma.booklets.get().serial]
    by_post.ask_for_booklets(
        actor=parent, club=vilma.club, season=season, serials=serials, language="hu"
    )
    answering.accept_request(actor=teacher, request=ask(parent, listed, vilma, "join"))
    assert not BookletParcel.objects.exists()


def test_a_teenager_who_has_joined_is_offered_no_other_club(browse, teenager, zalan, listed):
    assert FINDER in browse(teenager).get(HOME).text
    answering.accept_request(actor=SHELL, request=ask(teenager, listed, zalan, "join"))
    assert FINDER not in browse(teenager).get(HOME).text


def test_a_request_lapses_when_the_player_has_gone_elsewhere(parent, vilma, listed, teacher):
    asked = ask(parent, listed, vilma, "join")
    transfer(vilma.pupil, ClubFactory())
    with pytest.raises(Refusal, match="meanwhile"):
        answering.accept_request(actor=teacher, request=asked)


def test_a_request_does_not_fetch_a_clubs_pupil_through_a_merge(
    parent, vilma, listed, teacher, season
):
    asked = ask(parent, listed, vilma, "join")
    merge_pupils(actor=SHELL, keep=make_individual(season).pupil, duplicate=vilma.pupil)
    with pytest.raises(Refusal, match="meanwhile"):
        answering.accept_request(actor=teacher, request=asked)


def test_a_parent_asks_for_a_younger_child_by_the_grade_alone(browse, parent, listed, teacher):
    sent = {"pupil": "other", "grade": 4, "wish": "join"}
    browse(parent).post(url("alone:ask", listed), sent)
    answer = url("club:answer_request", listed, ClubRequest.objects.get())
    assert "Write when and where" in text(browse(teacher).post(answer, {"accept": ""}))
    browse(teacher).post(answer, {"accept": "", "reply": "Csütörtökön a könyvtárban."})
    assert "Csütörtökön a könyvtárban." in browse(parent).get(HOME).text


def test_a_visitor_is_seated_on_the_agreed_day_only(browse, parent, vilma, listed, teacher, host):
    asked = ask(parent, listed, vilma)
    with pytest.raises(Refusal, match="not one of the club's players"):
        play_at(listed, teacher, host, vilma)
    client = browse(teacher)
    client.post(url("club:answer_request", listed, asked), {"accept": "", "day": TODAY})

    assert "Minta Vilma" in client.get(url("club:day", listed)).text
    assert play_at(listed, teacher, host, vilma).seats.count() == 2
    assert client.get(url("club:pupil", listed, vilma.pupil)).status_code == 404
    with pytest.raises(Refusal, match="not one of the club's players"):
        play_at(listed, teacher, host, vilma, TODAY - timedelta(days=1))


@pytest.mark.parametrize("day", [None, date(2026, 11, 30), date(2027, 10, 1)])
def test_a_visit_needs_a_coming_day_of_the_players_season(parent, vilma, listed, teacher, day):
    with pytest.raises(Refusal) as refusal:
        answering.accept_request(actor=teacher, request=ask(parent, listed, vilma), day=day)
    assert refusal.value.field == "day"


def test_a_visitor_is_paired_at_a_tournament_and_follows_it(
    browse, parent, vilma, listed, teacher, host, season
):
    event = make_tournament(season, listed, [host.pupil.code], played_on=TODAY)
    answer = url("club:answer_request", listed, ask(parent, listed, vilma))
    browse(teacher).post(answer, {"accept": "", "event": event.public_id})
    assert pair(event).tables.get().seats.count() == 2
    page = browse(parent).get(url("club:visit", vilma.club, event))
    assert "Minta Vilma" in page.text
    assert "Huba" not in page.text


def test_a_visitor_hears_that_the_tournament_is_off(
    browse, parent, vilma, listed, teacher, season, post_office
):
    event = make_tournament(season, listed, [], played_on=TODAY)
    answering.accept_request(actor=teacher, request=ask(parent, listed, vilma), event=event)
    post_office()
    tournaments.delete_tournament(actor=teacher, event=event)
    assert [mail.to for mail in post_office()] == [[parent.email]]
    assert "The tournament has been called off." in text(browse(parent).get(HOME))


def test_either_side_can_call_a_visit_off(parent, vilma, listed, teacher, season):
    event = make_tournament(season, listed, [], played_on=TODAY)
    asked = ask(parent, listed, vilma)
    answering.accept_request(actor=teacher, request=asked, event=event)
    asking.withdraw_request(actor=parent, request=asked)
    assert not event.participants.exists()

    asked = ask(parent, listed, vilma)
    answering.accept_request(actor=teacher, request=asked, day=TODAY)
    answering.call_off_visit(actor=teacher, request=asked)
    assert not days.visitors(listed, TODAY).exists()


def test_the_lists_take_as_many_queries_for_three_as_for_one(browse, listed, teacher, season):
    def grow():
        ClubFactory(manager=teacher, is_listed=True)
        user = UserFactory()
        player = enter(user, season)
        answering.accept_request(actor=teacher, request=ask(user, listed, player), day=TODAY)
        ask(user, listed, player, "join")

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(url("club:requests", listed))
            client.get(FINDER, {"town": "Mintafalva"})
        return len(made)

    client = browse(teacher)
    grow()
    for_one = queries()
    grow()
    grow()
    assert queries() == for_one
