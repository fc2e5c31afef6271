"""A knock-out or one last table for the top players.

The better placed player sits earlier at the table, and comes out ahead if the game ends level.
"""

from collections.abc import Collection, Sequence

from vuk_league.pairing.history import NothingLeftToPlay, PlayedRound, Seating, TooFewPlayers


def final_table(finalists: Sequence[int]) -> Seating:
    if len(finalists) < 2:
        raise TooFewPlayers
    return Seating((tuple(finalists),))


def knock_out_round(finalists: Sequence[int]) -> Seating:
    """The best meets the last. The best go through unplayed until the rest halve evenly."""
    if len(finalists) < 2:
        raise TooFewPlayers
    passing = (1 << (len(finalists) - 1).bit_length()) - len(finalists)
    playing = finalists[passing:]
    tables = tuple((playing[place], playing[-1 - place]) for place in range(len(playing) // 2))
    return Seating(tables, tuple(finalists[:passing]))


def next_knock_out_round(
    ranked: Sequence[int], present: Collection[int], last: PlayedRound
) -> Seating:
    """Those who came through `last`. If all but one of them have left, that one walks over."""
    through = survivors(last)
    finalists = [player for player in ranked if player in through and player in present]
    if len(through) < 2:
        raise NothingLeftToPlay
    return Seating((), tuple(finalists)) if len(finalists) == 1 else knock_out_round(finalists)


def survivors(played: PlayedRound) -> set[int]:
    return {player for player, place in places(played).items() if place == 0}


def places(played: PlayedRound) -> dict[int, int]:
    """Each player's place at their table, from 0. Without a result, all of a table have 0."""
    found = dict.fromkeys(played.seating.players, 0)
    seated = {player: index for index, player in enumerate(played.seating.players)}
    for result in played.results:
        order = sorted(
            result.seats, key=lambda seat: (seat.conceded, -seat.land, seated[seat.player])
        )
        found.update({seat.player: place for place, seat in enumerate(order)})
    return found
