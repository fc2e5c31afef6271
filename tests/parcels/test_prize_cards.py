import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import record, send
from tests.parcels.prize_cards import card, dealt, offer, png
from vuk_league.league.access import SHELL
from vuk_league.league.gamelogs.card_editing import save_card
from vuk_league.league.models import PrizeCard, StoredPicture
from vuk_league.league.parcels.prize_cards import offer_cards, remove_prize_card, save_prize_card
from vuk_league.league.refusals import Refusal


def test_card_takes_its_name_from_the_catalogue_and_follows_a_renaming(db):
    listed = save_card(actor=SHELL, name="Madarak mestere", phrases="trükk, 4 km2")
    made = save_prize_card(actor=SHELL, from_catalogue="madarak mestere")
    renamed = save_card(actor=SHELL, name="Madarak ura", phrases="trükk, 4 km2", old=listed)
    made.refresh_from_db()
    assert (made.name, made.catalogue_key) == ("Madarak mestere", renamed.key)


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"name": " "}, "name"),
        ({"name": "HIUZ"}, "name"),
        ({"from_catalogue": "Nincs ilyen"}, "from_catalogue"),
        ({"name": "Medve", "picture": b"not a picture"}, "picture"),
    ],
)
def test_faulty_card_is_refused_at_its_field(db, given, field):
    card("Hiúz")
    with pytest.raises(Refusal) as refusal:
        save_prize_card(actor=SHELL, **given)
    assert (refusal.value.field, PrizeCard.objects.count()) == (field, 1)


def test_picture_stays_until_it_is_replaced_or_removed(db):
    first = card("Medve").picture
    assert save_prize_card(actor=SHELL, card=card("Medve"), name="Medve").picture == first
    save_prize_card(actor=SHELL, card=card("Medve"), name="Medve", picture=png("red"))
    assert StoredPicture.objects.get() != first
    save_prize_card(actor=SHELL, card=card("Medve"), name="Medve", without_picture=True)
    assert not StoredPicture.objects.exists()


def test_renaming_deals_as_a_rebuild_would(season, anna, bence):
    offer(season, "Bagoly", "Medve")
    record(anna, bence, losses=10)
    save_prize_card(actor=SHELL, card=card("Bagoly"), name="Uhu")
    assert dealt(anna) == "Medve"


def test_only_a_card_that_nobody_offers_or_has_can_be_removed(season, anna, bence):
    offer(season, "Bagoly", "Medve")
    record(anna, bence, losses=10)
    send(anna)
    with pytest.raises(Refusal, match="still offers"):
        remove_prize_card(actor=SHELL, card=card("Medve"))
    offer(season)
    with pytest.raises(Refusal, match="given to a pupil"):
        remove_prize_card(actor=SHELL, card=card("Bagoly"))
    remove_prize_card(actor=SHELL, card=card("Medve"))
    assert PrizeCard.objects.get().picture == StoredPicture.objects.get()


def test_teacher_changes_no_card(season, teacher):
    with pytest.raises(PermissionDenied):
        save_prize_card(actor=teacher, name="Medve")
    with pytest.raises(PermissionDenied):
        offer_cards(actor=teacher, by=season.award_rules.first(), cards=[])
    with pytest.raises(PermissionDenied):
        remove_prize_card(actor=teacher, card=card("Medve"))
