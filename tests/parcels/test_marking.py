from collections import Counter

import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import ClubFactory, make_individual, record
from vuk_league.league.access import SHELL
from vuk_league.league.models import Award, Job, Parcel
from vuk_league.league.parcels import contents, marking
from vuk_league.league.parcels.marking import Posting
from vuk_league.league.refusals import Refusal


@pytest.fixture
def rival(season):
    return make_individual(season)


@pytest.fixture
def earn(season, rival):
    def earn(club, wins=4):
        player = make_individual(season, club=club)
        record(player, rival, wins=wins)
        return player

    return earn


def pack_everything():
    awards = list(Award.objects.to_pack())
    marking.pack_awards(actor=SHELL, awards=awards)
    return awards


def test_packing_lists_of_three_clubs_add_up_to_the_awards_owed(earn):
    clubs = ClubFactory.create_batch(3)
    for club, wins in zip([*clubs, *clubs], (4, 10, 4, 10, 1, 4), strict=True):
        earn(club, wins)
    owed = Award.objects.to_pack()
    slips = contents.to_pack_for(contents.clubs_with(owed))
    totals = [("1. szintkártya", 5), ("2. szintkártya", 2), ("Kitartás mesterkártya", 2)]
    assert contents.pick_list(owed) == contents.totals_of(slips) == totals
    assert {slip.parcel.club: len(slip.awards) for slip in slips} == Counter(
        a.pupil.club for a in owed
    )


def test_history_keeps_who_packed_and_posted_and_when(organiser, club, earn):
    earn(club)
    awards = list(Award.objects.all())
    marking.pack_awards(actor=organiser, awards=awards)
    marking.post_awards(actor=organiser, awards=awards, tracking=" RL 123 ")
    marking.unpost_awards(actor=organiser, awards=awards)
    marking.unpack_awards(actor=organiser, awards=awards)
    steps = awards[0].history.order_by("history_id")
    assert [(s.history_user, bool(s.packed_at), bool(s.posted_at), s.tracking) for s in steps] == [
        (organiser, True, False, ""),
        (organiser, True, True, "RL 123"),
        (organiser, True, False, ""),
        (organiser, False, False, ""),
    ]
    assert Award.objects.get().state == "earned"


def test_second_packer_changes_nothing_and_the_club_is_mailed_once(
    club, earn, run_jobs, mailoutbox
):
    player = earn(club)
    awards = pack_everything()
    assert marking.pack_awards(actor=SHELL, awards=awards) == 0
    assert [marking.post_awards(actor=SHELL, awards=awards, tracking=t) for t in "AB"] == [1, 0]
    assert marking.unpack_awards(actor=SHELL, awards=awards) == 0
    run_jobs()
    (mail,) = mailoutbox
    assert mail.to == [club.managers.get().email]
    assert "1 × 1. szintkártya" in mail.body
    assert "Tracking number: A" in mail.body
    assert player.pupil.name not in mail.body


def test_card_must_be_packed_before_it_is_posted(club, earn):
    earn(club)
    assert marking.post_awards(actor=SHELL, awards=Award.objects.all()) == 0


def test_card_withdrawn_while_the_packer_worked_is_reported(club, earn, rival):
    player = earn(club)
    seen = list(Award.objects.to_pack())
    record(player, rival, wins=1)
    marking.pack_awards(actor=SHELL, awards=seen)
    assert list(Award.objects.to_unpack()) == seen


def test_parcel_with_a_withdrawn_card_waits_until_that_is_taken_out(club, earn, rival):
    other, _, loser = earn(ClubFactory(contact_email="a@example.com")), earn(club), earn(club)
    pack_everything()
    record(loser, rival, wins=1)
    postings = [Posting(Award.objects.to_post().filter(pupil__club=c)) for c in (other.club, club)]
    with pytest.raises(Refusal, match="Take that out first"):
        marking.post_parcels(actor=SHELL, postings=postings)
    assert Award.objects.to_post().count() == 2
    assert not Job.objects.exists()
    marking.unpack_awards(actor=SHELL, awards=Award.objects.to_unpack())
    assert marking.post_parcels(actor=SHELL, postings=postings) == 2


def test_parcel_that_left_with_a_withdrawn_card_is_marked_until_and_after_it_is_noted(
    club, earn, rival
):
    player = earn(club)
    awards = pack_everything()
    record(player, rival, wins=1)
    marking.post_awards(actor=SHELL, awards=awards, with_withdrawn=True)
    assert Award.objects.posted_without_ground().get().noted_at is None
    marking.note_groundless(actor=SHELL, awards=awards)
    assert Award.objects.posted_without_ground().get().noted_at


def test_parcels_posted_at_different_times_stay_apart(club, earn, clock):
    for tracking in ("first", "second"):
        earn(club)
        marking.post_awards(actor=SHELL, awards=pack_everything(), tracking=tracking)
        clock.shift(60)
    sent = Parcel.objects.order_by("posted_at").values_list("tracking", "awards__tracking")
    assert list(sent) == [("first", "first"), ("second", "second")]


def test_overlong_tracking_number_is_refused(club, earn):
    earn(club)
    with pytest.raises(Refusal, match="at most 60"):
        marking.post_awards(actor=SHELL, awards=pack_everything(), tracking="1" * 61)


@pytest.mark.parametrize(
    "verb",
    [
        "pack_awards",
        "unpack_awards",
        "post_awards",
        "unpost_awards",
        "note_groundless",
        "flag_groundless",
    ],
)
def test_teacher_cannot_mark_cards(teacher, verb):
    with pytest.raises(PermissionDenied):
        getattr(marking, verb)(actor=teacher, awards=[])
