"""An invented league of any size, as the files that the import commands read."""

import csv
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random

from stdnum import damm

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.ops.demo import names

SEASON = "2026/27"
FIRST_DAY = date(2026, 9, 1)
SCHOOL_SIZE = 16
"""Two teams and eight individuals."""
ROWS_A_PLAYER = 20


def code_of(player: int) -> int:
    stem = str(10_000 + player)
    return int(stem + damm.calc_check_digit(stem))


def write_roster(path: Path, players: int, code: Callable[[int], int] = code_of) -> None:
    random = Random(1)
    counties = list(COUNTIES.values())
    with path.open("w", newline="") as file:
        sheet = csv.writer(file, delimiter=";")
        sheet.writerow(["iskola", "település", "vármegye", "csapat", "név", "osztály", "kód"])
        for player in range(players):
            school, seat = divmod(player, SCHOOL_SIZE)
            in_team = seat < 8 and player - seat + 8 <= players
            sheet.writerow(
                [
                    f"{school + 1}. Minta Általános Iskola",
                    f"Mintafalva {school % 500}",
                    counties[school % 500 % len(counties)],
                    f"Csapat {player // 4}" if in_team else "",
                    names.person(random),
                    f"{2 + player // 4 % 5 if in_team else random.randint(7, 12)}.a",
                    code(player),
                ]
            )


def write_results(path: Path, players: int) -> None:
    with path.open("w", newline="") as file:
        sheet = csv.writer(file, delimiter=";")
        sheet.writerow(["játékos", "dátum", "terület", "ellenfél", "ellenfél területe"])
        sheet.writerows(_rows(players))


def _rows(players: int) -> Iterator[tuple[int, date, int, int, int]]:
    """In each round everybody plays somebody of their own or a nearby school; 1% disagree."""
    random = Random(2)
    codes = [code_of(player) for player in range(players)]
    skill = [random.uniform(1, 4) for _ in codes]
    for round_ in range(ROWS_A_PLAYER):
        order = sorted(range(players), key=lambda player: player + random.uniform(0, 64))
        for one, other in zip(order[::2], order[1::2], strict=True):
            day = FIRST_DAY + timedelta(round_ * 12 + random.randrange(12))
            strengths = [skill[player] * random.random() + 0.01 for player in (one, other)]
            land = round(50 * strengths[0] / sum(strengths))
            yield codes[one], day, land, codes[other], 50 - land
            told = land if random.random() < 0.01 else 50 - land
            yield codes[other], day, told, codes[one], 50 - told
