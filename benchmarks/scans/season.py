"""An invented season of club afternoons, as each child writes it down."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import pairwise
from random import Random

from benchmarks.generated_league import FIRST_DAY, SCHOOL_SIZE, code_of
from benchmarks.scans.handwriting import Game
from vuk_league.results.games import Seat, starting_land
from vuk_league.scanning.layout import DUEL_ROWS, GROUP_ROWS

PLAYERS = 160
_CLUBS_THAT_WRITE = 3
_AFTERNOONS = 24
_RETURNED = 42


def scattered_code(player: int) -> int:
    """Real codes are random, and use every digit."""
    return code_of(player * 55_621 % 90_000)


def booklets(random: Random) -> dict[str, list[Game]]:
    """By player code. Some booklets never come back, so their games have no witness."""
    written: dict[int, list[Game]] = defaultdict(list)
    for day, table in _tables(random):
        seats = _result(random, table)
        for seat in seats:
            _write(random, written[seat.player], day, seat, [s for s in seats if s is not seat])
    writing = map(scattered_code, range(_CLUBS_THAT_WRITE * SCHOOL_SIZE))
    return {str(code): written[code] for code in random.sample(list(writing), _RETURNED)}


def _tables(random: Random) -> Iterator[tuple[date, list[int]]]:
    for club in range(_CLUBS_THAT_WRITE):
        members = [scattered_code(club * SCHOOL_SIZE + seat) for seat in range(SCHOOL_SIZE)]
        for week in sorted(random.sample(range(1, 38), _AFTERNOONS)):
            day = FIRST_DAY + timedelta(7 * week + club % 4)
            for _ in range(random.randint(1, 3)):
                present = random.sample(members, random.randint(12, SCHOOL_SIZE))
                while len(present) > 1:
                    size = random.randint(3, 6) if random.random() < 0.06 else 2
                    table, present = present[:size], present[size:]
                    if random.random() < 0.1:
                        table[0] = scattered_code(
                            random.randrange(_CLUBS_THAT_WRITE * SCHOOL_SIZE, PLAYERS)
                        )
                    yield day, table


def _result(random: Random, table: list[int]) -> list[Seat]:
    total = len(table) * starting_land(len(table))
    if random.random() < 0.12:  # some cards destroy land, and a few make it
        total += random.choice([-8, -5, -4, -3, -2, -1, 2])
    cuts = sorted(random.randint(0, total) for _ in table[1:])
    lands = [high - low for low, high in pairwise([0, *cuts, total])]
    quitter = lands.index(min(lands)) if random.random() < 0.08 else None
    return [Seat(code, lands[place], place == quitter) for place, code in enumerate(table)]


def _write(random: Random, rows: list[Game], day: date, own: Seat, others: list[Seat]) -> None:
    first, last = (1, DUEL_ROWS) if len(others) == 1 else (DUEL_ROWS + 1, DUEL_ROWS + GROUP_ROWS)
    number = max(
        (row["number"] + 1 for row in rows if first <= row["number"] <= last), default=first
    )
    number += random.random() < 0.01
    if number > last or random.random() < 0.03:
        return
    land, theirs, slip = own.land, [other.land for other in others], random.random()
    if slip < 0.02:  # she remembers another score, which adds up or does not
        gain = min(random.choice([1, 2, 3, 5, 10]), theirs[0])
        land, theirs[0] = land + gain, theirs[0] - gain * (slip < 0.012)
    elif slip < 0.03:
        land, theirs[0] = theirs[0], land
    elif slip < 0.05:
        day += timedelta(random.choice([-1, 1]))
    codes = [str(other.player) for other in others]
    if random.random() < 0.005:
        codes[0] = codes[0][:-1] + str((int(codes[0][-1]) + random.randint(1, 9)) % 10)
    struck = random.random() < 0.03
    rows.append(
        {
            "number": number,
            "played_on": day.isoformat(),
            "land": land,
            "conceded": own.conceded,
            "opponents": [
                {"code": code, "land": their_land, "conceded": other.conceded}
                for code, their_land, other in zip(codes, theirs, others, strict=True)
            ],
            "struck": struck,
            "overwritten": random.random() < 0.01,
        }
    )
    if struck:
        _write(random, rows, day, own, others)
