"""Games tapped through on a phone."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.factories import make_individual, write
from vuk_league.league.models import GameLog


@pytest.fixture
def tap(page):
    page.set_viewport_size({"width": 390, "height": 760})

    def tap(*labels):
        for label in labels:
            sheet = page.locator("dialog[open]")
            (sheet if sheet.count() else page).get_by_role("button", name=label).first.click()
            page.wait_for_load_state()  # some taps open another page
            page.wait_for_selector("#scorekeeper[aria-busy]", state="detached")
            assert page.evaluate("document.documentElement.scrollWidth") == 390

    return tap


def figures(page, of):
    return page.locator(f".side .{of} strong")


def test_rulebooks_example_is_played_by_taps_alone(page, tap):
    capture = "Fazekas-fémlepke", "Take land", "Take the land"
    page.goto("/play/")
    tap("Start the game", "Next turn", "Next turn", "Next turn")
    tap("Play a card", "Fazekas-fémlepke", "Fazekas-fémlepke", "To the border", *capture)
    tap("Next turn", "Play a card", "Harcias termesz", "Harcias termesz", "To the border")
    expect(page.locator("#refusal")).to_contain_text("passive")
    tap("I see", "Next turn", "Play a card", "Gemenci erdő", *capture, "Undo")
    page.reload()
    expect(figures(page, "land")).to_have_text(["24", "26"])
    tap("Take the land", "Next turn", "Harcias termesz", "To the border", "Next turn")

    expect(figures(page, "land")).to_have_text(["23", "27"])
    expect(figures(page, "ap")).to_have_text(["6", "5"])

    tap("More", "End the game here", "Watch the replay")
    expect(page.get_by_text("Every move keeps the rules")).to_be_visible()
    tap("To the start")
    expect(figures(page, "land")).to_have_text(["25", "25"])


def test_game_with_a_trap_and_an_unlisted_card_is_handed_in_and_checked(
    page, tap, season, organiser, sign_in
):
    def describe(name, kind, **numbers):
        page.get_by_role("searchbox").fill(name)
        tap("Not in the list")
        page.get_by_label(kind, exact=True).check()
        for fact, number in numbers.items():
            page.get_by_label(f"Its {fact}").fill(str(number))

    bea, rival = make_individual(season, "Kiss Bea"), make_individual(season)
    capture = "Turul", "Take land"
    page.goto(f"/j/{bea.pupil.token}")
    page.get_by_role("link", name="Play a game").click()
    page.wait_for_load_state()
    page.get_by_label("Name of player 2").fill("Bea")
    tap("Start the game", "Play a card", "A trap, face down", "1 Ap", "Next turn", "Play a card")
    describe("Turul", "animal", cost=1, strength=14)
    page.get_by_label("flies", exact=True).check()
    tap("That’s the card", "Turul", "To the border", *capture, "Trap or trick")
    describe("Lép", "trap", cost=1)
    page.get_by_label("Stops").check()
    tap("That’s the card")
    expect(figures(page, "land")).to_have_text(["25", "25"])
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


def test_counters_keep_every_quick_tap_and_outlast_a_lost_connection(page, tap):
    page.goto("/play/")
    tap("Only count land and Ap")
    page.evaluate("""() => {
        for (let taps = 0; taps < 3; taps++) document.querySelector("[value='land +1']").click();
    }""")
    expect(figures(page, "land")).to_have_text(["28", "25"])
    page.context.set_offline(True)
    tap("+5")
    expect(page.get_by_text("I cannot reach the site")).to_be_visible()
    page.context.set_offline(False)
    tap("Try again")
    expect(figures(page, "land")).to_have_text(["33", "25"])
