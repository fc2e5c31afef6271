import re
from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils import translation

from tests.gamelogs.sample_logs import INVALID
from vuk_league.engine import Finding, Severity
from vuk_league.engine.messages import MESSAGES
from vuk_league.league.access import SHELL
from vuk_league.league.seasons.rulings import change_rulings
from vuk_league.web.learn.lessons import LESSONS, address_of, explanation_of
from vuk_league.web.learn.puzzles import NO, PUZZLES, YES
from vuk_league.web.learn.scenes import Scene

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("language", ["hu", "en"])
def test_engine_answers_the_puzzles_as_the_rules_do(language):
    with translation.override(language):
        solutions = [puzzle.solve() for puzzle in PUZZLES]
    assert [it.answer for it in solutions] == [NO, NO, YES, 20, NO, NO, YES, NO, 3, YES, 9, 0]
    assert [it.refusal.code for it in solutions if it.refusal] == [
        *("not_enough_ap", "passive", "defender_in_the_way", "too_weak", "border_full")
    ]
    for puzzle, solution in zip(PUZZLES, solutions, strict=True):
        assert solution.answer in dict(puzzle.choices)


def test_another_table_gives_another_answer():
    richer = Scene("Bea:|András:|" * 3 + "Bea:", hand=("bear",))
    assert replace(PUZZLES[0], scene=richer).solve().answer == YES


def test_puzzle_gives_a_hint_for_a_wrong_answer_and_the_sum_for_the_right_one(client):
    address = reverse("learn:puzzle", args=[6])
    for unanswered in ("", "?answer=7", "?answer=x"):
        assert "Not quite" not in client.get(address + unanswered).text
    wrong, right = (client.get(address, {"answer": it}).text for it in (YES, NO))
    assert ("Not quite" in wrong, "data-earns-paw" in wrong) == (True, False)
    assert "1 strength + 1 border + 1 Gemenci erdő = 3" in right
    for missing in ("puzzles/0/", "puzzles/13/", "chess/"):
        assert client.get(f"/learn/{missing}").status_code == 404


def test_every_broken_rule_and_every_puzzle_links_to_a_part_that_exists(client):
    pages = {address_of(slug): client.get(address_of(slug)).text for slug in LESSONS}
    errors = [key for key in MESSAGES if Finding(key, {}).severity is Severity.ERROR]
    for address in [*map(explanation_of, errors), *(address_of(it.part) for it in PUZZLES)]:
        page, _, anchor = address.partition("#")
        assert f'id="{anchor}"' in pages[page]
    checked = client.post(reverse("play:check"), {"text": INVALID}).text
    assert 'href="/learn/turn/#start"' in checked


def test_lesson_says_where_the_season_plays_otherwise(client, season):
    assert "plays it differently" not in client.get(address_of("fights")).text
    change_rulings(actor=SHELL, season=season, choices={"weaker_attacker": "dies"})
    assert "a weaker attacker dies" in client.get(address_of("fights")).text


def test_organiser_links_the_rulebook_and_the_lexikon(desk):
    def outside():
        return re.findall(r'href="((?:http|javascript)[^"]*)"', desk.get("/learn/").text)

    details = {"organiser_name": "Kiadó", "return_address": "Pécs"}
    desk.post(reverse("desk:details"), details | {"rulebook_url": "javascript:alert(1)"})
    assert outside() == []
    links = {"rulebook_url": "example.org/szabaly.pdf", "lexicon_url": "https://example.org/lex"}
    desk.post(reverse("desk:details"), details | links)
    assert outside() == ["https://example.org/szabaly.pdf", "https://example.org/lex"]
