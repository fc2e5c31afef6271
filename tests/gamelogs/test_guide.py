import pytest
from django.urls import reverse

from vuk_league import engine
from vuk_league.web.gamelogs.guide import MEANINGS, UNCHECKED

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("language", "verb"), [("en", "capture Sas"), ("hu", "foglal Sas")])
def test_the_examples_are_valid_games(client, language, verb):
    response = client.get(reverse("logs:notation"), headers={"accept-language": language})
    shown = response.context
    first, full = engine.check_log(shown["first_game"]), engine.check_log(shown["full_game"])

    assert (first.verdict, [player.land for player in first.state.players]) == ("valid", [23, 27])
    assert (full.verdict, full.winners) == ("valid", ["Bea"])
    actions = [it for it, _ in shown["actions"][: -len(UNCHECKED)]]  # no valid game has those
    quoted = [shown["answer"], shown["end"], shown["card"], *actions]
    assert all(example in shown["full_game"] for example in quoted)
    assert verb in response.text


def test_every_action_is_explained():
    assert set(engine.Verb) - set(MEANINGS) == {engine.Verb.TURN, engine.Verb.END}


def test_the_rulings_are_shown_even_before_the_first_season(client):
    page = client.get(reverse("logs:rulings"), headers={"accept-language": "en"}).text
    assert "<strong>In a tied fight everybody survives.</strong>" in page


def test_the_seasons_choice_is_the_one_in_force(client, season):
    season.rulings = {"tie": "both_die"}
    season.save()
    page = client.get(reverse("logs:rulings"), headers={"accept-language": "hu"}).text
    assert "<strong>Egyenlő erőnél mindenki elpusztul.</strong>" in page
    assert page.count("Ez érvényes") == len(engine.RULING_CHOICES)
