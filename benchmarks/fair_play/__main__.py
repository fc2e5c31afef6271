"""Who is listed in generated seasons, by kind.

python -m benchmarks.fair_play                  # the seeds that are reported
python -m benchmarks.fair_play --seeds 1 2 3    # those on which the limits were tuned
"""

import argparse
from collections import Counter, defaultdict

from benchmarks.fair_play import cheats
from benchmarks.fair_play.listing import generate, listed
from benchmarks.fair_play.world import AUTUMN, SUMMER, Child, Circle, World

BATCHES = 3
CHEATS_OF_A_KIND = 6


class Tally:
    def __init__(self) -> None:
        self.grounds: dict[str, list[list[str]]] = defaultdict(list)

    def add(self, kind: str, grounds: list[str]) -> None:
        self.grounds[kind].append(grounds)

    def show(self, title: str) -> None:
        print(f"\n{title}")
        everybody = [each for found in self.grounds.values() for each in found]
        for kind, found in (*self.grounds.items(), ("all", everybody)):
            hits = sum(map(bool, found))
            why = ", ".join(f"{g} {n}" for g, n in Counter(g for f in found for g in f).items())
            print(f"  {kind:36}{hits:5} of {len(found):<6}{hits / len(found):7.2%}  {why}")


def count_honest(world: World, found: dict[Child | Circle, list[str]], tally: Tally) -> None:
    """A pupil of a club that is listed counts as listed, since their cards wait too."""
    for child in world.children:
        if not (child.cheats or child.helps_cheat or child.circle.cheats):
            tally.add(child.kind, found.get(child, []) + found.get(child.circle, []))


def count_cheats(world: World, found: dict[Child | Circle, list[str]], tally: Tally) -> None:
    everybody: list[Child | Circle] = [*world.children, *world.circles]
    for each in everybody:
        if each.cheats:
            tally.add(each.kind, found.get(each, []))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[301, 302, 303, 304, 305])
    planted, in_summer, in_autumn, unseen = Tally(), Tally(), Tally(), Tally()
    for seed in parser.parse_args().seeds:
        world = generate(seed, BATCHES, cheats.KINDS * CHEATS_OF_A_KIND)
        found = listed(world, SUMMER)
        count_cheats(world, found, planted)
        count_honest(world, found, in_summer)
        count_honest(world, listed(world, AUTUMN), in_autumn)
        world = generate(seed, 0, cheats.OUT_OF_REACH * CHEATS_OF_A_KIND)
        count_cheats(world, listed(world, SUMMER), unseen)
    planted.show("Cheats, at the season's end")
    in_summer.show("The honest, at the season's end")
    in_autumn.show("The honest, in autumn")
    unseen.show("Cheats that the signs are not made for")


if __name__ == "__main__":
    main()
