"""Which of one player's tellings, from different sources, are one game.

A game may reach the league in a spreadsheet in October and in the booklet in June. Two rows of one
source are always two games, since children do play each other again with the same result.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from vuk_league.results.games import Game, Telling
from vuk_league.results.matching import MAX_DAYS_APART, close_pairs

_Test = Callable[[Telling, Telling], bool]
_PASSES: tuple[_Test, ...] = (
    lambda one, other: one.played_on == other.played_on and one.result == other.result,
    lambda one, other: one.played_on == other.played_on and one.outcome == other.outcome,
    lambda one, other: one.result == other.result,
    lambda one, other: one.played_on == other.played_on,
)


@dataclass(frozen=True, slots=True)
class Retold:
    """One player's tellings of one game. Only the `lead` is matched, judged and scored."""

    lead: Telling
    others: tuple[Telling, ...]


def pair(
    tellings: Collection[Telling],
    decided: Collection[Game] = (),
    *,
    void: Collection[int] = (),
    apart: Collection[int] = (),
) -> list[Retold]:
    """The games that are told more than once, each by at most one telling from a source.

    What an organiser has `decided` stays together and leads; `tellings` has the rest. Of those, a
    `void` one takes only its exact copy with it, since a row may be void for being a bad copy.
    Those that the organiser has set `apart` pair with no other.
    """
    everything = chain(tellings, *(game.tellings for game in decided))
    if len({telling.source for telling in everything}) < 2:
        return []
    accounts: dict[tuple[int, ...], list[list[Telling]]] = defaultdict(list)
    weight = dict.fromkeys(void, 1)
    for game in decided:
        own = defaultdict(list)
        for telling in game.tellings:
            own[telling.owner].append(telling)
            weight[telling.id] = 2 if telling.result == game.decided else 1
        for owner, group in own.items():
            accounts[owner, *group[0].result.players].append(group)
    for telling in tellings:
        accounts[telling.owner, *telling.result.players].append([telling])

    retold = []
    for groups in accounts.values():
        for group in _pair_account(groups, weight, void, apart):
            if len(group) > 1:
                group.sort(key=lambda t: (-weight.get(t.id, 0), t.source, t.order))
                retold.append(Retold(group[0], tuple(group[1:])))
    return retold


def _pair_account(
    groups: list[list[Telling]],
    decided: Collection[int],
    void: Collection[int],
    apart: Collection[int],
) -> Iterable[list[Telling]]:
    """One player's games against one set of opponents."""
    tellings = [telling for group in groups for telling in group if telling.id not in apart]
    if len({telling.source for telling in tellings}) < 2:
        return groups
    group_of = {telling.id: group for group in groups for telling in group}
    for one, other in _candidates(tellings, void):
        ours, theirs = group_of[one.id], group_of[other.id]
        both_decided = all(any(t.id in decided for t in group) for group in (ours, theirs))
        both_void = one.id in void and other.id in void
        if (both_void or not both_decided) and _can_be_one(joined := ours + theirs):
            group_of.update((telling.id, joined) for telling in joined)
    return {id(group): group for group in group_of.values()}.values()


def _candidates(tellings: list[Telling], void: Collection[int]) -> Iterator[tuple[Telling, ...]]:
    """The likeliest pairs first."""
    close = sorted(
        (
            sorted(pair, key=lambda telling: telling.source)
            for pair in close_pairs(tellings)
            if pair[0].source != pair[1].source
        ),
        key=lambda pair: (
            abs(pair[0].played_on - pair[1].played_on),
            [(telling.source, telling.order) for telling in pair],
        ),
    )
    by_void_count = defaultdict(list)
    for one, other in close:
        by_void_count[(one.id in void) + (other.id in void)].append((one, other))
    for alike in _PASSES:
        yield from (pair for pair in by_void_count[0] if alike(*pair))
    for one, other in by_void_count[2] + by_void_count[1]:
        if _PASSES[0](one, other) and one.source.medium != other.source.medium:
            yield one, other


def _can_be_one(tellings: list[Telling]) -> bool:
    dates = [telling.played_on for telling in tellings]
    return (
        len({telling.source for telling in tellings}) == len(tellings)
        and (max(dates) - min(dates)).days <= MAX_DAYS_APART
    )
