"""The ways in which honest children play."""

from collections.abc import Callable
from datetime import timedelta

from benchmarks.fair_play.world import WEEKS, Circle, World
from benchmarks.generated_league import FIRST_DAY


def club(world: World, kind: str = "weekly club", size: int = 0, days_a_week: int = 1) -> Circle:
    """A third of the clubs record their games, and the rest write booklets."""
    random = world.random
    circle = world.found(kind, size or random.randint(8, 24), records=random.random() < 1 / 3)
    first, most_rounds = random.randrange(8), random.randint(2, 4 if days_a_week == 1 else 3)
    for week in range(first, random.randint(first + 12, WEEKS)):
        for weekday in range(days_a_week):
            present = [child for child in circle.children if random.random() < child.keenness]
            day = FIRST_DAY + timedelta(7 * week + weekday)
            host = circle if circle.records else None
            world.meet(present, day, random.randint(1, most_rounds), host)
    return circle


def small_club(world: World) -> None:
    club(world, "small club", size=world.random.randint(2, 5))


def daily_club(world: World) -> None:
    club(world, "daily club", size=world.random.randint(6, 14), days_a_week=4)


def club_with_keen_children(world: World) -> None:
    """Two of them also play whoever will, up to nine games a day, and are the better for it."""
    random, circle = world.random, club(world)
    for child in circle.children[:2]:
        child.kind, child.skill, child.is_prompt = "keen child", child.skill + 0.7, True
        for _ in range(random.randint(10, 30)):
            day = world.any_day()
            for _ in range(random.randint(1, 9)):
                world.play([child, random.choice(circle.children[2:])], day)


def siblings(world: World) -> None:
    """At home, with no club, and some years apart."""
    random, family = world.random, world.found("siblings", 1)
    for _ in range(random.choice([1, 1, 2])):
        world.enrol(family, min(family.children[-1].grade + random.randint(1, 3), 12))
    for _ in range(random.randint(4, 25)):
        world.meet(family.children, world.any_day(), random.randint(1, 4), None)


def club_with_cousins(world: World) -> None:
    """A child spends holidays with a cousin in another county, who often leaves the booklet."""
    random = world.random
    child, cousin = club(world).children[0], club(world).children[0]
    child.kind, cousin.kind = "far cousin", "far cousin"
    has_booklet, written = random.random() < 0.6, list(cousin.written)
    for _ in range(random.randint(1, 3)):
        day = world.any_day()
        for _ in range(random.randint(1, 5)):
            world.play([child, cousin], day)
    cousin.written = cousin.written if has_booklet else written


def lost_booklets(world: World) -> None:
    """Nearly all of a club's booklets are lost."""
    for child in club(world, "lost booklets").children:
        child.loses_booklet = world.random.random() < 0.85


def tournaments(world: World) -> None:
    """Three clubs meet a few times for up to nine rounds, and one has a week's camp."""
    random = world.random
    host, *guests = (club(world, "tournaments") for _ in range(3))
    players = [child for circle in (host, *guests) for child in circle.children[:8]]
    for _ in range(random.randint(1, 4)):
        world.meet(players, world.any_day(), random.randint(4, 9), host)
    monday = world.any_day()
    for weekday in range(5):
        world.meet(host.children, monday + timedelta(weekday), random.randint(3, 6), host)


SHARES: dict[Callable[[World], object], int] = {
    club: 8,
    small_club: 6,
    daily_club: 1,
    club_with_keen_children: 4,
    siblings: 8,
    club_with_cousins: 1,
    lost_booklets: 1,
    tournaments: 1,
}
"""How often each comes in a batch of about 400 children."""
