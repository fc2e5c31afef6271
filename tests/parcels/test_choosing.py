from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from tests.events.tournaments import make_tournament, seat
from tests.factories import edit_rules, give_result, make_individual, next_year, record, send
from tests.parcels.prize_cards import award, card, choose, dealt, offer, pack
from vuk_league.league.access import SHELL, Child
from vuk_league.league.effects import previews
from vuk_league.league.events import prizes
from vuk_league.league.models import Award
from vuk_league.league.parcels import choosing, contents, losses, marking, prize_cards
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.pupils.merging import merge_pupils, merging_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import closing
from vuk_league.league.seasons.card_keys import WantedRule
from vuk_league.league.standings.derivation import rebuild
from vuk_league.results.entitlements import Basis

NEXT_AUTUMN = date(2027, 10, 5)


@pytest.fixture(autouse=True)
def _anna_has_earned_one_of_three(season, anna, bence):
    offer(season, "Medve", "Bagoly", "Farkas")
    record(anna, bence, losses=10)


def test_award_keeps_its_rules_name_and_is_the_first_card_that_she_lacks(anna):
    assert (award(anna).card, dealt(anna)) == ("Kitartás mesterkártya", "Bagoly")
    assert dealt(anna, "level-1") == "1. szintkártya"


def test_choice_outlives_a_rebuild_and_a_card_lost_and_won_back(season, anna, bence):
    choose(anna, "Medve", actor=Child(anna.pupil.token))
    record(anna, bence, losses=9)
    record(anna, bence, losses=10)
    rebuild(season)
    assert dealt(anna) == "Medve"


def test_nobody_chooses_for_another_clubs_child(anna, bence, teacher):
    for actor in (Child(bence.pupil.token), teacher):
        with pytest.raises(PermissionDenied):
            choose(anna, "Medve", actor=actor)


def test_packed_card_stays_what_it_is_until_it_is_unpacked(season, anna):
    pack(anna)
    with pytest.raises(Refusal, match="packed already"):
        choose(anna, "Medve")
    assert offer(season, "Medve", "Farkas") == 0
    assert dealt(anna) == "Bagoly"
    marking.unpack_awards(actor=SHELL, awards=[award(anna)])
    assert dealt(anna) == "Farkas"


def test_choice_returns_with_a_card_that_was_taken_off_the_list(season, anna):
    choose(anna, "Medve")
    assert offer(season, "Bagoly", "Farkas") == 1
    with pytest.raises(Refusal, match="no longer on offer"):
        choose(anna, "Medve")
    offer(season, "Bagoly", "Medve")
    assert dealt(anna) == "Medve"
    offer(season)
    assert dealt(anna) == "Kitartás mesterkártya"


def test_withdrawn_award_and_erased_pupil_have_no_choice(anna, bence):
    record(anna, bence, losses=9)
    with pytest.raises(Refusal, match="no longer owed"):
        choose(anna, "Medve")
    record(anna, bence, losses=10)
    erase_pupils(actor=SHELL, pupils=[anna.pupil])
    with pytest.raises(Refusal, match="no longer owed"):
        choose(anna, "Medve")


def test_next_season_offers_the_same_cards_and_gives_her_another(anna, bence):
    send(anna)
    later, rival = next_year(anna, bence)
    record(later, rival, losses=10, on=NEXT_AUTUMN)
    assert (dealt(anna), dealt(later)) == ("Bagoly", "Farkas")


def test_cards_do_not_depend_on_which_seasons_booklet_came_first(anna, bence):
    later, rival = next_year(anna, bence)
    record(rival, later, wins=10, on=NEXT_AUTUMN)
    assert dealt(rival) == "Bagoly"
    record(bence, anna, wins=10)
    assert (dealt(bence), dealt(rival)) == ("Bagoly", "Farkas")


def test_two_rules_give_two_cards_and_the_latest_choice_wins(season, anna):
    offer(season, "Bagoly", "Medve", key="individual-place")
    closing.close_season(actor=SHELL, season=season)
    assert (dealt(anna), dealt(anna, "individual-place")) == ("Farkas", "Bagoly")
    choose(anna, "Medve")
    choose(anna, "Medve", "individual-place")
    assert (dealt(anna), dealt(anna, "individual-place")) == ("Bagoly", "Medve")
    choose(anna, "Medve")
    assert (dealt(anna), dealt(anna, "individual-place")) == ("Medve", "Bagoly")


def test_card_that_is_packed_for_one_rule_cannot_be_chosen_for_another(season, anna):
    send(anna)
    closing.close_season(actor=SHELL, season=season)
    offer(season, "Bagoly", "Medve", key="individual-place")
    assert [each.is_open for each in choosing.options(award(anna, "individual-place"))] == [
        False,
        True,
    ]
    with pytest.raises(Refusal, match="Another award of this season"):
        choose(anna, "Bagoly", "individual-place")


def test_renamed_rule_keeps_its_cards_and_her_choice(season, anna):
    choose(anna, "Medve")
    edit_rules(season, games={"card": "Szorgalom", "threshold": 5})
    assert (award(anna).card, dealt(anna)) == ("Szorgalom", "Medve")


def test_merge_keeps_the_choice_of_either_record_and_its_preview_says_so(season, anna, bence):
    double = make_individual(season, club=anna.club)
    record(double, bence, losses=10)
    choose(double, "Medve")
    intent = merging_pupils(actor=SHELL, keep=anna.pupil, duplicate=double.pupil)
    effect = previews.preview(intent).effect
    assert effect.cards["Kitartás mesterkártya (Medve)"]["exchanged"] == 1
    assert dealt(anna) == "Bagoly"
    merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=double.pupil)
    assert dealt(anna) == "Medve"


def test_card_posted_to_a_merged_duplicate_is_one_that_she_has_until_it_is_lost(
    season, anna, bence
):
    double = make_individual(season, club=anna.club)
    record(double, bence, losses=10)
    choose(double, "Farkas")
    send(anna)
    send(double)
    parcel = award(double).parcel
    merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=double.pupil)
    edit_rules(season, WantedRule(Basis.SEASON_GAMES, 5, "Ráadás"))
    key = season.award_rules.get(card="Ráadás").key
    offer(season, "Medve", "Bagoly", "Farkas", key=key)
    assert dealt(anna, key) == "Medve"
    had = [str(it.card) for it in choosing.options(award(anna, key)) if it.other]
    assert had == ["Bagoly", "Farkas"]
    shown = [str(it.award.face) for it in choosing.own_cards(anna.pupil) if it.award.prize_card]
    assert sorted(shown) == ["Bagoly", "Farkas", "Medve"]
    losses.send_again(actor=SHELL, parcel=parcel)
    assert {dealt(anna), dealt(anna, key)} == {"Bagoly", "Farkas"}


def test_tournaments_prize_offers_cards_as_a_rule_does(season, anna, bence):
    codes = [anna.pupil.code, bence.pupil.code]
    event = make_tournament(season, None, codes)
    give_result(seat(event, codes).tables.get(), 30, 20)
    first = prizes.add_prize(actor=SHELL, event=event, card="Kupa", first_place=1)
    prize_cards.offer_cards(actor=SHELL, by=first, cards=[card("Bagoly")])
    second = prizes.add_prize(actor=SHELL, event=event, card="Kupa", first_place=2)
    prizes.give_prizes(actor=SHELL, event=event)
    assert list(second.prize_cards.all()) == [card("Bagoly")]
    assert (dealt(anna, first.key), dealt(bence, first.key)) == ("Bagoly", "Bagoly")
    assert dealt(anna) == "Farkas"


def test_new_choice_holds_back_only_its_own_parcel(season, anna, bence):
    other = make_individual(season)
    record(other, bence, losses=10)
    awards = list(contents.whole(Award.objects.all()))
    shown, slips = [contents.award_as_shown(each) for each in awards], contents.digest_of(awards)
    choose(anna, "Medve")
    count, changed = marking.pack_as_shown(actor=SHELL, awards=awards, shown=shown, slips=slips)
    assert (count, [each.parcel.club for each in changed]) == (2, [anna.club])
    assert {each.pupil for each in Award.objects.to_pack()} == {anna.pupil}


def test_command_names_the_prize_card_only_if_asked(command, anna):
    plain = command("awards", "--season", "2026/27", "--json")[-1]
    assert plain["card"] == "Kitartás mesterkártya"
    assert "prize_card" not in plain
    asked = command("awards", "--season", "2026/27", "--json", "--prize-cards")[-1]
    assert asked == plain | {"prize_card": "Bagoly"}
