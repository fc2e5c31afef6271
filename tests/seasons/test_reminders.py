from datetime import UTC, datetime

import pytest

from tests.factories import ClubFactory, make_individual, make_team, members
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import check_in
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
