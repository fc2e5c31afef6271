"""Invented children and clubs, the games that they play, and what reaches the league of them."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count
from math import exp
from random import Random
from typing import NamedTuple

from benchmarks.generated_league import FIRST_DAY, code_of
from vuk_league.hungarian.counties import ABROAD, COUNTIES
from vuk_league.results.games import Result, Seat, starting_land

WEEKS = 38
BOOKLET_ROWS = 40
AUTUMN = date(2026, 11, 30)
SUMMER = date(2027, 6, 30)


@dataclass(eq=False)
class Circle:
    """A club. `kind` says how it came about, and `cheats` whether it pads what it records."""

    kind: str
    county: str
    records: bool = False
    cheats: bool = False
    children: list["Child"] = field(default_factory=list)


@dataclass(eq=False)
class Child:
    code: int
    grade: int
    circle: Circle
    skill: float
    kind: str
    keenness: float
    forgetfulness: float
    loses_booklet: bool
    is_prompt: bool
    """Sends each booklet in as soon as it is full, and not at the season's end."""
    cheats: bool = False
    helps_cheat: bool = False
    written: list["Told"] = field(default_factory=list)


class Told(NamedTuple):
    played_on: date
    result: Result
    host: Circle | None = None
    """Of a recorded game."""


class World:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.circles: list[Circle] = []
        self.recorded: list[Told] = []
        self._numbers = count()

    @property
    def children(self) -> list[Child]:
        return [child for circle in self.circles for child in circle.children]

    def found(self, kind: str, size: int, *, records: bool = False) -> Circle:
        random = self.random
        county = random.choice([county for county in COUNTIES if county != ABROAD])
        circle = Circle(kind, county, records)
        self.circles.append(circle)
        youngest, spread = random.randint(1, 9), random.choice([1, 2, 2, 4])
        for _ in range(size):
            self.enrol(circle, youngest + random.randrange(spread))
        return circle

    def enrol(self, circle: Circle, grade: int) -> Child:
        random = self.random
        child = Child(
            code_of(next(self._numbers)),
            grade,
            circle,
            skill=random.gauss(0.2 * grade, 0.7),
            kind=circle.kind,
            keenness=random.uniform(0.4, 1),
            forgetfulness=random.choice([0.01, 0.02, 0.03, 0.05, 0.05, 0.1, 0.3]),
            loses_booklet=random.random() < 0.12,
            is_prompt=random.random() < 0.3,
        )
        circle.children.append(child)
        return child

    def any_day(self) -> date:
        return FIRST_DAY + timedelta(self.random.randrange(7 * WEEKS))

    def result(self, table: list[Child], winner: Child | None = None) -> Result:
        """By their skill, unless the winner is given. Many games are played to the last km²."""
        random = self.random
        winner = winner or random.choices(table, [exp(child.skill) for child in table])[0]
        total = len(table) * starting_land(len(table))
        most = total if random.random() < 0.4 else random.randint(total // 2 + 1, total)
        rest = (total - most) // (len(table) - 1)
        return Result.of(Seat(child.code, most if child is winner else rest) for child in table)

    def play(self, table: list[Child], day: date, *, host: Circle | None = None) -> None:
        """An honest game. Children forget some, a loss sooner than a win, and slip on others."""
        random, result = self.random, self.result(table)
        if host:
            self.recorded.append(Told(day, result, host))
            return
        for child in table:
            has_lost = child.code not in result.winners
            if random.random() >= child.forgetfulness * (1.5 if has_lost else 0.5):
                told = result if random.random() > 0.01 else self.result(table)
                slip = random.choices([0, 1, 7], [95, 4, 1])[0]
                child.written.append(Told(day + timedelta(slip), told))

    def meet(self, children: list[Child], day: date, rounds: int, host: Circle | None) -> None:
        """An afternoon, mostly at tables of two, on which friends often play again."""
        waiting = list(children)
        for _ in range(rounds):
            if self.random.random() < 0.6:
                self.random.shuffle(waiting)
            size = 2 if self.random.random() < 0.92 else 4
            for first in range(0, len(waiting) - 1, size):
                self.play(waiting[first : first + size], day, host=host)


def booklets_in(child: Child, today: date) -> list[list[Told]]:
    """The child's booklets that have been typed in by then."""
    rows = sorted((t for t in child.written if t.played_on <= today), key=lambda t: t.played_on)
    booklets = [rows[first : first + BOOKLET_ROWS] for first in range(0, len(rows), BOOKLET_ROWS)]
    if today < SUMMER and not child.cheats:
        booklets = [each for each in booklets if child.is_prompt and len(each) == BOOKLET_ROWS]
    return booklets[:-1] if child.loses_booklet else booklets
