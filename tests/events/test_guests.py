from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from tests.events.tournaments import finish, make_tournament, pair
from tests.factories import ClubFactory, UserFactory, make_individual, transfer
from tests.pages import text, url
from vuk_league.league.access import SHELL
from vuk_league.league.clubs import founding, managers
from vuk_league.league.events import guests, tournaments
from vuk_league.league.events.progress import Progress
from vuk_league.league.privacy.consent import record_consent
from vuk_league.league.refusals import Refusal


@pytest.fixture
def event(season, club, anna):
    return make_tournament(season, club, [anna.pupil.code], played_on=timezone.localdate())


@pytest.fixture
def visitor(client):
    user = UserFactory()
    client.force_login(user)
    return user


@pytest.fixture
def guest(event, teacher, visitor):
    club = ClubFactory(manager=visitor)
    link = guests.open_guest_link(actor=teacher, event=event)
    guests.join_as_guest(actor=visitor, token=link.token, club=club)
    return club


@pytest.fixture
def vera(season, event, guest, visitor):
    player = make_individual(season, "Vendég Vera", club=guest)
    guests.enter_own_players(actor=visitor, event=event, club=guest, players=[player.pupil.code])
    return player


def staying(event):
    progress = Progress(event)
    return [each.name for each in progress.by_name(progress.staying)]


def test_guest_joins_by_the_link_and_enters_her_pupil(client, season, event, teacher, visitor):
    club = ClubFactory(manager=visitor)
    vera = make_individual(season, "Vendég Vera", club=club)
    link = url("club:join_event", guests.open_guest_link(actor=teacher, event=event).token)
    assert client.get(url("club:visit", club, event)).status_code == 404

    page = client.post(link, {"club": club.public_id}, follow=True)
    assert "everybody in the room will see the names" in text(page)
    client.post(url("club:visit", club, event), {"players": vera.pupil.code})

    assert staying(event) == ["Minta Anna", "Vendég Vera"]
    assert client.get(link).url == url("club:visit", club, event)
    assert url("club:visit", club, event) in client.get(url("club:events", club)).text


def test_guest_touches_only_her_own_pupils(event, guest, visitor, anna, bela):
    with pytest.raises(Refusal, match="not one of your players"):
        guests.enter_own_players(actor=visitor, event=event, club=guest, players=[bela.pupil.code])
    with pytest.raises(PermissionDenied):
        guests.withdraw_own_player(actor=visitor, event=event, club=guest, pupil=anna.pupil)
    with pytest.raises(PermissionDenied):
        guests.open_guest_link(actor=visitor, event=event)


def test_guest_follows_shown_rounds_without_the_hosts_names(client, event, guest, anna, vera):
    page, code = url("club:visit", guest, event), str(anna.pupil.code)
    round = pair(event, draft=True)
    assert code not in client.get(page).text

    event.rounds.update(shown_at=timezone.now())
    finish(round)
    shown = client.get(page).text
    assert code in shown
    assert "Vendég Vera" in shown
    assert "Minta Anna" not in shown
    assert anna.pupil.alias not in shown
    assert client.get(url("tournament:home", event)).status_code == 404

    record_consent(actor=SHELL, pupils=[anna.pupil])
    assert "Minta Anna" in client.get(page).text


def test_withdrawn_pupil_keeps_games_and_otherwise_leaves_no_trace(client, event, guest, vera):
    page, own = url("club:visit", guest, event), {"players": vera.pupil.code}
    client.post(page, own | {"withdraw": ""})
    assert event.participants.count() == 1

    client.post(page, own)
    finish(pair(event))
    client.post(page, own | {"withdraw": ""})
    assert staying(event) == ["Minta Anna"]
    assert vera.pupil.rows.count() == 1


def test_removed_guest_is_told_and_cannot_come_back(
    client, event, teacher, guest, vera, run_jobs, mailoutbox
):
    link = guests.guest_link_of(event)
    run_jobs()
    mailoutbox.clear()
    guests.remove_guest(actor=teacher, event=event, club=guest)
    run_jobs()

    assert staying(event) == ["Minta Anna"]
    assert client.get(url("club:join_event", link.token)).status_code == 404
    assert client.get(url("club:visit", guest, event)).status_code == 404
    assert "withdrawn" in mailoutbox[0].subject


def test_link_moves_with_the_day_and_guests_are_told(event, guest, clock, run_jobs, mailoutbox):
    tournaments.change_tournament(
        actor=SHELL,
        event=event,
        name="Minta Anna kupa",
        played_on=event.played_on + timedelta(days=7),
        round_minutes=30,
    )
    run_jobs()
    (mail,) = [each for each in mailoutbox if "new day" in each.subject]
    assert "Anna" not in mail.subject + mail.body

    clock.move_to(timezone.now() + timedelta(days=7))
    assert guests.guest_link_of(event)
    clock.move_to(timezone.now() + timedelta(days=1))
    assert guests.guest_link_of(event) is None


def test_link_ends_when_a_manager_who_has_seen_it_is_removed(event, club, teacher, guest):
    club.managers.add(colleague := UserFactory())
    managers.remove_manager(actor=teacher, club=club, manager=colleague)
    assert guests.guest_link_of(event) is None


def test_pupil_who_changes_school_is_no_longer_entered(client, event, guest, vera):
    transfer(vera.pupil, ClubFactory())
    assert staying(event) == ["Minta Anna"]
    assert "Vera" not in client.get(url("club:visit", guest, event)).text


def test_empty_club_can_be_deleted_unless_it_has_guests(season, event, club, guest, visitor):
    own = make_tournament(season, guest, [], played_on=event.played_on)
    link = guests.open_guest_link(actor=visitor, event=own)
    guests.join_as_guest(actor=SHELL, token=link.token, club=club)
    with pytest.raises(Refusal, match="has guests"):
        founding.delete_club(actor=visitor, club=guest)
    tournaments.delete_tournament(actor=visitor, event=own)
    founding.delete_club(actor=visitor, club=guest)
    assert not event.guests.exists()
