"""What the signs cost a save, and what the holds cost the desk's pages, in CPU time on SQLite.

python -m benchmarks.fair_play.cost [--players 50000]
"""

import argparse

from benchmarks.scratch_site import scratch_site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50_000)
    players = parser.parse_args().players
    with scratch_site():
        from benchmarks.fair_play import timing  # which needs Django to be set up

        timing.build(players)
        timing.time_saves()
        timing.time_pages()


if __name__ == "__main__":
    main()
