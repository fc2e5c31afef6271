import pytest

from benchmarks.fair_play import cheats, honest
from benchmarks.fair_play.listing import generate, listed
from benchmarks.fair_play.loading import load
from benchmarks.fair_play.world import AUTUMN, SUMMER, World
from tests.review.cheating import suspected

pytestmark = pytest.mark.thorough


def share(some, found):
    return sum(each in found or getattr(each, "circle", None) in found for each in some) / len(some)


def test_nine_cheats_in_ten_are_listed_and_at_most_one_honest_child_in_a_hundred():
    world = generate(201, 1, cheats.KINDS * 8)
    planted = [each for each in (*world.children, *world.circles) if each.cheats]
    blameless = [c for c in world.children if not (c.cheats or c.helps_cheat or c.circle.cheats)]
    found = listed(world, SUMMER)
    assert sum(each in found for each in planted) >= 0.9 * len(planted)
    assert share(blameless, found) <= 0.01
    assert share(blameless, listed(world, AUTUMN)) <= 0.01


def test_site_lists_whom_the_benchmark_does(season):
    world = World(202)
    for plant in honest.siblings, cheats.ring, cheats.full_days, cheats.turned_losses:
        plant(world)
    cheats.borrowed_codes(world)
    stored = load(world, season, SUMMER)
    expected = {stored[who]: sorted(grounds) for who, grounds in listed(world, SUMMER).items()}
    assert suspected() == expected
    assert len(expected) >= 3
