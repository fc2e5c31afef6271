"""A real chess open, seated by hand, against its points: `python -m benchmarks.replayed_open FILE`.

FILE has a line for each player: `no`, `points`, and for each round N `rN_opp` (0 for nobody),
`rN_colour` and `rN_result`, which is 1, =, 0, or + and - for a game won or lost without play.
A + becomes a bye, and a - no seat. It exits 1 unless everybody's points come out as published.
"""

import argparse
import csv
import sys
from decimal import Decimal
from pathlib import Path

from benchmarks.generated_league import FIRST_DAY, code_of
from benchmarks.scratch_site import scratch_site

LANDS = {"1": 40, "=": 25, "0": 10}


def replay(lines: list[dict[str, str]]) -> bool:
    # These import models, which needs Django to be set up.
    from vuk_league.league.access import SHELL
    from vuk_league.league.events import recording, rounds, tournaments
    from vuk_league.league.events.progress import Progress
    from vuk_league.league.models import Event, Season, Standing
    from vuk_league.results.games import Seat

    Season.objects.update(win_points=1, draw_points=Decimal("0.5"), loss_points=0)
    code = {line["no"]: code_of(index) for index, line in enumerate(lines)}
    by_code = {code[line["no"]]: line for line in lines}
    event = tournaments.create_tournament(
        actor=SHELL,
        season=Season.objects.get(),
        club=None,
        name="Open",
        played_on=FIRST_DAY,
        players=list(by_code),
        format=Event.Format.FREE,
    )
    games = forfeits = byes = 0
    for name in [column.removesuffix("_opp") for column in lines[0] if column.endswith("_opp")]:
        result = {player: line[f"{name}_result"] for player, line in by_code.items()}
        rival = {player: code.get(line[f"{name}_opp"], 0) for player, line in by_code.items()}
        tables = [
            [player, rival[player]]
            for player, line in by_code.items()
            if result[player] in LANDS and line[f"{name}_colour"] == "w"
        ]
        unplayed = [player for player in by_code if result[player] == "+"]
        round = rounds.seat_next_round(actor=SHELL, event=event, tables=tables, byes=unplayed)
        for table, players in zip(round.tables.all(), tables, strict=True):
            seats = [Seat(player, LANDS[result[player]]) for player in players]
            recording.record_result(actor=SHELL, table=table, seats=seats, version=None)
        games += len(tables)
        forfeits += sum(bool(rival[player]) for player in unplayed)
        byes += sum(not rival[player] for player in unplayed)

    progress = Progress(event)
    placing = {progress.competitors[line.id].code: line for line in progress.standings}
    in_league = dict(Standing.objects.values_list("player__pupil__code", "points"))
    right = sum(placing[p].points == Decimal(line["points"]) for p, line in by_code.items())
    without_byes = sum(in_league[p] == line.points - line.byes for p, line in placing.items())
    print(f"{games} games, {byes} byes, and {forfeits} forfeits taken as byes")
    print(f"{right} of {len(lines)} players have their published points")
    print(f"{without_byes} of {len(lines)} have the same in the league, less their byes")
    return right == without_byes == len(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    with parser.parse_args().file.open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.DictReader(file))
    with scratch_site(len(lines)):
        sys.exit(0 if replay(lines) else 1)


if __name__ == "__main__":
    main()
