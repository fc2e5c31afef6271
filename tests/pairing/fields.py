"""Made-up tournaments, and the rules of seating written out plainly to judge them by."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

from vuk_league.pairing.history import Contender, PlayedRound, Seating
from vuk_league.pairing.standings import placings
from vuk_league.pairing.swiss import swiss_round
from vuk_league.results.games import Result, Seat
from vuk_league.results.scoring import Scoring


def played(*tables, byes=(), is_final=False):
    """A round in which the first at each table won."""
    results = [Result.of(Seat(p, 30 if p == table[0] else 5) for p in table) for table in tables]
    return PlayedRound(Seating(tuple(tables), tuple(byes)), results, is_final)


def points_after(rounds, scoring=None):
    players = {player for each in rounds for player in each.seating.players}
    lines = placings(players, rounds, scoring or Scoring())
    return Counter({line.id: line.points for line in lines})


def next_round(players, earlier=(), *, size=2, seed=0, scoring=None):
    present = [each if isinstance(each, Contender) else Contender(each) for each in players]
    return swiss_round(
        present, earlier, points=points_after(earlier, scoring), size=size, seed=seed
    )


def tournament(players, *, size, rounds, seed, scoring=None):
    """For each round: who is present, the earlier rounds and the seating. Some come and go."""
    chance, earlier = Random(seed), []
    clubs = chance.randint(1, 4)
    field = [
        Contender(number, number // 4 if number % 12 < 8 else None, number // 4 % clubs)
        for number in range(players)
    ]
    away = set(chance.sample(field, players // 8))
    for number in range(rounds):
        present = [each for each in field if each not in away]
        present = present if len(present) > 1 else field
        seating = next_round(present, earlier, size=size, seed=seed + number, scoring=scoring)
        yield present, list(earlier), seating
        results = [
            Result.of(Seat(player, chance.randint(1, 6) * 5) for player in table)
            for table in seating.tables
        ]
        earlier.append(PlayedRound(seating, results))
        away ^= {each for each in field if chance.random() < (0.4 if each in away else 0.05)}


class Judge:
    def __init__(self, present, earlier, scoring=None):
        self.who = {each.id: each for each in present}
        self.points = points_after(earlier, scoring)
        self.tables = [table for each in earlier for table in each.seating.tables]
        self.met = Counter(frozenset(pair) for t in self.tables for pair in combinations(t, 2))
        self.byes = Counter(player for each in earlier for player in each.seating.byes)
        self.parts_clubs = not earlier and len({each.club for each in present}) > 1

    def faults(self, seating):
        """How badly each rule is broken, the weightiest first."""
        pairs = [(self.who[a], self.who[b]) for t in seating.tables for a, b in combinations(t, 2)]
        second_byes = sum(self.byes[player] for player in seating.byes)
        return (
            sum(self.met[frozenset((a.id, b.id))] for a, b in pairs) + second_byes,
            sum(a.team is not None and a.team == b.team for a, b in pairs),
            sum(self.parts_clubs and a.club == b.club for a, b in pairs),
            (second_byes, sum(self.points[player] for player in seating.byes)),
            sum((self.points[a.id] - self.points[b.id]) ** 2 for a, b in pairs),
        )

    def unfairness(self, seating):
        """How far from their share of first turns everybody is afterwards."""
        lead = Counter()
        for table in [*self.tables, *seating.tables]:
            lead[table[0]] += 1
            lead.subtract(dict.fromkeys(table, Fraction(1, len(table))))
        return sum(ahead**2 for ahead in lead.values())


def every_seating(players, sizes, allowed=lambda table: True):
    if not sizes:
        yield Seating((), tuple(players))
        return
    first, *others = players
    if len(players) > sum(sizes):
        for rest in every_seating(others, sizes, allowed):
            yield Seating(rest.tables, (first,))
    for size in set(sizes):
        left = list(sizes)
        left.remove(size)
        for company in combinations(others, size - 1):
            if allowed((first, *company)):
                for rest in every_seating([p for p in others if p not in company], left, allowed):
                    yield Seating(((first, *company), *rest.tables), rest.byes)
