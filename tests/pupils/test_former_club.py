"""A pupil changes school after the last deadline: the results stay, and the child goes."""

from datetime import UTC, datetime

import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import DAY, ClubFactory, UserFactory, make_individual, propose, transfer
from tests.pages import url
from vuk_league.league.access import SHELL
from vuk_league.league.booklets.issuing import issue_next_booklet
from vuk_league.league.entry import acceptance, opponents, proposals
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Batch, Opponent, Proposal
from vuk_league.printing import selection


@pytest.fixture
def new_teacher(db):
    return UserFactory()


@pytest.fixture
def new_club(new_teacher):
    return ClubFactory(manager=new_teacher)


@pytest.fixture
def game(bence):
    return Line(1, DAY, 30, (Opponent(bence.pupil.code, 20),))


@pytest.fixture
def booklet(season, club, teacher, new_club, game, clock):
    """Of a child who has moved, with a row that the old club had typed and not sent."""
    player = make_individual(season, "Költöző Kata", club=club)
    booklet = player.booklets.get()
    propose(teacher, booklet, game)
    clock.move_to(datetime(2027, 7, 1, tzinfo=UTC))
    transfer(player.pupil, new_club)
    booklet.refresh_from_db()
    assert booklet.player.club == club
    return booklet


def test_old_club_no_longer_sees_or_edits_the_child(client, season, club, teacher, booklet, game):
    client.force_login(teacher)
    assert "Kata" not in client.get(url("club:results", club)).text
    assert client.get(url("club:booklet", club, booklet.serial)).status_code == 404
    code = booklet.player.pupil.code
    assert opponents.identify(teacher, season, [code])[code].name == "Another club's pupil"
    assert not selection.players(season, club)
    with pytest.raises(PermissionDenied):
        propose(teacher, booklet, game)
    with pytest.raises(PermissionDenied):
        issue_next_booklet(actor=teacher, player=booklet.player)


def test_new_club_sees_prints_and_types_the_childs_season(
    client, season, new_club, new_teacher, booklet
):
    client.force_login(new_teacher)
    for page in (
        url("club:overview", new_club),
        url("club:results", new_club),
        url("club:booklet", new_club, booklet.serial),
    ):
        assert "Költöző Kata" in client.get(page).text
    assert list(selection.players(season, new_club)) == [booklet.player]


def test_new_clubs_typing_lands_in_its_own_batch(new_club, new_teacher, booklet, game):
    before = proposals.version_of(booklet, proposals.proposal_of(booklet))
    propose(new_teacher, booklet, game, Line(2, DAY, 40, (game.opponents[0]._replace(land=10),)))
    proposal = Proposal.objects.get()
    assert (proposal.batch.club, len(proposal.changes)) == (new_club, 2)
    assert proposals.version_of(booklet, proposal) != before


def test_new_club_can_send_what_the_old_one_typed(season, new_club, new_teacher, booklet):
    proposals.send_batch(actor=new_teacher, club=new_club, season=season)
    batch = Batch.objects.get(state="sent")
    acceptance.accept_batch(actor=SHELL, batch=batch, version=batch.version)
    assert (batch.club, booklet.rows.get().land) == (new_club, 30)
