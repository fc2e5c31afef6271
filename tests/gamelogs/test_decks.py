import json

import pytest
from django.urls import reverse

from tests.factories import make_individual
from vuk_league.engine import RULEBOOK_CARDS, read_card
from vuk_league.league.access import SHELL
from vuk_league.league.gamelogs import decks, declarations
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.gamelogs.decks import Deck
from vuk_league.league.gamelogs.submission import submit_log
from vuk_league.league.models import GameLog, SavedDeck
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.privacy.export import pupil_data
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal

BADGER = "animal, 2 Ap, strength 3, not flies, not extinct, ?"
DECK = Deck("Erdő", ((read_card("Borz", BADGER), 30), (RULEBOOK_CARDS.find("Koala"), 1)))


def tap(client, deck=DECK, **fields):
    sent = {"deck": json.dumps([deck.name, deck.rows]), **fields}
    return client.post(reverse("play:deck_tap"), sent, headers={"accept-language": "en"})


def save(player, deck=DECK):
    return decks.save_deck(actor=SHELL, pupil=player.pupil, deck=deck)


@pytest.fixture
def describe(season, clock, bence):
    """Hands in a log with these cards, for a child of the club or of a new one."""

    def describe(*cards, **club):
        pupil = make_individual(season, **club).pupil
        text = "\n".join(["Players: A, B", *(f"Card: {card}" for card in cards)])
        game = {"played_on": season.starts_on, "opponents": [bence.pupil.code]}
        submit_log(actor=SHELL, pupil=pupil, text=text, seat=0, **game)

    return describe


def test_deck_is_counted_against_32(client, db):
    assert "add 1 to make 32" in tap(client).text
    assert "enough for any game" in tap(client, card="gemenci erdo").text
    assert tap(client, fewer="Koala").context["deck"].entries == DECK.entries[:1]


def test_new_card_is_described_and_a_mended_one_keeps_its_count(client, db):
    assert tap(client, card="Hiúz").context["description"].initial["name"] == "Hiúz"
    answers = {"described": 1, "name": "Hiúz", "kind": "animal", "cost": 4, "strength": 6}
    assert tap(client, **answers).context["deck"].size == 32
    (card, count), _koala = tap(client, **answers, mends="Borz").context["deck"].entries
    assert (card.name, card.strength, count) == ("Hiúz", 6, 30)


def test_link_carries_the_whole_deck(client, db):
    code = tap(client, **{"pass": 1}).context["address"].partition("/play/decks/#")[2]
    assert tap(client, Deck(""), code=code).context["deck"] == DECK


@pytest.mark.parametrize("code", ["", "é", "AAAA", DECK.code[:-30]])
def test_broken_code_is_said_to_be_so(client, db, code):
    assert "I cannot read this deck" in tap(client, code=code).text


@pytest.mark.parametrize(
    "text", ["7", '["a", 1]', '["a", [[1, "b;c", ""]]]', '["a", [[201, "b", ""]]]']
)
def test_garbled_deck_is_refused(text):
    with pytest.raises(Refusal):
        Deck.from_json(text, RULEBOOK_CARDS)


def test_deck_is_saved_replaced_and_deleted_on_its_owners_page_alone(client, anna, bence):
    own, other = (reverse("own:decks", args=[it.pupil.token]) for it in (anna, bence))
    for deck in (DECK, Deck("erdő", DECK.entries[:1])):
        sent = {"deck": json.dumps([deck.name, deck.rows])}
        answer = client.post(own, sent)
    assert (answer.context["saved"][0][1], answer.context["sent"]) == (DECK, sent["deck"])
    client.post(own, sent | {"over": 1})
    ((record, deck),) = client.get(own).context["saved"]
    assert deck.size == 30
    assert client.post(other, {"delete": record.public_id}, follow=True).context["saved"] == []
    assert SavedDeck.objects.count() == 1
    assert client.post(own, {"delete": record.public_id}, follow=True).context["saved"] == []


def test_page_holds_only_so_many_decks(anna):
    for number in range(decks.MAX_SAVED_DECKS):
        save(anna, Deck(str(number), DECK.entries))
    with pytest.raises(Refusal, match="Delete one"):
        save(anna)


def test_saved_deck_goes_with_a_merge_the_download_and_an_erasure(season, anna):
    twin, mate = (make_individual(season, it, club=anna.club) for it in ("Minta Ana", "Más Ede"))
    save(twin)
    kept = save(mate, DECK.changed(read_card("Minta Anna", BADGER), 1))
    merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=twin.pupil)
    assert [it["name"] for it in pupil_data(actor=SHELL, pupil=anna.pupil)["decks"]] == ["Erdő"]
    erase_pupils(actor=SHELL, pupils=[anna.pupil])
    assert list(SavedDeck.objects.all()) == [kept]
    kept.refresh_from_db()
    assert "Anna" not in str(kept.cards)
    assert decks.opened(kept, RULEBOOK_CARDS) == DECK


def test_card_called_after_an_erased_child_loses_the_name(describe, anna):
    describe(f"Minta Anna = {BADGER}", club=anna.club)
    erase_pupils(actor=SHELL, pupils=[anna.pupil])
    assert [offer.name for offer in declarations.offers()] == ["Névtelen"]
    assert "Anna" not in str(list(GameLog.objects.values()))


def test_clubmates_are_offered_cards_without_names_or_free_text(client, describe, anna, bence):
    save(anna)
    strange = 'Köd = trick, 1 Ap, other "csúnya szó"'
    describe(f"Minta Anna = {BADGER}", f"Őz = {BADGER}, csúnya", strange, club=anna.club)
    own, other = (client.get(reverse("own:cards", args=[it.pupil.token])) for it in (anna, bence))
    assert {card["name"] for card in own.json()["cards"]} == {"Borz", "Köd"}
    assert "szó" not in str(own.json())
    assert other.json()["cards"] == []


def test_other_clubs_get_the_agreed_facts_only_for_a_name_that_they_type(client, describe):
    def offered(name):
        cards = client.post(reverse("play:agreed_card"), {"name": name}).json()["cards"]
        return [(card["name"], "smell 4" in card["phrases"]) for card in cards]

    describe(f"Borz = {BADGER}")
    describe("Borz = animal, 9 Ap, strength 1")
    assert offered("borz") == []
    describe(f"BORZ = smell 4, {BADGER}")
    assert (offered("borz"), offered("bor"), offered("a;\0")) == ([("borz", True)], [], [])
    assert "borz" not in client.get(reverse("play:home")).text.lower()
    declarations.reject(actor=SHELL, name="Borz")
    assert offered("borz") == []


def test_organiser_takes_in_many_after_a_preview(desk, describe):
    describe(f"Borz = {BADGER}", f"Őz = {BADGER}", "Koala = 4 Ap, ?")
    address = reverse("desk:declared")
    lines = [it["offer"].versions[0].line for it in desk.get(address).context["offers"]]
    assert desk.post(address, {"take": lines}).context["impact"].naming == 1
    assert not current_catalogue().find("Borz")
    assert (
        "3 cards have been saved"
        in desk.post(address, {"take": lines, "confirm": 1}, follow=True).text
    )
    assert current_catalogue().find("Koala").cost.amount == 4
    assert "have changed" in desk.post(address, {"take": lines, "confirm": 1}, follow=True).text


def test_rejected_card_stays_away_until_it_is_put_back(desk, describe, anna):
    describe(f"Borz = {BADGER}", "Koala = 4 Ap, ?", club=anna.club)
    for name in ("Borz", "Koala"):
        desk.post(reverse("desk:declared"), {"reject": name})
    describe("Borz = trick, 1 Ap, stops", "Koala = 5 Ap, ?", club=anna.club)
    assert [it.cost.amount for it in declarations.of_clubmates(anna.club)] == [5]
    desk.post(reverse("desk:declared"), {"restore": "Borz"})
    assert {offer.name for offer in declarations.offers()} == {"Borz", "Koala"}
