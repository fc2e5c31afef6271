"""Games tapped through on a phone."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.factories import make_individual, write
from vuk_league.league.models import GameLog


def test_rulebooks_example_is_played_by_taps_alone(page, tap):
    capture = "Fazekas-fémlepke", "Take land", "Take the land"
    page.goto("/play/")
    tap("Start the game", "Next turn", "Next turn", "Next turn")
    tap("Play a card", "Fazekas-fémlepke", "Fazekas-fémlepke", "To the border", *capture)
    tap("Next turn", "Play a card", "Harcias termesz", "Harcias termesz", "To the border")
    expect(page.locator("#refusal")).to_contain_text("passive")
    tap("I see", "Next turn", "Play a card", "Gemenci erdő", *capture, "Undo")
    page.reload()
    expect(page.locator(".side .land strong")).to_have_text(["24", "26"])
    tap("Take the land", "Next turn", "Harcias termesz", "To the border", "Next turn")

    expect(page.locator(".side .land strong")).to_have_text(["23", "27"])
    expect(page.locator(".side .ap strong")).to_have_text(["6", "5"])

    tap("More", "End the game here", "Watch the replay")
    expect(page.get_by_text("Every move keeps the rules")).to_be_visible()
    tap("To the start")
    expect(page.locator(".side .land strong")).to_have_text(["25", "25"])


def test_game_with_a_trap_and_an_unlisted_card_is_handed_in_and_checked(
    page, tap, season, organiser, sign_in
):
    bea, rival = make_individual(season, "Kiss Bea"), make_individual(season)
    capture = "Turul", "Take land"
    page.goto(f"/j/{bea.pupil.token}")
    page.get_by_role("link", name="Play a game").click()
    page.get_by_label("Name of player 2").fill("Bea")
    tap("Start the game", "Play a card", "A trap, face down", "1 Ap", "Next turn", "Play a card")
    tap.describe("Turul", cost=1, strength=14, does_animal="flies")
    tap("Turul", "To the border", *capture, "Trap or trick")
    tap.describe("Lép", cost=1, does_trap="stops")
    expect(page.locator(".side .land strong")).to_have_text(["25", "25"])
    for _ in range(2):
        tap("Next turn", "Next turn", *capture, "Take the land")
    expect(page.get_by_role("heading", name="Bea wins!")).to_be_visible()

    # The browser's clock is not the server's here.
    tap("Hand in the log")
    page.get_by_label("The day of the game").fill("2026-10-05")
    page.get_by_label("Bea", exact=True).check()
    page.get_by_label("Red: player code").fill(str(rival.pupil.code))
    tap("Hand it in")
    expect(page.get_by_text("waiting for the booklet")).to_be_visible()
    assert "(P1: reveal Lép -> Turul)" in GameLog.objects.get().text

    row = write(bea, rival, 50, 0)
    page.goto(f"/j/{bea.pupil.token}")
    expect(page.locator(".own-games li")).to_contain_text(["checked by the rules"])
    sign_in(organiser)
    page.goto(reverse("desk:row", args=[row.public_id]))
    expect(page.get_by_text("checked by the rules").first).to_be_visible()


def test_counters_take_over_when_the_connection_is_lost_and_give_the_game_back(page, tap):
    page.goto("/play/")
    tap("Start the game", "Next turn")
    page.context.set_offline(True)
    tap("Next turn")
    expect(page.get_by_text("I cannot reach the site")).to_be_visible()
    tap("Go on with plain counters", "+5", "Next turn")
    expect(tap.figures("land")).to_have_text(["30", "25"])
    expect(tap.figures("ap")).to_have_text(["3", "1"])
    page.context.set_offline(False)
    tap("Undo", "Undo", "Undo", "Play a card")
    expect(tap.figures("ap")).to_have_text(["1", "1"])
