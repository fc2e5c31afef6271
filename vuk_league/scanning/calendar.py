"""The dates of a booklet's rows, each weighed with those around it: dates mostly run forwards."""

from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np

from vuk_league.scanning.figures import InkedFigure
from vuk_league.scanning.readings import Knowledge

DAYS = 366
"""A row names no year, so it is read as a day of the year that begins with the season."""

_SAME_DAY, _LATER, _A_WEEKDAY_LATER, _ANY_DAY = 0.35, 0.35, 0.15, 0.15
_USUAL_GAP = 18
_STILL_TO_COME, _OUT_OF_SEASON = 0.2, 0.01


class Calendar:
    def __init__(self, knowledge: Knowledge) -> None:
        first = knowledge.first_day
        days = (first + timedelta(offset) for offset in range(DAYS))
        self.days = [d for d in days if d == first or (d.month, d.day) != (first.month, first.day)]
        usual = np.array([_weight(day, knowledge) for day in self.days])
        self._usual = usual / usual.sum()
        gaps = np.arange(len(self.days))
        later = np.exp(-gaps / _USUAL_GAP) * (gaps > 0)
        weekly = later * (gaps % 7 == 0)
        self._step = _LATER * later / later.sum() + _A_WEEKDAY_LATER * weekly / weekly.sum()
        self._step[0] = _SAME_DAY

    def likelihoods(self, month: InkedFigure, day: InkedFigure) -> np.ndarray:
        months = [month.likelihood(number) for number in range(13)]
        days = [day.likelihood(number) for number in range(32)]
        return np.array([months[each.month] * days[each.day] for each in self.days])

    def expectations(self, likelihoods: Sequence[np.ndarray]) -> list[np.ndarray]:
        """For each row, the probability of every day in the light of the other rows."""
        before = self._carried(likelihoods, self._usual)
        after = self._carried([row[::-1] for row in likelihoods[::-1]], self._usual[::-1])
        both = (b * a[::-1] * self._usual for b, a in zip(before, after[::-1], strict=True))
        # However well its neighbours agree, a child may have slipped or filled a row in later.
        return [0.95 * row / row.sum() + 0.05 * self._usual for row in both]

    def _carried(self, likelihoods: Sequence[np.ndarray], usual: np.ndarray) -> list[np.ndarray]:
        carried, expected = [], np.ones(len(usual))
        for row in likelihoods:
            carried.append(expected)
            belief = expected * row * usual
            expected = np.convolve(belief / belief.sum(), self._step)[: len(usual)]
            expected += _ANY_DAY / len(usual)
        return carried


def _weight(day: date, knowledge: Knowledge) -> float:
    if day > knowledge.last_day:
        return _OUT_OF_SEASON
    return _STILL_TO_COME if knowledge.today and day > knowledge.today else 1
