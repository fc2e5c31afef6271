from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from tests.events.tournaments import make_tournament, pair
from tests.factories import (
    ClubFactory,
    UserFactory,
    make_individual,
    make_reserve,
    make_team,
    members,
    record,
    transfer,
)
from tests.pages import seen, text, url
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.events import qualifying, shortlists
from vuk_league.league.models import Qualifier, Team
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.privacy.export import pupil_data
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import admissions, lineups


@pytest.fixture
def final(season):
    day = timezone.localdate() + timedelta(days=14)
    return make_tournament(season, None, [], name="Döntő", played_on=day)


@pytest.fixture
def rival(season):
    """Has no game of their own, so never qualifies."""
    return make_individual(season, "Minta Ellenfél")


@pytest.fixture
def table(season, rival):
    """Makes individuals, each in a club of their own, from their given names and their wins."""

    def table(county="baranya", class_label="8.a", **wins):
        players = []
        for name, count in wins.items():
            club = ClubFactory(manager=UserFactory(), school__county=county)
            players.append(
                make_individual(season, f"Minta {name}", club=club, class_label=class_label)
            )
            record(players[-1], rival, wins=count)
        return players

    return table


def invite(final, places, division="individuals", **filters):
    return shortlists.invite_top(
        actor=SHELL, event=final, division=division, places=places, **filters
    )


def states(shortlist):
    return {each.name.split()[-1]: each.state for each in shortlist.qualifiers.all()}


def answer(entry, is_coming, actor=None):
    qualifier = (entry if isinstance(entry, Team) else entry.pupil).qualifiers.first()
    actor = actor or qualifier.club.managers.get()
    qualifying.answer(actor=actor, qualifier=qualifier, is_coming=is_coming)


def entered(final):
    return set(final.participants.filter(has_left=False).values_list("pupil__name", flat=True))


def test_next_in_line_moves_up_by_the_table_as_it_was(final, table, rival):
    anna, bea, _cili, dora = table(Anna=4, Bea=3, Cili=2, Dóra=1)
    shortlist = invite(final, 2)
    record(dora, rival, wins=9)
    answer(anna, True)
    answer(bea, False)
    answer(bea, False)

    assert list(states(shortlist).values()) == ["coming", "declined", "invited", "in_line"]
    assert entered(final) == {"Minta Anna"}


def test_all_who_share_the_last_place_are_invited(final, table):
    anna, bea, _cili, _dora = table(Anna=3, Bea=2, Cili=2, Dóra=1)
    shortlist = invite(final, 2)
    answer(anna, False)
    assert states(shortlist)["Dóra"] == "in_line"
    answer(anna, True)
    assert states(shortlist)["Anna"] == "coming"

    answer(anna, False)
    answer(bea, False)
    assert states(shortlist)["Dóra"] == "invited"
    assert entered(final) == set()


def test_yes_after_no_does_not_take_the_place_of_one_who_moved_up(final, table):
    anna, bea, _cili = table(Anna=3, Bea=2, Cili=1)
    shortlist = invite(final, 1)
    answer(anna, False)
    answer(anna, True)
    answer(anna, True)
    assert list(states(shortlist).values()) == ["in_line", "invited", "in_line"]

    answer(bea, False)
    assert list(states(shortlist).values()) == ["invited", "declined", "in_line"]
    answer(bea, True, actor=SHELL)
    assert entered(final) == {"Minta Bea"}


def test_tables_by_county_and_grade_invite_nobody_twice(final, table):
    table(Anna=5, Bea=1)
    table(county="zala", Cili=4, Dóra=3)
    table(county="zala", class_label="9.a", Emma=2)
    invite(final, 2)

    in_zala = invite(final, 1, county="zala")
    assert states(in_zala) == {"Cili": "in_line", "Dóra": "invited", "Emma": "in_line"}
    assert states(invite(final, 1, grade=9)) == {"Emma": "invited"}
    assert qualifying.in_line(in_zala) == []
    with pytest.raises(Refusal, match="have gone out"):
        invite(final, 2)


def test_team_comes_as_it_is_on_the_day(season, final, club, rival):
    team = make_team(season, "Sasok", club=club)
    first, *others = members(team)
    record(first, rival, wins=1)
    invite(final, 1, "teams")
    answer(team, True)
    assert entered(final) == {player.pupil.name for player in [first, *others]}

    lineups.bench(first, on=timezone.localdate())
    team.memberships.create(player=make_reserve(team), joined_on=timezone.localdate())
    answer(team, True)
    assert entered(final) == {"Tartalék Tas", *(player.pupil.name for player in others)}
    answer(team, False)
    assert entered(final) == set()


def test_only_her_own_and_only_until_it_begins(final, table):
    anna, bea, cili = table(Anna=3, Bea=2, Cili=1)
    shortlist = invite(final, 2)
    with pytest.raises(PermissionDenied):
        answer(anna, True, actor=bea.club.managers.get())
    with pytest.raises(PermissionDenied):
        answer(cili, True)
    answer(anna, True)
    answer(bea, True, actor=SHELL)
    pair(final)

    with pytest.raises(Refusal, match="has begun"):
        answer(anna, False)
    answer(anna, False, actor=SHELL)
    assert states(shortlist)["Cili"] == "in_line"


def test_teacher_is_told_by_mail_and_on_her_page(client, final, table, run_jobs, mailoutbox):
    anna, _bea = table(Anna=2, Bea=1)
    run_jobs()
    mailoutbox.clear()
    invite(final, 1)
    run_jobs()
    teacher, page = anna.club.managers.get(), url("club:visit", anna.club, final)

    (mail,) = mailoutbox
    assert mail.to == [teacher.email]
    assert page in mail.body
    assert "Anna" not in mail.subject + mail.body
    client.force_login(teacher)
    assert page in client.get(url("club:overview", anna.club)).text
    client.post(page, {"yes": anna.pupil.qualifiers.get().public_id})
    assert entered(final) == {"Minta Anna"}
    assert page not in client.get(url("club:overview", anna.club)).text


def test_organiser_sends_only_the_list_that_she_saw(desk, final, table, rival, settings):
    settings.MAIL_IS_SET_UP = False
    _anna, bea = table(Anna=2, Bea=1)
    page, asked = url("tournament:invite_top", final), {"division": "individuals", "places": 1}
    stale = seen(desk.post(page, asked))
    record(bea, rival, wins=3)

    again = desk.post(page, asked | {"seen": stale})
    assert "The table has changed" in text(again)
    assert not Qualifier.objects.exists()
    sent = text(desk.post(page, asked | {"seen": seen(again)}, follow=True))
    assert "1. Minta Bea no answer yet no mail was sent" in sent
    assert "This site cannot send mail" in sent


def test_more_places_and_withdrawing_the_list(final, table):
    anna, _bea = table(Anna=2, Bea=1)
    shortlist = invite(final, 1)
    answer(anna, True)
    shortlists.change_places(actor=SHELL, shortlist=shortlist, places=2)
    assert states(shortlist) == {"Anna": "coming", "Bea": "invited"}
    shortlists.withdraw_shortlist(actor=SHELL, shortlist=shortlist)
    assert entered(final) == set()


def test_invitation_moves_with_the_pupil(final, table, club, teacher):
    (anna,) = table(Anna=1)
    former = anna.club.managers.get()
    invite(final, 1)
    answer(anna, True)
    transfer(anna.pupil, club)

    assert final.participants.get(has_left=False).club == club
    assert pupil_data(actor=teacher, pupil=anna.pupil)["invitations"][0]["state"] == "coming"
    with pytest.raises(PermissionDenied):
        answer(anna, False, actor=former)


def test_erasure_withdrawal_and_merge_each_free_a_place(final, table, run_jobs):
    anna, bea, cili, dora, _emma = table(Anna=5, Bea=4, Cili=3, Dóra=2, Emma=1)
    shortlist = invite(final, 2)
    answer(anna, True)
    erase_pupils(actor=SHELL, pupils=[anna.pupil])
    assert states(shortlist)["Cili"] == "invited"
    assert not final.participants.exists()

    merge_pupils(actor=SHELL, keep=bea.pupil, duplicate=cili.pupil)
    jobs.enqueue("qualifying", {})
    run_jobs()
    assert states(shortlist)["Dóra"] == "invited"

    admissions.withdraw_player(actor=SHELL, player=dora, on=timezone.localdate())
    jobs.enqueue("qualifying", {})
    run_jobs()
    assert list(states(shortlist).values()) == ["declined", "invited", "declined", "invited"]
