import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import ClubFactory, cards, record, send, transfer
from tests.parcels.prize_cards import award, card, dealt, deliver, offer, pack, shelf
from vuk_league.league.access import SHELL
from vuk_league.league.models import Award, Club, Parcel
from vuk_league.league.parcels import gifts, marking, stock
from vuk_league.league.parcels.losses import recover_parcel, send_again
from vuk_league.league.refusals import Refusal


@pytest.fixture(autouse=True)
def _anna_is_owed_an_owl(season, anna, bence):
    offer(season, "Bagoly", "Medve")
    record(anna, bence, losses=10)


@pytest.fixture
def parcel(anna):
    deliver("Bagoly", 5)
    send(anna)
    return Parcel.objects.get()


def figures():
    line = shelf("Bagoly")
    return line.in_stock, line.to_pack, line.packed, line.posted, line.lost


def test_ledger_follows_a_card_all_its_way(anna):
    deliver("Bagoly", 5)
    awards = list(Award.objects.all())
    assert figures() == (5, 1, 0, 0, 0)
    for step, expected in [
        (marking.pack_awards, (4, 0, 1, 0, 0)),
        (marking.unpack_awards, (5, 1, 0, 0, 0)),
        (marking.pack_awards, (4, 0, 1, 0, 0)),
        (marking.post_awards, (4, 0, 0, 1, 0)),
        (marking.unpost_awards, (4, 0, 1, 0, 0)),
    ]:
        for _twice in range(2):
            step(actor=SHELL, awards=awards)
            assert figures() == expected
    assert [e.balance for e in stock.with_balances(card("Bagoly").ledger.all())] == [4, 5, 4, 5]


def test_card_that_is_taken_out_returns_as_the_card_that_it_was(season, anna):
    deliver("Bagoly", 5)
    pack(anna)
    offer(season, "Medve")
    marking.unpack_awards(actor=SHELL, awards=[award(anna)])
    assert (figures(), shelf("Medve").to_pack) == ((5, 0, 0, 0, 0), 1)


def test_stock_is_unknown_until_it_is_entered_and_never_stops_the_packer(anna):
    assert (shelf("Bagoly").in_stock, stock.shortages()) == (None, [])
    deliver("Bagoly", 0, "counted")
    assert [(line.card.name, line.short) for line in stock.shortages()] == [("Bagoly", 1)]
    pack(anna)
    assert figures() == (-1, 0, 1, 0, 0)


def test_count_mends_a_slip_and_a_delivery_that_comes_twice_is_entered_once():
    deliver("Bagoly", 500, once="bcdfghjkmnpq")
    assert deliver("Bagoly", 500, once="bcdfghjkmnpq") is None
    assert deliver("Bagoly", 50, "counted").change == -450
    with pytest.raises(Refusal, match="from 1 to"):
        deliver("Bagoly", 0)


def test_lost_parcel_goes_again_once_to_todays_address_and_takes_a_second_card(anna, parcel):
    Club.objects.update(address="7600 Mintafalva, Új utca 2.")
    assert send_again(actor=SHELL, parcel=parcel) == 2
    assert figures() == (4, 1, 0, 0, 1)
    send(anna)
    with pytest.raises(Refusal, match="marked as lost already"):
        send_again(actor=SHELL, parcel=parcel)
    assert figures() == (3, 0, 0, 1, 1)
    assert award(anna).parcel.address == "7600 Mintafalva, Új utca 2."
    assert cards(anna) == {"games": "posted", "level-1": "posted"}


def test_same_cards_go_again_to_the_club_that_she_has_moved_to(anna, parcel):
    gifts.give_card(actor=SHELL, player=anna, card=card("Bagoly"), reason="Rajz.")
    club = ClubFactory()
    transfer(anna.pupil, club)
    send_again(actor=SHELL, parcel=parcel)
    assert (dealt(anna), award(anna).destination) == ("Bagoly", club)


def test_card_that_is_no_longer_earned_does_not_go_again(anna, bence, parcel):
    record(anna, bence, wins=4)
    assert send_again(actor=SHELL, parcel=parcel) == 1
    assert cards(anna) == {"games": "withdrawn", "level-1": "earned"}


def test_parcel_that_turns_up_is_as_it_was_posted(season, anna, parcel):
    before = Award.objects.values("prize_card", "parcel", "packed_at", "posted_at")
    posted = list(before)
    send_again(actor=SHELL, parcel=parcel)
    offer(season, "Medve")
    pack(anna)
    with pytest.raises(Refusal, match="packed again"):
        recover_parcel(actor=SHELL, parcel=parcel)
    marking.unpack_awards(actor=SHELL, awards=Award.objects.all())
    recover_parcel(actor=SHELL, parcel=parcel)
    assert (list(before.all()), figures()) == (posted, (4, 0, 0, 1, 0))
    with pytest.raises(Refusal, match="not marked as lost"):
        recover_parcel(actor=SHELL, parcel=parcel)


def test_only_a_posted_parcel_can_be_lost_and_only_an_organiser_says_so(teacher, parcel):
    for use_case in (send_again, recover_parcel):
        with pytest.raises(PermissionDenied):
            use_case(actor=teacher, parcel=parcel)
    marking.unpost_awards(actor=SHELL, awards=Award.objects.all())
    with pytest.raises(Refusal, match="undone the posting"):
        send_again(actor=SHELL, parcel=parcel)
