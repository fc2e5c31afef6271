from datetime import UTC, datetime

from tests.events.club_days import add
from tests.factories import (
    ClubFactory,
    SchoolFactory,
    UserFactory,
    make_individual,
    next_year,
    transfer,
    write,
)
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import check_in, issuing
from vuk_league.league.events.acceptance import override_counting
from vuk_league.league.models import Club, Season
from vuk_league.league.news import groups, mailboxes
from vuk_league.league.privacy.erasure import erase_pupils


def clubs(group, season, county=""):
    return set(groups.clubs_in(group, season, county))


def test_county_narrows_any_group(season, anna):
    in_vas = ClubFactory(school=SchoolFactory(county="vas"))
    assert clubs("all", season) == {anna.club, in_vas}
    assert clubs("all", season, "vas") == {in_vas}
    assert clubs("entered", season) == {anna.club}
    assert clubs("entered", season, "vas") == set()


def test_booklet_is_late_once_a_deadline_after_its_issue_has_passed(season, anna, bence, clock):
    erased = make_individual(season)
    erase_pupils(actor=SHELL, pupils=[erased.pupil])
    check_in.receive_booklet(actor=SHELL, booklet=bence.booklets.get())

    clock.move_to(datetime(2027, 6, 15, 20, tzinfo=UTC))
    assert (clubs("out", season), clubs("late", season)) == ({anna.club}, set())

    clock.move_to(datetime(2027, 6, 16, 8, tzinfo=UTC))
    issuing.issue_next_booklet(actor=SHELL, player=bence)
    assert clubs("out", season) == {anna.club, bence.club}
    assert clubs("late", season) == {anna.club}


def test_booklet_of_a_pupil_who_has_moved_is_the_new_clubs(season, anna, club):
    transfer(anna.pupil, club)
    assert clubs("out", season) == {club}


def test_club_whose_games_wait_at_the_desk_has_played(season, anna, bence, club, teacher):
    posted = make_individual(season)
    make_individual(season, approved=False)
    write(anna, bence)
    check_in.receive_booklet(actor=SHELL, booklet=posted.booklets.get())
    override_counting(actor=SHELL, club=club, games_count_at_once=False)
    add(*(make_individual(season, club=club) for _ in range(2)), 40, actor=teacher)

    assert clubs("no_games", season) == {bence.club}


def test_club_is_not_back_unless_it_or_its_teacher_has_registered(season, anna, bence, club):
    make_individual(season, club=club)
    next_year(anna)
    following = Season.objects.first()
    make_individual(following, club=ClubFactory(school=club.school, manager=club.managers.get()))

    assert clubs("not_back", following) == {bence.club}
    assert clubs("not_back", season) == set()


def test_address_is_one_addressee_however_many_clubs_it_stands_for(club, teacher):
    second = ClubFactory(manager=teacher, contact_email="titkarsag@example.com")
    by_contact = ClubFactory(contact_email=teacher.email.upper())
    nobodys = ClubFactory(manager=UserFactory(is_active=False))
    mailboxes.choose_letters(email=teacher.email, wanted=False)

    audience = groups.audience(Club.objects.all())

    (addressee,) = audience.addressees
    assert set(addressee.clubs) == {club, second, by_contact}
    assert addressee.reader.user == teacher
    assert addressee.opted_out_at
    assert audience.unreachable == [nobodys]
