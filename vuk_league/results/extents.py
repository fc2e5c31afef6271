"""How far a suspicion reaches, and whether it has outgrown what an organiser saw."""

from collections.abc import Iterable

from vuk_league.results.signs import Sign

Extent = dict[str, dict[str, int]]
"""For each ground, the games in question on each day. Typing them in afresh leaves it as it is."""

MIN_NEW_GAMES = 5


def extent_of(signs: Iterable[Sign]) -> Extent:
    return {
        sign.ground.value: {day.isoformat(): count for day, count in sign.days.items()}
        for sign in signs
    }


def has_outgrown(now: Extent, seen: Extent) -> bool:
    """It has a new ground, or on an old one half as many games again."""
    for ground, days in now.items():
        if ground not in seen:
            return True
        new = sum(max(count - seen[ground].get(day, 0), 0) for day, count in days.items())
        if new >= max(MIN_NEW_GAMES, sum(seen[ground].values()) / 2):
            return True
    return False
