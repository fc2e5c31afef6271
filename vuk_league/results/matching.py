"""Which rows of different booklets tell of the same game.

Children play each other several times a day, write the games in any order and slip on dates, so
the rows of one set of players are always matched afresh, as a whole.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from vuk_league.results.games import Game, Result, Telling

MAX_DAYS_APART = 3

Likeness = Callable[[Telling, Result], Hashable]
_PASSES: tuple[Likeness, ...] = (
    lambda telling, result: result,
    lambda telling, result: result.winners,
    lambda telling, result: telling.played_on,
)


def match(tellings: Iterable[Telling], decided: Iterable[Game] = ()) -> list[Game]:
    """Group tellings into games. `decided` games stay whole, but a late witness may join one.

    The seats of a recorded game are one game from the start.
    """
    parties: dict[tuple[int, ...], list[Game]] = defaultdict(list)
    for game in decided:
        parties[game.tellings[0].result.players].append(game)
    tables: dict[int, list[Telling]] = defaultdict(list)
    for telling in tellings:
        if telling.table:
            tables[telling.table].append(telling)
        else:
            parties[telling.result.players].append(Game((telling,)))
    for seats in tables.values():
        parties[seats[0].result.players].append(Game(tuple(seats)))
    return [game for games in parties.values() for game in _match_party(games)]


def _match_party(games: list[Game]) -> list[Game]:
    if len(games) == 2:  # one game that two tell alike is the usual party, and needs no search
        one, other = games
        if _version(one) == _version(other) and (joined := _join(one, other)):
            return [joined]
    game_of = {telling.id: game for game in games for telling in game.tellings}
    for likeness in _PASSES:
        if len(games) == 1:
            break
        for first, second in _candidates(games, likeness):
            if joined := _join(game_of[first.id], game_of[second.id]):
                game_of.update((telling.id, joined) for telling in joined.tellings)
        games = list({id(game): game for game in game_of.values()}.values())
    return games


def _version(game: Game) -> Result:
    return game.version_of(game.tellings[0])


def _candidates(games: list[Game], likeness: Likeness) -> list[tuple[Telling, Telling]]:
    """Pairs of alike tellings that could be one game, the likeliest first."""
    alike: dict[Hashable, list[Telling]] = defaultdict(list)
    for game in games:
        if len(game.tellings) < len(game.tellings[0].result.seats):
            for telling in game.tellings:
                alike[likeness(telling, game.version_of(telling))].append(telling)
    return sorted(
        (
            pair
            for tellings in alike.values()
            for pair in close_pairs(tellings)
            if pair[0].owner != pair[1].owner
        ),
        key=lambda pair: (abs(pair[0].played_on - pair[1].played_on), pair[0].order, pair[1].order),
    )


def close_pairs(tellings: list[Telling]) -> Iterator[tuple[Telling, Telling]]:
    """Those near enough in time to be one game."""
    tellings.sort(key=lambda telling: telling.played_on)
    for index, first in enumerate(tellings):
        for later in range(index + 1, len(tellings)):
            second = tellings[later]
            if (second.played_on - first.played_on).days > MAX_DAYS_APART:
                break
            yield (first, second) if first.order < second.order else (second, first)


def _join(one: Game, other: Game) -> Game | None:
    if one is other or (one.decided and other.decided):
        return None
    tellings = one.tellings + other.tellings
    if len({telling.owner for telling in tellings}) < len(tellings):
        return None
    dates = [telling.played_on for telling in tellings]
    if (max(dates) - min(dates)).days > MAX_DAYS_APART:
        return None
    return Game(tellings, one.decided or other.decided, one.pinned | other.pinned)
