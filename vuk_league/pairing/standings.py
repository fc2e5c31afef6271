"""How a tournament stands: by points, then the opponents' points, then land gained."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from vuk_league.pairing.finals import places
from vuk_league.pairing.history import PlayedRound
from vuk_league.results.games import Outcome, starting_land
from vuk_league.results.scoring import Scoring


@dataclass(slots=True)
class Placing:
    """Of a player, a team or a school. Those level in everything share a rank."""

    id: int
    rank: int = 0
    points: Decimal = Decimal(0)
    opponents_points: Decimal = Decimal(0)
    land_gained: int = 0
    games: int = 0
    wins: int = 0
    byes: int = 0
    final_run: tuple[int, int] = (0, 0)
    """The last round of the final that they reached, and their place in it, negated."""

    @property
    def merit(self) -> tuple[Any, ...]:
        return self.final_run, self.points, self.opponents_points, self.land_gained

    @property
    def is_placed(self) -> bool:
        """Until then, a rank says only that they are level with the others who wait."""
        return bool(self.games or self.byes or self.final_run[0])


def placings(
    players: Iterable[int], rounds: Sequence[PlayedRound], scoring: Scoring
) -> list[Placing]:
    """Best first, and equals in the order given.

    A bye earns a win's points and has no opponent. A final earns no points: its players come first,
    by how far they got.
    """
    scoring = replace(scoring, per_km2=Decimal(0))
    lines = {player: Placing(player) for player in players}
    met: dict[int, list[int]] = defaultdict(list)
    for number, played in enumerate(rounds, 1):
        if played.is_final:
            for player, place in places(played).items():
                lines[player].final_run = number, -place
            continue
        for player in played.seating.byes:
            lines[player].points += scoring.win
            lines[player].byes += 1
        for result in played.results:
            for seat in result.seats:
                line, outcome = lines[seat.player], result.outcome_of(seat.player)
                line.points += scoring.points(outcome, seat.land)
                line.land_gained += seat.land - starting_land(len(result.seats))
                line.games += 1
                line.wins += outcome is Outcome.WIN
                met[seat.player] += (other for other in result.players if other != seat.player)
    for player, opponents in met.items():
        lines[player].opponents_points = sum((lines[each].points for each in opponents), Decimal(0))
    return in_order(lines.values())


def group_placings(
    players: Iterable[Placing], group_of: Mapping[int, int | None], *, best: int
) -> list[Placing]:
    """Teams or schools, each by its `best` players, so that bringing more does not win."""
    members: dict[int, list[Placing]] = defaultdict(list)
    for line in sorted(players, key=lambda line: line.merit[1:], reverse=True):
        group = group_of.get(line.id)
        if group is not None and len(members[group]) < best:
            members[group].append(line)
    return in_order(
        Placing(
            group,
            points=sum((line.points for line in lines), Decimal(0)),
            opponents_points=sum((line.opponents_points for line in lines), Decimal(0)),
            land_gained=sum(line.land_gained for line in lines),
            games=sum(line.games for line in lines),
            wins=sum(line.wins for line in lines),
            byes=sum(line.byes for line in lines),
        )
        for group, lines in members.items()
    )


def in_order(lines: Iterable[Placing]) -> list[Placing]:
    """Best first, each given its rank among these."""
    ordered = sorted(lines, key=lambda line: line.merit, reverse=True)
    for index, line in enumerate(ordered):
        level = index and line.merit == ordered[index - 1].merit
        line.rank = ordered[index - 1].rank if level else index + 1
    return ordered
