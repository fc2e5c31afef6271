"""However the rules are edited, no card is sent twice and none is skipped."""

from datetime import date
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.factories import cards, edit_rules, next_year, record, send, write
from tests.pages import confirm, text
from vuk_league.league.access import SHELL
from vuk_league.league.models import Award
from vuk_league.league.refusals import LineRefusals
from vuk_league.league.seasons import closing
from vuk_league.league.seasons.award_rules import change_award_rules
from vuk_league.league.seasons.card_keys import WantedRule
from vuk_league.league.standings.derivation import rebuild
from vuk_league.results.entitlements import Basis

NEXT_AUTUMN = date(2027, 10, 5)


def level(number):
    return f"{number}. szintkártya"


def owed():
    return sorted(Award.objects.to_pack().values_list("card", flat=True))


def insert_a_second_level(season):
    """At 20 points, so the third now comes at 30."""
    moved_up = {f"level_{number}": {"card": level(number + 1)} for number in range(2, 6)}
    edit_rules(season, WantedRule(Basis.CAREER_POINTS, 20, level(2)), **moved_up)


@pytest.fixture
def holder(anna, bence):
    """She has 30 points, and has been sent the first two levels and the card for ten games."""
    record(anna, bence, wins=10)
    send(anna)
    return anna


def test_lower_threshold_grants_and_a_removed_rule_withdraws(season, anna, bence):
    record(anna, bence, wins=4)
    edit_rules(season, level_1=None, level_2={"threshold": 12})
    assert cards(anna) == {"level-1": "withdrawn", "level-2": "earned"}


def test_card_removed_and_added_again_is_not_granted_twice(season, anna, bence):
    record(anna, bence, wins=4)
    send(anna)
    edit_rules(season, level_1=None)
    edit_rules(season, WantedRule(Basis.CAREER_POINTS, 5, "1. Szintkartya"))
    assert cards(anna) == {"level-1": "posted"}


def test_new_card_does_not_pass_for_a_removed_one(season, anna, bence):
    record(anna, bence, wins=4)
    send(anna)
    edit_rules(season, WantedRule(Basis.CAREER_POINTS, 5, "Róka"), level_1=None)
    assert Award.objects.to_pack().get().card == "Róka"


def test_level_card_added_to_two_seasons_is_one_card(season, anna, bence):
    later, rival = next_year(anna, bence)
    for player, opponent, day in (
        (anna, bence, date(2026, 10, 5)),
        (later, rival, date(2027, 10, 5)),
    ):
        edit_rules(player.season, WantedRule(Basis.CAREER_POINTS, 1, "Kezdő"))
        write(player, opponent, on=day)
    assert Award.objects.count() == 1


def test_every_faulty_rule_is_named(season):
    bad = [
        WantedRule(Basis.SEASON_GAMES, 0, "Nulla"),
        WantedRule(Basis.SEASON_GAMES, 5, " "),
        WantedRule(Basis.CAREER_POINTS, 5, "2. szintkártya"),
        WantedRule(Basis.CAREER_POINTS, 5, "Régi", key="gone"),
    ]
    with pytest.raises(LineRefusals) as refused:
        edit_rules(season, *bad)
    faults = [(line, fault.field) for line, fault in refused.value.faults]
    assert faults == [(9, "threshold"), (10, "card"), (11, "card"), (12, None)]


def test_inserted_level_owes_the_third_card_and_no_other_second(season, holder):
    insert_a_second_level(season)
    rebuild(season)
    assert owed() == [level(3)]
    assert not Award.objects.posted_without_ground().exists()


def test_level_inserted_in_the_next_season_owes_the_third_card(holder, bence):
    later, rival = next_year(holder, bence)
    insert_a_second_level(later.season)
    write(later, rival, on=NEXT_AUTUMN)
    assert owed() == [level(3)]


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("level_2", "2. szintkátya"),
        ("level_2", "2. Szintkartya"),
        ("games", "Kitartás mesterkártja"),
    ],
)
def test_changing_a_letter_owes_nothing_and_leaves_the_posted_name(season, holder, key, name):
    before = list(Award.objects.values_list("card", "entitled"))
    edit_rules(season, **{key: {"card": name}})
    assert list(Award.objects.values_list("card", "entitled")) == before


def test_card_added_again_with_a_typo_mended_is_not_owed(season, holder):
    edit_rules(season, games=None)
    edit_rules(season, WantedRule(Basis.SEASON_GAMES, 5, "Kitartás mesterkártja"))
    assert owed() == []


@pytest.mark.parametrize(("answer", "cards_owed"), [(True, []), (False, ["Róka"])])
def test_other_new_name_is_asked_about(season, holder, answer, cards_owed):
    with pytest.raises(LineRefusals, match="Is “Róka” another name for “2"):
        edit_rules(season, level_2={"card": "Róka"})
    edit_rules(season, level_2={"card": "Róka", "is_same_card": answer})
    assert owed() == cards_owed


def test_wrong_answer_is_mended_by_going_back_to_the_old_name(season, holder):
    edit_rules(season, level_2={"card": "Róka", "is_same_card": False})
    edit_rules(season, level_6={"card": level(2)})
    edit_rules(season, level_2={"card": "Róka", "is_same_card": True})
    assert owed() == []
    edit_rules(season, level_2={"card": level(2)})
    edit_rules(season, WantedRule(Basis.CAREER_POINTS, 30, "Róka"), level_2=None)
    assert owed() == ["Róka"]


def test_two_names_that_come_to_stand_side_by_side_are_two_cards(season, holder):
    edit_rules(season, level_2={"card": "Róka", "is_same_card": True})
    edit_rules(season, WantedRule(Basis.CAREER_POINTS, 20, level(2)))
    assert owed() == ["Róka"]
    assert not Award.objects.posted_without_ground().exists()


def test_card_renamed_to_its_name_in_another_season_becomes_one_with_it(season, anna, bence):
    later, rival = next_year(anna, bence)
    edit_rules(season, WantedRule(Basis.CAREER_POINTS, 1, "Kezdő kártya"))
    edit_rules(later.season, WantedRule(Basis.CAREER_POINTS, 1, "Kezdő"))
    write(later, rival, on=NEXT_AUTUMN)
    send(later)
    edit_rules(later.season, level_7={"card": "Kezdő kártya", "is_same_card": True})
    write(anna, bence)
    assert list(cards(anna).values()) == ["posted"]


def test_master_card_moved_to_another_basis_is_not_owed_again(season, holder):
    edit_rules(season, WantedRule(Basis.INDIVIDUAL_PLACE, 1, "Kitartás mesterkártya"), games=None)
    closing.close_season(actor=SHELL, season=season)
    assert owed() == ["Egyéni dobogós mesterkártya"]


LADDERS = st.lists(st.integers(1, 6), min_size=1, max_size=4, unique=True)


@pytest.mark.thorough
@settings(
    max_examples=40,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(edits=st.lists(st.tuples(st.booleans(), LADDERS), min_size=2, max_size=4))
def test_after_any_edits_each_card_on_offer_has_been_sent_once(two_seasons, edits):
    with transaction.atomic():
        for is_later, numbers in edits:
            player = two_seasons[is_later]
            lines = player.season.award_rules.filter(basis=Basis.CAREER_POINTS)
            keys = [*lines.values_list("key", flat=True), *[""] * len(numbers)]
            rules = [
                WantedRule(Basis.CAREER_POINTS, 1, level(number), key, is_same_card=False)
                for number, key in zip(numbers, keys, strict=False)
            ]
            change_award_rules(actor=SHELL, season=player.season, rules=rules)
            send(player)
            sent = list(Award.objects.posted().values_list("card", flat=True))
            assert len(sent) == len(set(sent))
            assert {rule.card for rule in rules} <= set(sent)
        transaction.set_rollback(True)


@pytest.fixture
def two_seasons(anna, bence):
    later, rival = next_year(anna, bence)
    write(anna, bence)
    write(later, rival, on=NEXT_AUTUMN)
    return anna, later


def test_page_asks_and_carries_the_answer_through_the_preview(desk, season, holder):
    address = "/desk/settings/2026-27/cards/"
    form = desk.get(address).context["form"]
    fields = [*form.management_form, *(field for line in form for field in line)]
    typed = {field.html_name: field.value() for field in fields if field.value() is not None}
    typed["form-1-card"] = "Róka"
    assert "Is “Róka” another name for “2. szintkártya”" in text(desk.post(address, typed))
    confirm(desk, address, typed | {"form-1-is_same_card": "no"}, step="apply")
    assert owed() == ["Róka"]


@pytest.mark.parametrize("in_next_season", [False, True])
@pytest.mark.parametrize("sent_twice", [0, 1])
def test_upgrade_mends_a_level_that_was_inserted_while_keys_stayed_with_their_lines(
    holder, bence, run_jobs, in_next_season, sent_twice
):
    season = holder.season
    if in_next_season:
        later, rival = next_year(holder, bence)
        write(later, rival, on=NEXT_AUTUMN)
        season = later.season
    for number in range(2, 6):
        season.award_rules.filter(key=f"level-{number}").update(card=level(number + 1))
    season.award_rules.create(key="level-6", basis="career_points", threshold=20, card=level(2))
    rebuild(season)
    assert owed() == [level(2)]
    if sent_twice:
        send(holder)

    migration = import_module("vuk_league.league.migrations.0011_one_key_a_card")
    migration.give_each_card_one_key(apps, SimpleNamespace(connection=connection))
    run_jobs()
    assert owed() == [level(3)]
    assert Award.objects.posted_without_ground().count() == sent_twice
