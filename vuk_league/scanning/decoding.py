"""Reads whole rows from the odds of their boxes and from what the league knows.

Every version of a row is weighed by how well it fits the ink, how usual it is, and whether a
witness tells it. The reading is the weightiest version that no clear ink contradicts. It is sure if
it holds nearly all the weight, that of the contradicted versions included.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from heapq import nlargest
from itertools import product
from math import comb, prod
from typing import NamedTuple, TypeVar

import numpy as np

from vuk_league.results.games import Result, Seat, starting_land
from vuk_league.results.matching import MAX_DAYS_APART
from vuk_league.scanning.calendar import Calendar
from vuk_league.scanning.figures import InkedFigure, InkedTick
from vuk_league.scanning.readings import (
    InkedRow,
    Knowledge,
    OpponentReading,
    RowReading,
    RowState,
    Witness,
)

SURE = 0.98
_FIT_TO_WITNESS = 0.9

# How often each thing happens. These are guesses, and err towards the unusual.
_CLUBMATE, _STRANGER, _MISCOPIED = 0.8, 0.18, 0.02
_LANDS_ADD_UP, _LANDS_FALL_SHORT, _LANDS_EXCEED = 0.75, 0.2, 0.05
_LEFT_EMPTY = 0.005
_CONCEDES = 0.05
_WITNESSED = 0.7
_SAME_DATE, _NEAR_DATE, _SAME_FIGURES = 0.88, 0.1, 0.9

K = TypeVar("K")
Values = tuple[int | None, ...]


class _Version(NamedTuple):
    day: date | None
    codes: Values
    figures: Values
    """The lands and then the concessions, the owner's first."""


def decode(rows: Iterable[InkedRow], knowledge: Knowledge) -> list[RowReading]:
    """Reads all but the empty rows of one booklet. A hidden or struck-out row is never sure."""
    booklet = _Booklet(rows, knowledge)
    return [reading for reading, _ in booklet.read(knowledge.witnesses)]


def decode_together(
    booklets: Mapping[int, tuple[Iterable[InkedRow], Knowledge]],
) -> dict[int, list[RowReading]]:
    """Reads booklets, by serial, each with the others' rows as further witnesses."""
    listed = {serial: (list(rows), knowledge) for serial, (rows, knowledge) in booklets.items()}
    told: dict[int, list[Witness]] = defaultdict(list)
    for rows, knowledge in listed.values():
        # Without witnesses, so that no row's own ink comes back to it as another's word.
        for reading, belief in _Booklet(rows, knowledge).read(()):
            if belief > _FIT_TO_WITNESS and (witness := _as_witness(reading, knowledge.owner)):
                for code in set(witness.result.players) - {knowledge.owner}:
                    told[code].append(witness)
    return {
        serial: decode(rows, replace(known, witnesses=_joined(known.witnesses, told[known.owner])))
        for serial, (rows, known) in listed.items()
    }


def _joined(stored: Sequence[Witness], scanned: list[Witness]) -> list[Witness]:
    return [*stored, *(witness for witness in scanned if witness not in stored)]


def _as_witness(reading: RowReading, owner: int) -> Witness | None:
    seats = []
    for code, land, conceded in ((owner, reading.land, reading.conceded), *reading.opponents):
        if code is None or land is None:
            return None
        seats.append(Seat(code, land, conceded))
    return Witness(owner, reading.played_on, Result.of(seats)) if reading.played_on else None


class _Booklet:
    def __init__(self, rows: Iterable[InkedRow], knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        calendar = Calendar(knowledge)
        inked = sorted((row for row in rows if row.ink), key=lambda row: row.number)
        self._rows = [_Row(row, knowledge, calendar) for row in inked]
        expected = calendar.expectations([row.date_fits for row in self._rows])
        for row, days in zip(self._rows, expected, strict=True):
            row.expect(days)

    def read(self, witnesses: Sequence[Witness]) -> list[tuple[RowReading, float]]:
        """A witness that one row surely has does not speak for another."""
        readings = [row.read(witnesses) for row in self._rows]
        games = [_as_witness(reading, self._knowledge.owner) for reading, _ in readings]
        for place, row in enumerate(self._rows):
            others = (g for n, g in enumerate(games) if g and n != place and readings[n][0].sure)
            if len(free := _untaken(witnesses, others)) < len(witnesses):
                readings[place] = row.read(free)
        return readings


def _untaken(witnesses: Sequence[Witness], games: Iterable[Witness]) -> list[Witness]:
    free = list(witnesses)
    for game in games:
        for teller in game.result.players:
            if (witness := game._replace(teller=teller)) in free:
                free.remove(witness)
    return free


class _Row:
    def __init__(self, row: InkedRow, knowledge: Knowledge, calendar: Calendar) -> None:
        self._row, self._knowledge, self._calendar = row, knowledge, calendar
        self._fields = {
            name: (InkedTick if name.startswith("conceded") else InkedFigure)(name, boxes)
            for name, boxes in row.ink.items()
        }
        field = self._fields
        lines = [name.removeprefix("code") for name in sorted(field) if name.startswith("code")]
        # An unused line of a row for several players is no seat.
        used = [n for n in lines if field[f"code{n}"].blank * field[f"land{n}"].blank < 1e-3]
        used = used or lines[:1]
        self._unused = [
            field[kind + n] for n in lines if n not in used for kind in ("code", "land")
        ]
        self._month, self._day = field["month"], field["day"]
        self._codes = [field[f"code{n}"] for n in used]
        self._figures = [field[kind + n] for kind in ("land", "conceded") for n in ("", *used)]
        self.date_fits = calendar.likelihoods(self._month, self._day)
        self._code_weights = _shares(_combined([self._code_candidates(c) for c in self._codes], 30))
        fits = _combined([figure.candidates() for figure in self._figures], 300)
        weights = {values: fit * _usualness(values) for values, fit in fits.items()}
        self._figures_total = sum(weights.values())
        self._figure_weights = _shares(weights)

    def expect(self, days: np.ndarray) -> None:
        weights: dict[date | None, float] = dict(
            zip(self._calendar.days, (self.date_fits * days).tolist(), strict=True)
        )
        no_date = max(1 - float(self.date_fits.sum()), 0)
        weights[None] = no_date * _LEFT_EMPTY / 300
        self._day_weights = _shares(weights)

    def read(self, witnesses: Sequence[Witness]) -> tuple[RowReading, float]:
        """With the probability that it is right."""
        weights, total = self._weigh(witnesses)
        ranked = sorted(weights, key=weights.__getitem__, reverse=True)
        best = next((version for version in ranked if not self._contradicted(version)), None)
        best = best or self._plain_version()
        belief = weights.get(best, 0) / total
        doubtful = self._oddities(best)
        if doubtful or self._row.state != RowState.WRITTEN:
            belief = 0
        if weights.get(best, 0) < SURE * total:
            doubtful |= self._contested(best, [(v, weights[v]) for v in ranked if v != best][:8])
        seats = len(best.codes) + 1
        lands, conceded = best.figures[:seats], [bool(tick) for tick in best.figures[seats:]]
        opponents = tuple(map(OpponentReading, best.codes, lands[1:], conceded[1:]))
        reading = RowReading(
            self._row.number,
            best.day,
            lands[0],
            conceded[0],
            opponents,
            belief >= SURE,
            frozenset(doubtful),
        )
        return reading, belief

    def _weigh(self, witnesses: Sequence[Witness]) -> tuple[dict[_Version, float], float]:
        """The weights of the likelier versions, and the sum over all versions."""
        weights: dict[_Version, float] = defaultdict(float)
        days, figures = _top(self._day_weights, 6), _top(self._figure_weights, 10)
        for parts in product(days, _top(self._code_weights, 4), figures):
            version = _Version(parts[0][0], parts[1][0], parts[2][0])
            weights[version] = (1 - _WITNESSED) * prod(weight for _, weight in parts)
        total = 1 - _WITNESSED
        for witness, codes, told in self._tellings(witnesses):
            usual = prod(map(self._code_usualness, codes))
            share = _WITNESSED * self._code_weights[codes] / usual / len(witnesses)
            near = {
                day: weight * self._nearness(day, witness)
                for day, weight in self._day_weights.items()
            }
            fit = prod(map(InkedFigure.likelihood, self._figures, told))
            agreeing = _SAME_FIGURES * fit / self._figures_total
            versions = [(told, agreeing), *((f, (1 - _SAME_FIGURES) * w) for f, w in figures)]
            for (day, by_day), (values, by_figures) in product(_top(near, 4), versions):
                weights[_Version(day, codes, values)] += share * by_day * by_figures
            total += share * sum(near.values()) * (agreeing + 1 - _SAME_FIGURES)
        return weights, total

    def _tellings(self, witnesses: Sequence[Witness]) -> Iterator[tuple[Witness, Values, Values]]:
        """The witnesses whose players this row may name, with their figures in its order."""
        for codes, weight in _top(self._code_weights, 4):
            players = (self._knowledge.owner, *codes)
            for witness in witnesses if weight > 1e-6 else ():
                seats: dict[int | None, Seat] = {seat.player: seat for seat in witness.result.seats}
                if len(seats) == len(players) and seats.keys() == set(players):
                    lands = (seats[player].land for player in players)
                    yield witness, codes, (*lands, *(int(seats[p].conceded) for p in players))

    def _nearness(self, day: date | None, witness: Witness) -> float:
        """How many times as likely the witness's date is for this game as for any other."""
        apart = abs((day - witness.played_on).days) if day else None
        chance = _SAME_DATE if apart == 0 else 0
        if apart and apart <= MAX_DAYS_APART:
            chance = _NEAR_DATE / (2 * MAX_DAYS_APART)
        return chance * len(self._calendar.days) + 1 - _SAME_DATE - _NEAR_DATE

    def _code_candidates(self, ink: InkedFigure) -> dict[int | None, float]:
        fits = ink.candidates()
        fits.update((code, ink.likelihood(code)) for code in self._knowledge.clubmates)
        return {code: fit * self._code_usualness(code) for code, fit in fits.items()}

    def _code_usualness(self, code: int | None) -> float:
        known = self._knowledge
        if code is None:
            return _LEFT_EMPTY
        chance = _MISCOPIED / 100_000
        if code != known.owner:
            chance += _CLUBMATE / len(known.clubmates) if code in known.clubmates else 0
            chance += _STRANGER / len(known.registered) if code in known.registered else 0
        return chance

    def _values(self, version: _Version) -> Iterator[tuple[InkedFigure, int | None]]:
        if version.day:
            yield from ((self._month, version.day.month), (self._day, version.day.day))
        yield from zip(self._codes + self._figures, version.codes + version.figures, strict=True)

    def _contradicted(self, version: _Version) -> bool:
        return any(ink.overruled(value) for ink, value in self._values(version))

    def _plain_version(self) -> _Version:
        """What the ink says by itself."""
        month, day, *values = (
            _top(ink.candidates(), 1)[0][0]
            for ink in (self._month, self._day, *self._codes, *self._figures)
        )
        dated = next((d for d in self._calendar.days if (d.month, d.day) == (month, day)), None)
        return _Version(dated, tuple(values[: len(self._codes)]), tuple(values[len(self._codes) :]))

    def _oddities(self, version: _Version) -> set[str]:
        """The boxes that a person must see, however clear their ink."""
        known = self._knowledge
        odd = [ink for ink, value in self._values(version) if value is None]
        if not version.day or version.day > known.last_day:
            odd += [self._month, self._day]
        for ink, code in zip(self._codes, version.codes, strict=True):
            if code not in known.registered or code == known.owner or version.codes.count(code) > 1:
                odd.append(ink)
        odd += [ink for ink in self._unused if ink.blank < 0.1]
        struck = [
            name
            for ink in self._fields.values()
            for name, chance in zip(ink.names(), ink.struck, strict=True)
            if chance > 0.5
        ]
        return {name for ink in odd for name in ink.names()} | set(
            struck if len(struck) > 1 else ()
        )

    def _contested(self, best: _Version, rivals: list[tuple[_Version, float]]) -> set[str]:
        """The boxes in which the weightiest other versions differ."""
        ours, names = dict(self._values(best)), set()
        for rival, weight in rivals:
            if weight > rivals[0][1] / 5:
                theirs = dict(self._values(rival))
                for ink, value in ours.items():
                    names |= ink.differences(value, theirs.get(ink))
        return names


def _usualness(figures: Values) -> float:
    seats = len(figures) // 2
    lands = [land for land in figures[:seats] if land is not None]
    chance = prod(_CONCEDES if conceded else 1 - _CONCEDES for conceded in figures[seats:])
    start = seats * starting_land(seats)
    ways_to_add_up, ways_to_fall_short = (
        comb(start + seats - 1, seats - 1),
        comb(start + seats, seats),
    )
    if len(lands) < seats:
        return chance * _LEFT_EMPTY / float(start ** len(lands))
    if sum(lands) == start:
        return chance * _LANDS_ADD_UP / ways_to_add_up
    if sum(lands) < start:
        return chance * _LANDS_FALL_SHORT / ways_to_fall_short
    return chance * _LANDS_EXCEED / ways_to_fall_short * float((start / sum(lands)) ** (seats + 1))


def _combined(parts: list[dict[int | None, float]], count: int) -> dict[Values, float]:
    """The weightiest ways to take one value of each part."""
    beam: list[tuple[Values, float]] = [((), 1)]
    for part in parts:
        options = _top(part, 20)
        ways = {(*values, value): w * weight for values, w in beam for value, weight in options}
        beam = _top(ways, count)
    return dict(beam)


def _top(weights: Mapping[K, float], count: int) -> list[tuple[K, float]]:
    return nlargest(count, weights.items(), key=lambda entry: entry[1])


def _shares(weights: Mapping[K, float]) -> dict[K, float]:
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}
