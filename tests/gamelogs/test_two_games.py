"""What a game with one's own cards takes. `docs/figures.md` quotes what this prints with `-s`."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from vuk_league import engine

# Invented, and in no catalogue.
CARDS = {
    "Fecske": {"cost": 1, "strength": 2, "does_animal": "flies"},
    "Pocok": {"cost": 1, "strength": 1},
    "Borz": {"cost": 3, "strength": 5},
    "Som": {"kind": "plant", "cost": 1, "does_plant": "income", "amount_income": 1},
    "Iszap": {"cost": 1, "does_trap": "poisons", "amount_poisons": 1}
    | {"except_": "smell", "except_smell": 3},
    "Ölyv": {"cost": 5, "strength": 7, "does_animal": "flies"},
    "Karom": {"kind": "accessory", "cost": 2, "does_accessory": "attack", "amount_attack": 2}
    | {"only": "bird"},
    "Hiúz": {"cost": 6, "strength": 9},
}


class Children:
    def __init__(self, tap, *, is_first):
        self.tap, self.is_first, self.most_for_a_card = tap, is_first, 0

    def play(self, card, button="Play a card"):
        before = self.tap.taps
        self.tap(button)
        if self.is_first:
            self.tap.describe(card, **CARDS[card])
        else:
            self.tap(card)
        self.most_for_a_card = max(self.most_for_a_card, self.tap.taps - before)

    def answer(self, question, label):
        if self.is_first:
            expect(self.tap.page.locator("dialog[open]")).to_contain_text(question)
            self.tap(label)

    def play_15_turns(self):
        tap, play, on = self.tap, self.play, "Next turn"

        def capture(card):
            tap(card, "Take land", "Take the land")

        tap("Start the game")
        play("Fecske")
        tap("Fecske", "To the border")
        capture("Fecske")
        tap(on)
        play("Pocok")
        tap(on)
        play("Som")
        capture("Fecske")
        tap(on, "Pocok", "To the border", on)
        tap(on)
        play("Borz")
        tap(on)
        play("Ölyv")
        tap("Ölyv", "To the border", "Ölyv", "Pocok", "Fight it out")
        capture("Fecske")
        tap(on)
        self.answer("venomous", "No")
        tap("Borz", "To the border", "Borz", "Fecske")
        play("Iszap", "Trap or trick")
        self.answer("smell", "4")
        tap("Fight it out", on)
        self.answer("venomous", "No")
        play("Karom")
        self.answer("group", "bird")
        tap("Ölyv", "Borz", "Fight it out", on)
        self.answer("venomous", "No")
        tap(on)
        capture("Ölyv")
        tap(on)
        play("Hiúz")
        tap(on)
        capture("Ölyv")
        tap(on, on, "More", "End the game here")


def test_second_game_needs_no_typing_and_at_most_90_taps(page, tap):
    page.goto("/play/")
    for is_first in (True, False):
        tap.taps = tap.typed = 0
        children = Children(tap, is_first=is_first)
        children.play_15_turns()
        print(f"{tap.taps} taps, {tap.typed} typed, {children.most_for_a_card} at most for a card")
        report = engine.check_log(page.evaluate("JSON.parse(localStorage['vuk-game']).log"))
        assert (report.verdict, len(report.declared)) == ("valid", 8)
        assert [(it.land, it.turns) for it in report.state.players] == [(49, 8), (1, 7)]
        assert children.most_for_a_card == (8 if is_first else 2)
        if is_first:
            tap("Red’s deck", "Blue’s deck", "Play again")
    assert tap.typed == 0
    assert tap.taps <= 90


def test_deck_is_built_saved_passed_on_and_played(page, tap, anna):
    page.goto(f"/j/{anna.pupil.token}/decks/")
    page.get_by_role("link", name="Make or change a deck").click()
    tap("New deck")
    tap.type("The deck’s name", "Erdő")
    tap("Add a card", "Koala", "Add a card")
    tap.describe("Fecske", **CARDS["Fecske"])
    tap("Fecske +1", "Pass it on")
    picture = Image.open(io.BytesIO(page.get_by_alt_text("QR code").screenshot()))
    code = zxingcpp.read_barcode(picture).text.partition("#")[2]
    tap("Close", "Save it on my page")
    expect(page.get_by_text("“Erdő” is saved on your page.")).to_be_visible()

    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.goto(f"/play/decks/#{code}")
    expect(page.get_by_text("Cards: 3. For a game of three or more, add 29")).to_be_visible()
    tap("Keep it on this phone")
    page.goto("/play/")
    page.get_by_label("Deck of player 1").select_option(label="Erdő (3)")
    page.get_by_text("3", exact=True).click()
    expect(page.get_by_text("need 32 cards each")).to_be_visible()
    tap("Start the game", "Play a card")
    expect(page.locator("[data-part=deck] strong")).to_have_text(["Fecske", "Koala"])
    tap("Fecske")
    expect(page.locator(".tile")).to_contain_text(["Fecske"])
