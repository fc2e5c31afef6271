"""Which rows of different booklets tell of the same game.

Children play each other several times a day, write the games in any order and slip on dates, so
the rows of one set of players are always matched afresh, as a whole.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from vuk_league.results.games import Game, Report, Result

MAX_DAYS_APART = 3

Likeness = Callable[[Report, Result], Hashable]
_PASSES: tuple[Likeness, ...] = (
    lambda report, result: result,
    lambda report, result: result.winners,
    lambda report, result: report.played_on,
)


def match(reports: Iterable[Report], ruled: Iterable[Game] = ()) -> list[Game]:
    """Group reports into games. `ruled` games stay whole, but a late witness may join one."""
    parties: dict[tuple[int, ...], list[Game]] = defaultdict(list)
    for game in (*ruled, *(Game((report,)) for report in reports)):
        parties[game.reports[0].result.players].append(game)
    return [game for games in parties.values() for game in _match_party(games)]


def _match_party(games: list[Game]) -> list[Game]:
    game_of = {report.id: game for game in games for report in game.reports}
    for likeness in _PASSES:
        if len(games) == 1:
            break
        for first, second in _candidates(games, likeness):
            if joined := _join(game_of[first.id], game_of[second.id]):
                game_of.update((report.id, joined) for report in joined.reports)
        games = list({id(game): game for game in game_of.values()}.values())
    return games


def _candidates(games: list[Game], likeness: Likeness) -> list[tuple[Report, Report]]:
    """Pairs of alike reports that could be one game, the likeliest first."""
    alike: dict[Hashable, list[Report]] = defaultdict(list)
    for game in games:
        if len(game.reports) < len(game.reports[0].result.seats):
            for report in game.reports:
                alike[likeness(report, game.version_of(report))].append(report)
    return sorted(
        (pair for reports in alike.values() for pair in _close_pairs(reports)),
        key=lambda pair: (abs(pair[0].played_on - pair[1].played_on), pair[0].order, pair[1].order),
    )


def _close_pairs(reports: list[Report]) -> Iterator[tuple[Report, Report]]:
    reports.sort(key=lambda report: report.played_on)
    for index, first in enumerate(reports):
        for later in range(index + 1, len(reports)):
            second = reports[later]
            if (second.played_on - first.played_on).days > MAX_DAYS_APART:
                break
            if first.owner != second.owner:
                yield (first, second) if first.order < second.order else (second, first)


def _join(one: Game, other: Game) -> Game | None:
    if one is other or (one.ruled and other.ruled):
        return None
    reports = one.reports + other.reports
    if len({report.owner for report in reports}) < len(reports):
        return None
    dates = [report.played_on for report in reports]
    if (max(dates) - min(dates)).days > MAX_DAYS_APART:
        return None
    return Game(reports, one.ruled or other.ruled, one.pinned | other.pinned)
