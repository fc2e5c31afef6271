"""Slips, shared phones and lost connections, in a browser."""

from playwright.sync_api import expect

from tests.factories import make_individual
from vuk_league import engine


def kept_log(page):
    return page.evaluate("JSON.parse(localStorage.getItem('vuk-game')).log")


def test_double_tap_on_next_turn_skips_nobody(page, tap):
    page.goto("/play/")
    tap("Start the game")
    button = page.get_by_role("button", name="Next turn")
    expect(button).to_be_enabled()
    box = button.bounding_box()
    button.click()
    page.wait_for_function("() => document.querySelector('.has-turn h2').innerText == 'Blue'")
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(button).to_be_enabled()
    expect(tap.figures("ap")).to_have_text(["1", "1"])


def test_half_described_card_outlasts_back_and_a_reload(page, tap):
    page.goto("/play/")
    tap("Start the game", "Play a card", "Not in the list")
    tap.type("The card’s name", "Borz")
    tap.choose(cost=1)
    page.go_back()
    tap("Go on describing the card")
    tap.choose(strength=3)
    page.reload()
    expect(page.get_by_label("The card’s name")).to_have_value("Borz")
    tap("That’s the card")
    assert "Borz = animal, 1 Ap, strength 3" in kept_log(page)
    expect(page.get_by_text("Go on describing the card")).to_be_hidden()


def test_finished_game_is_offered_to_its_players_until_each_has_handed_it_in(page, tap, season):
    bea, rival, stranger = (make_individual(season, f"Kiss {it}") for it in ("Bea", "Ede", "Ida"))

    def is_offered(player):
        page.goto(f"/j/{player.pupil.token}")
        return page.get_by_role("button", name="Hand in this game").count() == 1

    assert not is_offered(bea)
    page.get_by_role("link", name="Play a game").click()
    tap("Start the game", "More", "End the game here")
    assert not is_offered(stranger)
    page.get_by_role("link", name="Play a game").click()
    expect(page.get_by_role("button", name="Start the game")).to_be_visible()

    assert is_offered(bea)
    tap("Hand in this game")
    page.get_by_label("The day of the game").fill("2026-10-05")
    page.get_by_label("Red", exact=True).check()
    page.get_by_label("Blue: player code").fill(str(rival.pupil.code))
    tap("Hand it in")
    assert [is_offered(it) for it in (bea, stranger, rival)] == [False, False, True]


def test_game_without_names_is_offered_to_the_one_who_asked_to_scan(page, tap, anna, bence):
    page.goto("/play/")
    tap("Start the game", "More", "End the game here", "Hand it in with a player card")
    for player, offers in ((anna, 1), (bence, 0), (anna, 1)):
        page.goto(f"/j/{player.pupil.token}")
        expect(page.get_by_role("button", name="Hand in this game")).to_have_count(offers)


def test_play_opens_and_counts_without_a_connection(page, tap, anna):
    page.goto(f"/j/{anna.pupil.token}")
    page.get_by_role("link", name="Play a game").click()
    tap("Start the game", "Next turn")
    stored = "async () => (await (await caches.open('vuk-play')).keys()).map((it) => it.url)"
    for _ in range(100):
        if len(addresses := page.evaluate(stored)) > 30:
            break
        page.wait_for_timeout(200)
    pages = {it.split("/", 3)[3] for it in addresses if "/static/" not in it}
    assert pages == {"play/", "play/offline/"}
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    devtools.send("Network.clearBrowserCache")

    page.context.set_offline(True)
    missing = []
    page.on("requestfailed", lambda request: missing.append(request.url))
    page.goto("/play/check/")
    page.get_by_role("link", name="Back to the game").click()
    expect(page.get_by_text("I cannot reach the site")).to_be_visible()
    tap("Go on with plain counters", "Next turn", "+5")
    page.reload()
    expect(tap.figures("ap")).to_have_text(["3", "1"])
    for _ in range(5):
        page.get_by_role("form", name="Blue").get_by_role("button", name="−5").first.click()
    tap("Only one player is left")
    expect(page.locator("#screen")).to_contain_text("The phone keeps the game")
    report = engine.check_log(kept_log(page))
    assert (report.verdict, kept_log(page)[-20:]) == ("unverified", "End: Red 30, Blue 0\n")
    tap("Play again")
    tap("Only count land and Ap", "More", "End the game here")
    assert engine.check_log(kept_log(page)).fault.code == "manual_effect"
    assert [
        it
        for it in missing
        if "/static/" in it and not page.evaluate("(it) => caches.match(it).then(Boolean)", it)
    ] == []

    page.context.set_offline(False)
    page.goto(f"/j/{anna.pupil.token}")
    expect(page.locator(".kept-game [data-result]")).to_have_text(
        ["Red 25 · Blue 25", "Red 30 · Blue 0"]
    )


def test_replay_says_when_it_is_offline(page, tap):
    page.goto("/play/check/?example")
    page.context.set_offline(True)
    tap("To the start")
    expect(page.locator("#replay-offline")).to_be_visible()
    page.context.set_offline(False)
    tap("One step on")
    expect(page.locator("#replay-offline")).to_be_hidden()
