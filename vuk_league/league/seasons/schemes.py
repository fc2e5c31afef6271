"""Ready answers to which games count, offered when a season is opened."""

from decimal import Decimal
from typing import NamedTuple

from vuk_league.results.games import Outcome
from vuk_league.results.scoring import Played, Scoring, best, points_of

EXAMPLE_WINS, EXAMPLE_LOSSES = 13, 40


class Scheme(NamedTuple):
    """Its fields are a season's."""

    best_games: int | None
    daily_limit: int | None

    def example(self, scoring: Scoring) -> tuple[Decimal, Decimal]:
        """The points of one who wins a few games and of one who loses many, all on other days."""
        return (
            self._points(scoring, Outcome.WIN, 50, EXAMPLE_WINS),
            self._points(scoring, Outcome.LOSS, 0, EXAMPLE_LOSSES),
        )

    def _points(self, scoring: Scoring, outcome: Outcome, land: int, times: int) -> Decimal:
        game = Played([0], outcome == Outcome.WIN, land, scoring.points(outcome, land), True)
        return points_of(best(dict.fromkeys(range(times), game), self.best_games).values())


# Eight games leave room for a tournament's rounds and its final.
SCHEMES = {
    "best-20": Scheme(best_games=20, daily_limit=8),
    "best-10": Scheme(best_games=10, daily_limit=8),
    "every-game": Scheme(best_games=None, daily_limit=None),
}
