import pytest
from django.urls import reverse
from playwright.sync_api import expect

from vuk_league import engine
from vuk_league.web.gamelogs.guide import FIRST_GAME
from vuk_league.web.learn.guided import CUES

pytestmark = pytest.mark.django_db


def tap(client, step, **fields):
    return client.get(reverse("learn:step", args=[step]), fields, follow=True)


def test_the_cues_play_the_rulebooks_example(client):
    refusals = []
    for step, cue in enumerate(CUES, 1):
        page = tap(client, step, **cue.tap)
        assert page.context["step"] == step + 1
        refusals += [page.context["refusal"]] if "refusal" in page.context else []
    ours, rulebooks = page.context["state"], engine.check_log(FIRST_GAME).state
    assert ours.players == rulebooks.players
    assert refusals == [
        "Harcias termesz costs 4 Ap, but you have only 3.",
        "Fazekas-fémlepke is too strong: 3 against your 2.",
    ]
    assert "Now you can play" in page.text


def test_another_tap_stays_on_the_step_and_says_why(client):
    strayed = tap(client, 5, line="Bea:")
    assert (strayed.context["step"], "something else happens" in strayed.text) == (5, True)
    refused = tap(client, 11, line="border Harcias termesz")
    assert (refused.context["step"], "/learn/table/#passive" in refused.text) == (11, True)
    assert tap(client, 5, do="undo").context["step"] == 4
    assert tap(client, len(CUES) + 2).status_code == 404


def test_child_follows_the_lit_buttons_to_a_paw_print(page, live_server):
    in_sheet = {
        "play": ".wanted",
        "move": ".choices [name=line]",
        "capture": ".grid [name=line]",
        "attack": "[name=target]",
    }
    first = {"next": ".main-buttons [name]", "play": "[data-pick]"}
    page.goto(live_server.url + reverse("learn:home"))
    page.locator("[data-paw=game]").click()
    for step, cue in enumerate(CUES, 1):
        expect(page.locator("h1")).to_contain_text(f" {step}/")
        page.wait_for_load_state()
        if page.locator("[data-question]").count():
            page.locator("[data-question] [data-close]").click()
        page.locator(first.get(cue.button, ".has-turn button.tile")).click()
        if cue.button in in_sheet:
            page.locator(f"dialog[open] {in_sheet[cue.button]}").click()
    page.locator(".choices .secondary").click()
    expect(page.locator("[data-paw=game] .paw")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage)") == ["vuk-paws"]
