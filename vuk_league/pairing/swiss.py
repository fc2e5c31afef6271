"""Swiss seating. Each rule gives way only to those above it:

1. Everybody is seated, with at most one bye, and only at tables of two.
2. Tables differ by at most one seat, and none is larger than asked.
3. Nobody meets an opponent again, or gets a second bye.
4. Teammates do not meet, and nor do clubmates in the first round.
5. The bye goes to the fewest points, and equal points sit together.
6. Going first is shared out.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from random import Random

import numpy as np

from vuk_league.pairing import costs
from vuk_league.pairing.costs import Costs
from vuk_league.pairing.groups import cheapest_groups, pairs_at
from vuk_league.pairing.history import Contender, Encounters, PlayedRound, Seating, TooFewPlayers
from vuk_league.pairing.pairs import cheapest_neighbours
from vuk_league.pairing.planning import table_sizes


def swiss_round(
    present: Sequence[Contender],
    earlier: Sequence[PlayedRound],
    *,
    points: Mapping[int, Decimal],
    size: int,
    seed: int | str,
) -> Seating:
    """The next round, with the leaders at the first table. The seed draws lots among equals."""
    if len(present) < 2:
        raise TooFewPlayers
    chance, encounters = Random(seed), Encounters(earlier)
    field = chance.sample(sorted(present), len(present))
    field.sort(key=lambda contender: -points.get(contender.id, 0))
    players = [contender.id for contender in field]
    scores = [points.get(player, Decimal(0)) for player in players]
    several_clubs = len({contender.club for contender in field}) > 1
    apart = [
        costs.meetings(players, encounters),
        costs.fellows([contender.team for contender in field]),
        costs.fellows([each.club if several_clubs and not earlier else None for each in field]),
    ]
    if size == 2:
        groups = _pairs(players, scores, apart, encounters)
    else:
        sizes = table_sizes(len(players), size)
        rules = costs.in_order([*apart, costs.gaps(scores) ** 2], pairs_at(sizes))
        groups = cheapest_groups(rules, np.any(apart, axis=0), sizes, chance)
    groups.sort(key=lambda group: [-scores[place] for place in group])
    tables = [[players[place] for place in group] for group in groups]
    seated = {player for table in tables for player in table}
    return Seating(
        tuple(encounters.in_turn(chance.sample(table, len(table))) for table in tables),
        tuple(player for player in players if player not in seated),
    )


def _pairs(
    players: Sequence[int], scores: Sequence[Decimal], apart: list[Costs], encounters: Encounters
) -> list[tuple[int, ...]]:
    count = len(players)
    turns = costs.gaps([encounters.head_start[player] for player in players])
    together = [costs.gaps(scores) ** 2, turns.max() - turns]
    if count % 2:
        # The bye is one more player, whom nobody should meet twice and the last should meet first.
        byes = np.array([encounters.byes[player] for player in players])
        standing = costs.steps(scores)
        claim = _with_bye(np.zeros_like(turns), byes * (standing.max() + 1) + standing)
        apart = [_with_bye(apart[0], byes), *(_with_bye(rule, 0) for rule in apart[1:])]
        together = [claim, *(_with_bye(rule, 0) for rule in together)]
    rules = costs.in_order([*apart, *together], (count + 1) // 2)
    return [pair for pair in cheapest_neighbours(rules, np.any(apart, axis=0)) if count not in pair]


def _with_bye(rule: Costs, cost_of_bye: Costs | int) -> Costs:
    wider = np.pad(rule, (0, 1))
    wider[-1, :-1] = wider[:-1, -1] = cost_of_bye
    return wider
