"""Invented games, written into booklets as children would: mostly right, sometimes not."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from random import Random

from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Opponent
from vuk_league.results.games import starting_land


def play(
    random: Random, codes: Sequence[int], *, games: int, first: date, last: date
) -> dict[int, list[Line]]:
    """The lines that each of these players writes, by code."""
    keenness = [random.uniform(0.3, 2) for _ in codes]
    skill = {code: random.uniform(1, 4) for code in codes}
    days = sorted(first + timedelta(random.randint(0, (last - first).days)) for _ in range(games))
    booklets: dict[int, list[Line]] = defaultdict(list)
    for day in days:
        seats = 2 if random.random() < 0.95 else random.randint(3, 6)
        table = list(dict.fromkeys(random.choices(codes, keenness, k=seats)))
        if len(table) < 2:
            continue
        strengths = [(skill[code] * random.random()) ** 2 + 0.01 for code in table]
        total = len(table) * starting_land(len(table))
        lands = [int(total * strength / sum(strengths)) for strength in strengths]
        lands[lands.index(max(lands))] += total - sum(lands)
        quitter = table[lands.index(min(lands))] if random.random() < 0.06 else None
        result = [Opponent(c, land, c == quitter) for c, land in zip(table, lands, strict=True)]
        for own in result:
            others = tuple(seat for seat in result if seat != own)
            line = Line(len(booklets[own.code]) + 1, day, own.land, others, own.conceded)
            if written := _as_written(random, line, last):
                booklets[own.code].append(written)
    return booklets


def _as_written(random: Random, line: Line, last: date) -> Line | None:
    slip = random.random()
    rival, *rest = line.opponents
    if slip < 0.004:
        return None
    if slip < 0.008:
        return replace(line, land=rival.land, opponents=(rival._replace(land=line.land), *rest))
    if slip < 0.0095:
        return replace(
            line, opponents=(rival._replace(code=rival.code + 1), *rest), keep_codes=True
        )
    if slip < 0.04:
        return replace(line, played_on=min(line.played_on + timedelta(1), last))
    return replace(line, land=max(line.land - 1, 0)) if slip < 0.06 else line
