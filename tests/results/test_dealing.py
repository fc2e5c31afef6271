from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from vuk_league.results.dealing import Pick, deal

BEAR, OWL, WOLF = 1, 2, 3
ALL = BEAR, OWL, WOLF


def cards(*picks, gifts=()):
    """From `(season, offer[, choice])`."""
    dealt = deal([Pick(number, *pick) for number, pick in enumerate(picks)], gifts)
    return [dealt[number] for number in range(len(picks))]


def test_each_season_gives_a_card_that_she_lacks_until_she_has_them_all():
    assert cards(*((season, ALL) for season in range(5))) == [BEAR, OWL, WOLF, BEAR, OWL]


def test_card_given_by_hand_is_one_that_she_has():
    assert cards((1, ALL), gifts=[BEAR]) == [OWL]


def test_wider_rule_leaves_a_narrower_one_its_cards():
    assert cards((1, ALL), (1, (BEAR, OWL)), (1, (BEAR,))) == [WOLF, OWL, BEAR]


def test_last_years_card_comes_again_rather_than_one_card_twice_in_a_season():
    assert cards((1, (OWL,)), (2, (BEAR, OWL)), (2, (BEAR,))) == [OWL, OWL, BEAR]


def test_earlier_award_makes_way_for_a_later_choice():
    assert cards((1, ALL), (2, ALL, BEAR)) == [OWL, BEAR]


def test_she_may_choose_a_second_copy_of_last_years_card():
    assert cards((1, (BEAR,)), (2, ALL, BEAR)) == [BEAR, BEAR]


def test_choice_gives_way_where_it_would_repeat_a_card_in_the_season():
    assert cards((1, ALL, OWL), (1, (OWL,))) == [BEAR, OWL]
    assert cards((1, ALL, OWL), (1, ALL, OWL)) == [OWL, BEAR]


def test_choice_that_is_no_longer_on_offer_is_passed_over():
    assert cards((1, (BEAR, OWL), WOLF)) == [BEAR]


_CARDS = st.integers(1, 4)
_OFFERS = st.sets(_CARDS, min_size=1).map(sorted).map(tuple)


@settings(max_examples=60, deadline=None)
@given(st.lists(st.tuples(_OFFERS, st.none() | _CARDS), max_size=5), st.lists(_CARDS, max_size=3))
def test_season_has_as_many_different_cards_as_its_offers_allow(awards, gifts):
    dealt = cards(*((1, *award) for award in awards), gifts=gifts)
    possible = list(product(*(offer for offer, _choice in awards)))
    assert tuple(dealt) in possible
    assert len(set(dealt)) == max(len(set(way)) for way in possible)
