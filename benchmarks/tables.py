"""The tables of counties and age groups against the national one, on generated totals.

python -m benchmarks.tables [--players 50000] [--postgres postgres://user@127.0.0.1/postgres]
"""

import argparse

from benchmarks.generated_league import SEASON
from benchmarks.hosted_league import empty_league


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50_000)
    parser.add_argument("--postgres", default="", help="a server to make a scratch database on")
    options = parser.parse_args()
    with empty_league(options.players, options.postgres) as league:
        league.manage("migrate")
        league.manage("start_season", SEASON, "--age-groups", "7-8,9+")
        script = f"from benchmarks.timed_tables import compare; compare({options.players})"
        print(league.run(script).decode())


if __name__ == "__main__":
    main()
