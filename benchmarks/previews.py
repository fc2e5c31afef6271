"""How long previewing and applying a change take, and how long they hold a writer up.

python -m benchmarks.previews [--players 5000] [--postgres postgres://user@127.0.0.1/postgres]
"""

import argparse

from benchmarks.hosted_league import empty_league


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=5_000)
    parser.add_argument("--postgres", default="", help="a server to make a scratch database on")
    options = parser.parse_args()
    with empty_league(options.players, options.postgres) as league:
        league.build()
        print(league.run("from benchmarks.previewed_changes import compare; compare()").decode())


if __name__ == "__main__":
    main()
