"""Which of the cards on offer each of one pupil's awards is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby


@dataclass(frozen=True, slots=True)
class Pick:
    """An award, with its cards in the order of their list. A packed one offers only itself."""

    award: int
    season: int
    offer: tuple[int, ...]
    choice: int | None = None

    def narrowed_to(self, card: int) -> "Pick":
        return replace(self, offer=(card,))

    @property
    def expected(self) -> int | None:
        """The card that it is to be, whatever else the pupil has."""
        if len(self.offer) == 1:
            return self.offer[0]
        return self.choice if self.choice in self.offer else None


def deal(picks: Sequence[Pick], extras: Iterable[int] = ()) -> dict[int, int]:
    """The card of each award. `picks` run from the first season to the last.

    First, a season repeats no card while that can be avoided. Then the pupil's choices hold. The
    other awards are the cards of which the pupil has the fewest, from the top of their lists.
    `extras` are the cards that the pupil has besides.
    """
    dealt: dict[int, int] = {}
    given = Counter(extras)
    for season, group in groupby(picks, key=lambda pick: pick.season):
        elsewhere = (dealt.get(p.award, p.expected) for p in picks if p.season != season)
        held = given + Counter(card for card in elsewhere if card is not None)
        own = list(group)
        for place, pick in enumerate(own):
            if pick.choice is not None and can_be(pick, pick.choice, among=own):
                own[place] = pick.narrowed_to(pick.choice)
        dealt |= _fill(own, held)
    return dealt


def can_be(pick: Pick, card: int, *, among: Sequence[Pick]) -> bool:
    """Whether it is on offer, and would not make one season's picks repeat a card needlessly."""
    trial = [each.narrowed_to(card) if each == pick else each for each in among]
    return card in pick.offer and len(_match(trial, Counter())) == len(_match(among, Counter()))


def _fill(picks: Sequence[Pick], held: Counter[int]) -> dict[int, int]:
    """Where there are more awards than cards, the cards go round again."""
    dealt: dict[int, int] = {}
    while rest := [pick for pick in picks if pick.award not in dealt]:
        matched = _match(rest, held + Counter(dealt.values()))
        dealt |= {pick.award: card for card, pick in matched.items()}
    return dealt


def _match(picks: Sequence[Pick], held: Counter[int]) -> dict[int, Pick]:
    """As many different cards as can be given, by augmenting paths. The rarest are placed first."""
    narrowest_first = sorted(picks, key=lambda pick: len(pick.offer))
    cards: dict[Pick, int] = {}

    def place(card: int, tried: set[Pick]) -> bool:
        takers = [pick for pick in narrowest_first if card in pick.offer]
        for pick in sorted(takers, key=lambda pick: pick in cards):
            if pick not in tried:
                tried.add(pick)
                if pick not in cards or place(cards[pick], tried):
                    cards[pick] = card
                    return True
        return False

    offered = dict.fromkeys(card for pick in picks for card in pick.offer)
    for card in sorted(offered, key=lambda card: held[card]):
        place(card, set())
    return {card: pick for pick, card in cards.items()}
