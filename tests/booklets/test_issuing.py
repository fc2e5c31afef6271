from datetime import timedelta

import pytest
from django.test import Client

from tests.api.calling import Caller, body_of, faults
from tests.at_once import at_once
from tests.factories import make_individual, write
from tests.pages import url
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import imprints
from vuk_league.league.booklets.issuing import issue_next_booklet


@pytest.fixture
def player(season, club):
    return make_individual(season, club=club)


def states(player):
    return [booklet.state for booklet in player.booklets.all()]


def test_requests_at_once_on_the_page_and_the_api_issue_one_booklet(
    transactional_db, teacher, club, player
):
    form = {"form": "next", "next-players": player.booklets.get().serial, "next-language": "hu"}
    form |= {"next-folded": "yes", "next-last_is_lost": "yes"}
    order = {"player": player.public_id, "last_is_lost": True}
    tabs = [Client(), Client()]
    for tab in tabs:
        tab.force_login(teacher)

    def ask(sender):
        if sender in tabs:
            return sender.post(url("club:print", club), form).status_code
        return sender.post("booklets/", order).status_code

    statuses = at_once(ask, [*tabs, Caller(teacher), Caller(teacher)])

    assert statuses[2:] == [201, 201]
    assert set(statuses[:2]) <= {200, 302}
    assert states(player) == ["lost", "issued"]


@pytest.mark.parametrize("lapse", ["printed", "written in", "old"])
def test_asking_twice_gives_one_booklet_until_it_is_in_use(player, bence, clock, lapse):
    new = issue_next_booklet(actor=SHELL, player=player)
    assert issue_next_booklet(actor=SHELL, player=player) == new
    match lapse:
        case "printed":
            imprints.mark_printed([new.pk])
        case "written in":
            write(player, bence)
        case "old":
            clock.shift(timedelta(minutes=11))
    assert issue_next_booklet(actor=SHELL, player=player) != new


def test_a_named_booklet_is_followed_only_once(teacher, player, bence, clock):
    def follow(serial):
        return Caller(teacher).post("booklets/", {"player": player.public_id, "after": serial})

    first = player.booklets.get().serial
    second = body_of(follow(first), 201)["serial"]
    third = body_of(follow(second), 201)["serial"]
    clock.shift(timedelta(days=2))
    assert body_of(follow(first), 201)["serial"] == second != third
    assert faults(follow(bence.booklets.get().serial)) == [("refused", "after")]
