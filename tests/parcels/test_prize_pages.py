import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.events.tournaments import make_tournament
from tests.factories import UserFactory, make_individual, record, send
from tests.pages import at, markup, text, url
from tests.parcels.prize_cards import award, card, choose, dealt, deliver, offer, pack, png, shelf
from vuk_league.league.access import SHELL
from vuk_league.league.events import prizes
from vuk_league.league.models import Award, Gift, Parcel, PrizeCard
from vuk_league.league.parcels import gifts


@pytest.fixture
def anna(season, club, bence):
    offer(season, "Bagoly", "Medve")
    anna = make_individual(season, "Minta Anna", club=club)
    record(anna, bence, losses=10)
    return anna


def value(response, name):
    return re.search(f'name="{name}" value="([^"]*)"', markup(response))[1]


def test_child_chooses_from_pictures_until_the_card_is_packed(client, anna):
    home, page = (
        url("own:home", anna.pupil.token),
        url("own:choose_card", anna.pupil.token, award(anna)),
    )
    assert "Choose your card!" in client.get(home).text
    assert card("Medve").picture.url in client.get(page).text
    assert "no longer on offer" in client.post(page, {"card": "x"}, follow=True).text
    chosen = client.post(page, {"card": card("Medve").public_id}, follow=True)
    assert card("Medve").picture.url in chosen.text
    assert "Choose your card!" not in chosen.text
    pack(anna)
    late = client.post(page, {"card": card("Bagoly").public_id}, follow=True)
    assert "“Medve” is packed already" in late.text
    assert page not in late.text


def test_childs_token_opens_no_other_childs_award(client, anna, bence):
    page = url("own:choose_card", bence.pupil.token, award(anna))
    assert "Bagoly" not in client.post(page, {"card": card("Medve").public_id}, follow=True).text
    assert dealt(anna) == "Bagoly"


def test_teacher_chooses_from_the_pupils_page(client, teacher, club, anna):
    client.force_login(teacher)
    page = url("club:choose_card", club, anna.pupil, award(anna))
    assert page in client.get(url("club:pupil", club, anna.pupil)).text
    client.post(page, {"card": card("Medve").public_id})
    assert dealt(anna) == "Medve"


def test_public_page_shows_every_card_on_offer(client, anna):
    page = client.get(url("public:rules")).text
    assert all(each.picture.url in page for each in PrizeCard.objects.all())


def test_card_is_added_and_offered_in_one_step_or_not_at_all(desk, season, anna):
    page = url("desk:rule_cards", season, "games")
    typed = {"cards": card("Medve").public_id, "name": "Farkas"}
    refused = desk.post(page, typed | {"picture": SimpleUploadedFile("a.png", b"text")})
    assert "not a PNG" in refused.text
    assert dealt(anna) == "Bagoly"
    saved = desk.post(page, typed | {"picture": SimpleUploadedFile("a.png", png())}, follow=True)
    assert "1 award that is not packed yet has changed" in saved.text
    assert dealt(anna) == "Farkas"


def test_prize_has_the_same_page(desk, season, anna, bence):
    event = make_tournament(season, None, [anna.pupil.code, bence.pupil.code])
    prize = prizes.add_prize(actor=SHELL, event=event, card="Kupa", first_place=1)
    page = url("tournament:prize_cards", event, prize)
    back = desk.post(page, {"cards": card("Medve").public_id}, follow=True)
    assert card("Medve").picture.url in back.text


def test_packer_sees_pictures_and_is_told_of_a_choice_made_meanwhile(desk, anna):
    deliver("Bagoly", 0, "counted")
    assert "1 prize card is running short" in text(desk.get("/desk/"))
    page = desk.get(at("packing"))
    assert "Bagoly 1 too few" in text(page)
    slips = desk.post(at("slips"), {"awards": value(page, "awards")})
    assert card("Bagoly").picture.url in slips.text
    choose(anna, "Medve")
    for seen in (page, slips):
        sent = {name: value(seen, name) for name in ("awards", "shown")}
        answer = desk.post(at("pack"), sent, follow=True).text
        assert "has changed meanwhile, so it was not marked" in answer
        assert "dealt with" not in answer
    desk.post(at("pack"), sent | {"shown": value(desk.get(at("packing")), "shown")})
    assert not Award.objects.to_pack().exists()


def test_gift_that_is_sent_twice_is_given_once_and_can_be_taken_back(desk, anna):
    page = at("give_card", anna.public_id)
    assert page in desk.get(at("gifts"), {"q": "minta an"}).text
    once = value(desk.get(page), "once")
    typed = {"card": card("Medve").public_id, "reason": "<b>Rajz</b>", "once": once}
    desk.post(page, typed)
    again = desk.post(page, typed, follow=True).text
    assert "sent before" in again
    assert "&lt;b&gt;Rajz" in again
    assert "Rajz" not in desk.get(url("own:home", anna.pupil.token)).text
    desk.post(at("take_gift_back", Gift.objects.get().award.public_id))
    assert Gift.objects.get().award.state == "withdrawn"


def test_lost_parcel_is_listed_and_its_cards_tell_their_way(desk, anna):
    send(anna)
    named = {"parcel": Parcel.objects.get().public_id}
    assert "2 cards are to be packed again" in desk.post(at("send_again"), named, follow=True).text
    assert "It has arrived after all" in desk.post(at("send_again"), named, follow=True).text
    desk.post(at("recover_parcel"), named)
    assert re.search("Packed.*Posted.*Lost in the post.*Arrived after", text(desk.get(at("cards"))))


def test_packer_enters_stock_but_changes_no_card(client, anna):
    client.force_login(UserFactory(is_packer=True))
    page = at("prize_card", card("Bagoly").public_id)
    client.post(page, {"cause": "delivered", "pieces": 40, "once": value(client.get(page), "once")})
    assert shelf("Bagoly").in_stock == 40
    assert client.get(at("edit_prize_card", card("Bagoly").public_id)).status_code == 403


@pytest.mark.thorough
def test_lists_take_as_many_queries_for_three_cards_as_for_one(desk, season, club, anna):
    def give(number):
        for player in (anna, make_individual(season)):
            gifts.give_card(actor=SHELL, player=player, card=card(f"Lap {number}"), reason="Rajz.")
        deliver(f"Lap {number}", 1)

    def queries():
        counts = {}
        for page in (
            *map(at, ("packing", "cards", "stock", "gifts")),
            url("own:home", anna.pupil.token),
            url("club:pupil", club, anna.pupil),
            url("desk:rule_cards", season, "games"),
        ):
            desk.get(page)
            with CaptureQueriesContext(connection) as captured:
                desk.get(page)
            counts[page] = len(captured)
        return counts

    give(1)
    few = queries()
    give(2)
    give(3)
    assert queries() == few
