import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import cards, make_individual, record, send
from tests.parcels.prize_cards import card, dealt, offer, pack
from vuk_league.league.access import SHELL
from vuk_league.league.models import Award, Gift
from vuk_league.league.parcels.gifts import give_card, take_gift_back
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.privacy.export import pupil_data
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons.closing import close_season
from vuk_league.league.standings.derivation import rebuild
from vuk_league.printing import selection


def give(player, name="Bagoly", reason="Rajzpályázat.", actor=SHELL, **more):
    return give_card(actor=actor, player=player, card=card(name), reason=reason, **more)


def test_gift_is_given_once_and_outlives_the_derivation(season, anna):
    gift = give(anna, once="bcdfghjkmnpq")
    assert give(anna, once="bcdfghjkmnpq") is None
    rebuild(season)
    close_season(actor=SHELL, season=season)
    assert cards(anna) == {gift.key: "earned"}


def test_gift_needs_an_organiser_a_reason_and_an_approved_pupil(season, anna, teacher):
    with pytest.raises(PermissionDenied):
        give(anna, actor=teacher)
    with pytest.raises(Refusal, match="Say why"):
        give(anna, reason=" ")
    with pytest.raises(Refusal, match="approved"):
        give(make_individual(season, approved=False))


def test_rule_gives_another_card_than_the_gift_until_that_is_taken_back(season, anna, bence):
    offer(season, "Bagoly", "Medve")
    record(anna, bence, losses=10)
    gift = give(anna)
    assert dealt(anna) == "Medve"
    take_gift_back(actor=SHELL, award=gift)
    assert (dealt(anna), cards(anna)[gift.key]) == ("Bagoly", "withdrawn")
    with pytest.raises(Refusal, match="no longer owed"):
        take_gift_back(actor=SHELL, award=gift)


def test_packed_gift_is_to_be_taken_out_and_a_posted_one_stays(anna, bence):
    packed, posted = give(anna), give(bence)
    pack(anna)
    send(bence)
    take_gift_back(actor=SHELL, award=packed)
    assert Award.objects.to_unpack().get() == packed
    with pytest.raises(Refusal, match="has been posted"):
        take_gift_back(actor=SHELL, award=posted)


def test_card_that_a_rule_gave_cannot_be_taken_back_by_hand(anna, bence):
    record(anna, bence, wins=4)
    with pytest.raises(Refusal):
        take_gift_back(actor=SHELL, award=Award.objects.get())


def test_level_card_by_hand_is_an_extra_and_earns_no_certificate(season, anna, bence):
    rule = season.award_rules.get(key="level-1")
    gift = give_card(actor=SHELL, player=anna, card=rule, reason="Elszakadt.")
    assert (gift.face, gift.kind) == ("1. szintkártya", "level")
    assert not selection.level_awards(season, season.players.all()).exists()
    record(anna, bence, wins=4)
    assert cards(anna) == {gift.key: "earned", "level-1": "earned"}


def test_reason_follows_a_merge_into_her_data_and_goes_with_an_erasure(season, anna, bence):
    double = make_individual(season)
    give(double, reason="Pannika rajza.")
    give(bence, reason=f"Segített: {anna.pupil.name}")
    merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=double.pupil)
    (told,) = pupil_data(actor=SHELL, pupil=anna.pupil)["cards"]
    assert (told["prize_card"], told["given_by_hand"]["reason"]) == ("Bagoly", "Pannika rajza.")
    erase_pupils(actor=SHELL, pupils=[anna.pupil])
    own, other = Gift.objects.order_by("pk")
    assert own.reason == ""
    assert other.reason.startswith("Segített")
    assert anna.pupil.name not in other.reason
    with pytest.raises(Refusal, match="erased"):
        give(anna)
