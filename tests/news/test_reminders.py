from datetime import UTC, datetime, timedelta

import pytest

from tests.factories import ClubFactory, make_individual, make_team, members
from tests.pages import text, url
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import check_in
from vuk_league.league.models import Booklet
from vuk_league.league.news import reminders
from vuk_league.league.seasons import closing


@pytest.fixture
def chore_at(clock, run_jobs):
    def run(day, hour):
        clock.move_to(datetime(2027, 6, day, hour, tzinfo=UTC))
        jobs.enqueue("reminders", {})
        run_jobs()
        run_jobs()

    return run


def test_clubs_with_booklets_out_are_reminded_once_a_week_before(
    season, club, teacher, chore_at, mailoutbox
):
    back, *out = members(make_team(season, club=club))
    done = make_individual(season, club=ClubFactory(contact_email="kesz@example.com"))
    make_individual(season, club=ClubFactory(contact_email="fiok.nelkul@example.com"))
    for player in (back, done):
        check_in.receive_booklet(actor=SHELL, booklet=player.booklets.get())

    chore_at(7, 12)
    chore_at(8, 1)
    assert mailoutbox == []
    chore_at(8, 8)
    chore_at(9, 8)

    mails = {mail.to[0]: mail for mail in mailoutbox}
    assert len(mailoutbox) == 2
    assert "3 booklets" in mails[teacher.email].body
    assert out[0].pupil.name not in mails[teacher.email].body
    assert "2027. június 15." in mails["fiok.nelkul@example.com"].subject


@pytest.mark.parametrize(("day", "is_closed"), [(16, False), (10, True)])
def test_nobody_is_reminded_too_late(season, club, chore_at, mailoutbox, day, is_closed):
    make_individual(season, club=club)
    if is_closed:
        closing.close_season(actor=SHELL, season=season)
    chore_at(day, 8)
    assert mailoutbox == []


@pytest.fixture
def remind(desk, season):
    def remind(*clubs):
        chosen = {"clubs": " ".join(club.public_id for club in clubs)}
        return text(desk.post(url("desk:late_booklets", season), chosen, follow=True))

    return remind


@pytest.fixture
def overdue(season, club, clock, desk, organiser, run_jobs, mailoutbox):
    """Four booklets, five days after the deadline."""
    make_team(season, club=club)
    run_jobs()
    mailoutbox.clear()
    clock.move_to(datetime(2027, 6, 20, 8, tzinfo=UTC))
    desk.force_login(organiser)


def test_late_booklets_are_summed_up_by_club_until_it_is_reminded(
    desk, season, club, teacher, overdue, remind, smtp, run_jobs
):
    task = "1 club to remind of late booklets"
    assert task in text(desk.get("/desk/"))
    assert f"{teacher.email} 4 4 — Remind" in text(desk.get(url("desk:late_booklets", season)))

    page = remind(club)
    run_jobs()

    assert f"{teacher.email} 4 4 20 June 2027" in page
    assert task not in text(desk.get("/desk/"))
    assert smtp.mails[0]["Subject"] == "VUK League: booklets were due back on 15 June 2027"


def test_household_is_told_apart_from_its_schools_club(desk, season, club):
    make_individual(season, club=club)
    make_individual(season, club=ClubFactory(is_household=True, school=club.school))
    page = text(desk.get(url("desk:late_booklets", season)))
    assert page.count(f"{club} enters alone") == 1


def test_club_is_reminded_once_a_day(club, overdue, remind, clock, run_jobs, mailoutbox):
    remind(club)
    assert "No reminder was sent" in remind(club)
    clock.shift(timedelta(days=1))
    remind(club)
    run_jobs()
    assert len(mailoutbox) == 2


def test_teacher_of_two_clubs_gets_one_reminder(
    season, club, teacher, overdue, remind, run_jobs, mailoutbox
):
    second = make_individual(season, club=ClubFactory(manager=teacher)).club
    remind(club, second)
    run_jobs()
    (body,) = [mail.body for mail in mailoutbox if "due back" in mail.subject]
    assert f"{club.school}: 4 booklets" in body
    assert f"{second.school}: one booklet" in body


def test_reminder_lapses_when_the_booklets_come(desk, club, overdue, remind, run_jobs, mailoutbox):
    page = remind(club)
    assert "not mailed" in page
    assert "on its way" not in page
    assert "4 booklets have not arrived" in text(desk.get(url("club:overview", club)))

    for booklet in Booklet.objects.all():
        check_in.receive_booklet(actor=SHELL, booklet=booklet)
    run_jobs()
    assert mailoutbox == []
    assert "not arrived" not in text(desk.get(url("club:overview", club)))


def test_closed_season_has_no_reminders(season, club, overdue, remind):
    closing.close_season(actor=SHELL, season=season)
    assert "The 2026/27 season is closed" in remind(club)


def test_reminder_of_the_site_counts_as_the_last_one(season, club, chore_at):
    make_individual(season, club=club)
    chore_at(8, 8)
    (line,) = reminders.arrears(season)
    assert line.reminder.sent_at.day == 8
    assert not line.may_be_reminded
