from dataclasses import replace

import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import DAY, UserFactory, duel, make_individual, propose, retype
from vuk_league.league.booklets import check_in
from vuk_league.league.effects.previews import preview
from vuk_league.league.entry import acceptance, opponents, proposals, saving
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Award, Job, Opponent, Row, Standing
from vuk_league.league.refusals import Refusal
from vuk_league.league.review.counts import waiting_for_organiser


@pytest.fixture
def anna(season, club):
    return make_individual(season, club=club)


@pytest.fixture
def bence(season, club):
    return make_individual(season, club=club)


@pytest.fixture
def booklet(anna):
    return anna.booklets.get()


@pytest.fixture
def wins(bence):
    return [Line(number, DAY, 50, (Opponent(bence.pupil.code, 0),)) for number in (1, 2, 3, 4)]


@pytest.fixture
def batch(teacher, club, season, booklet, wins):
    proposals.propose_rows(actor=teacher, booklet=booklet, version="0.0", lines=wins, finished=True)
    proposals.send_batch(actor=teacher, club=club, season=season)
    return club.batches.get()


def test_preview_shows_points_and_cards_and_changes_nothing(organiser, season, batch, anna):
    intent = acceptance.accepting(actor=organiser, batch=batch, version=batch.version)
    (shift,) = preview(intent).effect.shifts
    assert (shift.competitor.pk, shift.before.points, shift.after.points) == (anna.pupil_id, 0, 12)
    assert shift.cards == [("1. szintkártya", "granted")]
    assert (Row.objects.count(), Award.objects.count()) == (0, 0)
    assert waiting_for_organiser(season).batches == 1


def test_accepted_rows_count_and_the_paper_can_still_be_checked_in(organiser, batch, booklet):
    acceptance.accept_batch(actor=organiser, batch=batch, version=batch.version)
    assert Standing.objects.get(player=booklet.player).points == 12
    assert "count now" in Job.objects.last().params["subject"]
    assert check_in.receive_booklet(actor=organiser, booklet=booklet)
    assert booklet.state == "entered"


def test_organiser_accepts_only_what_they_have_seen(organiser, teacher, batch, booklet, wins):
    seen = batch.version
    typed = {"actor": teacher, "booklet": booklet, "lines": wins[:1], "finished": True}
    with pytest.raises(saving.StaleBooklet):
        proposals.propose_rows(version="0.0", **typed)
    proposals.propose_rows(version=f"0.{seen}", **typed)
    with pytest.raises(Refusal, match="changed the batch"):
        acceptance.accept_batch(actor=organiser, batch=batch, version=seen)


def test_batch_does_not_overwrite_a_row_typed_at_the_desk_since(organiser, batch, booklet, wins):
    retype(booklet, [replace(wins[0], land=41)])
    acceptance.accept_batch(actor=organiser, batch=batch, version=batch.version)
    assert [line.land for line in saving.saved_lines(booklet).values()] == [41, 50, 50, 50]


@pytest.mark.parametrize(
    ("seen", "club_has", "desk_has", "expected"),
    [
        ({}, {3: 30}, {2: 30}, {2: 30}),
        ({}, {3: 30}, {2: 31}, {2: 31}),
        ({}, {1: 40, 2: 10, 3: 30}, {1: 40, 2: 30}, {1: 40, 2: 30}),
        ({}, {2: 30, 3: 30}, {2: 30}, {2: 30, 3: 30}),
        ({}, {1: 30, 2: 31}, {2: 32}, {1: 30, 2: 32}),
        ({2: 30}, {2: 30, 3: 30}, {2: 30}, {2: 30, 3: 30}),
        ({2: 30}, {2: 30, 3: 30}, {2: 31}, {2: 31, 3: 30}),
        ({2: 30}, {3: 30}, {2: 30}, {3: 30}),
    ],
)
def test_game_that_the_desk_has_since_typed_in_another_row_is_not_added(
    organiser, teacher, club, booklet, bence, seen, club_has, desk_has, expected
):
    def lines(lands):
        return [duel(number, bence, land) for number, land in lands.items()]

    retype(booklet, lines(seen))
    propose(teacher, booklet, *lines(club_has))
    retype(booklet, lines(desk_has))
    batch = club.batches.get()
    acceptance.accept_batch(actor=organiser, batch=batch, version=batch.version)
    assert {n: line.land for n, line in saving.saved_lines(booklet).items()} == expected


def test_same_proposal_again_is_told_that_it_is_saved(teacher, batch, booklet, wins):
    typed = {"actor": teacher, "booklet": booklet, "version": "0.0", "lines": wins}
    with pytest.raises(saving.AlreadySaved):
        proposals.propose_rows(finished=True, **typed)
    with pytest.raises(saving.StaleBooklet, match="Somebody else"):
        proposals.propose_rows(finished=False, **typed)


def test_check_in_of_a_booklet_that_only_the_club_typed_can_be_undone(organiser, batch, booklet):
    acceptance.accept_batch(actor=organiser, batch=batch, version=batch.version)
    check_in.receive_booklet(actor=organiser, booklet=booklet)
    check_in.mark_away(actor=organiser, booklet=booklet, lost=False)
    assert (booklet.state, booklet.received_at) == ("entered", None)


def test_returned_batch_keeps_its_rows(organiser, batch, booklet):
    acceptance.return_batch(actor=organiser, batch=batch, note="Look at row 2.")
    assert len(proposals.proposed_lines(proposals.proposal_of(booklet), {})) == 4
    assert (batch.state, Row.objects.count()) == ("returned", 0)


def test_clubmates_provisional_games_are_offered(teacher, batch, anna, bence):
    offers = opponents.offered_games(teacher, bence.booklets.get(), anna.pupil.code)
    assert [offer.land for offer in offers] == [0] * 4


def test_only_the_club_proposes_and_only_an_organiser_accepts(teacher, batch, booklet):
    with pytest.raises(PermissionDenied):
        acceptance.accept_batch(actor=teacher, batch=batch, version=batch.version)
    with pytest.raises(PermissionDenied):
        proposals.propose_rows(
            actor=UserFactory(), booklet=booklet, version="0.1", lines=[], finished=False
        )
