"""A club day and the children's own recording, on a phone."""

import pytest
import segno
from playwright.sync_api import expect

from tests.events.club_days import claim, points
from tests.factories import make_individual
from tests.pages import url
from vuk_league.league.models import EventTable, Player


@pytest.fixture
def phone(page, client, teacher, club, anna, bela):
    client.force_login(teacher)
    cookie = {"name": "session", "value": client.cookies["session"].value}
    page.context.add_cookies([cookie | {"domain": "localhost", "path": "/"}])
    page.set_viewport_size({"width": 390, "height": 760})
    page.goto(url("club:day", club))
    expect(page.get_by_role("status")).to_contain_text("Tap the names")
    return page


def tap(page, *buttons):
    for name in buttons:
        page.locator("#recorder").get_by_role("button", name=name, exact=len(name) == 1).click()


def test_game_takes_five_taps_and_a_dropped_connection_loses_and_doubles_nothing(
    phone, club, anna, bela
):
    tap(phone, "Anna", "Béla", "3", "2", "Record the game")
    expect(phone.locator("#games")).to_contain_text("32 Minta Anna 18 Minta Béla")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    phone.route(f"**{url('club:games', club)}", lose_the_reply)
    tap(phone, "Béla", "Anna", "5", "0", "Record the game")
    expect(phone.get_by_role("status")).to_contain_text("No connection")
    phone.context.set_offline(True)
    phone.unroute_all(behavior="wait")
    tap(phone, "Béla", "Anna", "2", "5", "Record the game")
    expect(phone.locator("#outbox li")).to_have_count(2)
    assert "Minta" not in phone.evaluate("JSON.stringify(localStorage)")
    context = phone.context
    phone.close()
    context.set_offline(False)
    phone = context.new_page()
    phone.goto(url("club:day", club))
    expect(phone.locator("#games li")).to_have_count(3)
    assert (points(anna, bela), phone.evaluate("localStorage.length")) == ([6, 6], 0)


def test_game_is_kept_through_a_sign_out_and_a_refusal(phone, client, teacher, anna, bela):
    client.logout()
    tap(phone, "Anna", "Béla", "9", "Record the game")
    expect(phone.get_by_role("status")).to_contain_text("You are signed out")
    Player.objects.filter(pk=bela.pk).update(admission="refused")
    client.force_login(teacher)
    cookie = {"name": "session", "value": client.cookies["session"].value}
    phone.context.add_cookies([cookie | {"domain": "localhost", "path": "/"}])
    expect(phone.locator("#outbox")).to_contain_text("not one of the club's players")
    Player.objects.filter(pk=bela.pk).update(admission="approved")
    phone.get_by_role("button", name="Try again").click()
    expect(phone.locator("#games")).to_contain_text("9 Minta Anna 41 Minta Béla")


def test_last_of_three_lands_is_offered_and_a_claim_takes_one_tap(phone, season, club, anna, bela):
    third = make_individual(season, "Minta Cili", club=club)
    claim(anna, bela)
    phone.reload()
    phone.get_by_role("button", name="Confirm").click()
    expect(phone.get_by_text("The game is recorded.")).to_be_visible()
    tap(phone, "Anna", "Béla", "Cili", "1", "0")
    phone.get_by_label("Minta Béla").click()
    phone.keyboard.type("20")
    expect(phone.get_by_label("Minta Cili")).to_have_value("60")
    tap(phone, "Record the game")
    expect(phone.locator("#games li")).to_have_count(2)
    assert points(anna, bela, third) == [4, 2, 3]


def test_land_typed_before_the_script_arrives_still_brings_an_offer(page, anna):
    held = []
    page.goto(url("own:home", anna.pupil.token))
    page.route("**/events-claim*.js", lambda route: held.append(route))
    with page.expect_request("**/events-claim*.js"):
        page.get_by_role("link", name="Record our game").click()
    page.fill("[name=land_0]", "32")  # a locator would wait for the script
    held[0].continue_()
    expect(page.get_by_label("Opponent's land")).to_have_value("18")


@pytest.mark.parametrize("way", ["photo", "camera app"])
def test_second_card_leaves_no_page_to_go_back_to(page, anna, bela, way, tmp_path):
    page.goto(url("own:home", anna.pupil.token))
    page.get_by_role("link", name="Record our game").click()
    page.get_by_label("Your land").fill("32")
    expect(page.get_by_label("Opponent's land")).to_have_value("18")
    page.get_by_role("button", name="On to the cards").click()
    expect(page.get_by_role("heading", name="Show your cards")).to_be_visible()
    card = url("own:home", bela.pupil.token)
    page.wait_for_load_state()
    if way == "photo":
        segno.make(f"https://example.com{card}").save(tmp_path / "card.png", scale=60)
        page.get_by_label("Photograph the card").set_input_files(tmp_path / "card.png")
    else:
        page.goto(card)
    page.get_by_role("button", name="send it to our teacher").click()
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("heading", name="Record our game")).to_be_visible()
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    visited = " ".join(entry["url"] for entry in history)
    assert (anna.pupil.token in visited, bela.pupil.token in visited) == (True, False)
    assert bela.pupil.token not in str(page.context.storage_state())
    assert EventTable.objects.get().state == "claimed"
