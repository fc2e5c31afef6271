"""The ways in which the planted cheats gain. Each is in a club that plays honestly besides."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta

from benchmarks.fair_play.honest import club
from benchmarks.fair_play.world import WEEKS, Child, Told, World
from benchmarks.generated_league import FIRST_DAY


def in_one_day(world: World) -> None:
    """A lone eighth-grader fills a booklet with wins over small children of another county."""
    cheat = _mark(world.enrol(world.found("", 0), 8), "a booklet in one day")
    day = world.any_day()
    victims = _strangers(world, cheat, 4)
    _invent(world, cheat, victims, [day] * world.random.randint(25, 40), wins=1)


def borrowed_codes(world: World) -> None:
    """Over the season, with some losses for appearance's sake, against codes from far away."""
    cheat = _member(world, "borrowed codes")
    _invent(world, cheat, _strangers(world, cheat, 6), _days(world, 15, 35), wins=0.8)


def padding(world: World) -> None:
    """Wins over clubmates that were never played."""
    cheat = _member(world, "invented wins over clubmates")
    _invent(world, cheat, cheat.circle.children[1:], _days(world, 20, 40), wins=0.95)


def padding_unseen(world: World) -> None:
    """The same, but only against those whose booklets will never come back."""
    cheat = _member(world, "invented wins over absentees")
    absentees = [world.enrol(cheat.circle, cheat.grade) for _ in range(4)]
    _invent(world, cheat, absentees, _days(world, 20, 40), wins=0.95)


def turned_losses(world: World) -> None:
    """Plays often, and writes nearly every game down as won."""
    cheat = _member(world, "losses written as wins")
    for day in _days(world, 30, 50):
        table = [cheat, world.random.choice(cheat.circle.children[1:])]
        world.play(table, day)
        if cheat.written and world.random.random() < 0.9:
            cheat.written[-1] = Told(day, world.result(table, cheat))


def pair(world: World) -> None:
    cheat = _member(world, "pair")
    _feed(world, cheat, [world.enrol(cheat.circle, cheat.grade)], (20, 40), wins=1)


def ring(world: World) -> None:
    """Friends who have entered only for this, and each lose the ten games that count."""
    cheat = _member(world, "ring")
    friends = [world.enrol(cheat.circle, cheat.grade) for _ in range(world.random.randint(3, 5))]
    _feed(world, cheat, friends, (8, 10), wins=1)


def disguised_ring(world: World) -> None:
    """The friends play each other too, and now and then beat the one that they feed."""
    cheat = _member(world, "disguised ring")
    friends = [world.enrol(cheat.circle, cheat.grade) for _ in range(world.random.randint(4, 5))]
    _feed(world, cheat, friends, (9, 12), wins=0.93)
    for day in _days(world, 4, 10):
        world.meet(friends, day, 2, None)


def fed_at_the_club(world: World) -> None:
    """A ring whose games an adult records."""
    cheat = _member(world, "ring in recorded games")
    for _ in range(world.random.randint(3, 4)):
        table = [cheat, world.enrol(cheat.circle, cheat.grade)]
        table[1].helps_cheat = True
        world.recorded += [
            Told(day, world.result(table, cheat), cheat.circle) for day in _days(world, 8, 10)
        ]


def full_days(world: World) -> None:
    """A club records afternoons of ten or more games for everybody."""
    circle = club(world, "club with invented games")
    circle.cheats = True
    for day in _days(world, 4, 10):
        world.meet(circle.children, day, world.random.randint(9, 14), circle)


def full_weeks(world: World) -> None:
    """A club keeps each day likely, but records one on every school day for weeks."""
    circle = club(world, "club with invented days")
    circle.cheats = True
    first = world.random.randrange(WEEKS - 6)
    for week in range(first, first + world.random.randint(3, 6)):
        for weekday in range(5):
            day = FIRST_DAY + timedelta(7 * week + weekday)
            world.meet(circle.children, day, world.random.randint(3, 6), circle)


def modest(world: World) -> None:
    """A handful of invented wins. The signs are not expected to see it."""
    cheat = _member(world, "a handful of invented wins")
    _invent(world, cheat, cheat.circle.children[1:], _days(world, 4, 9), wins=1)


def taking_turns(world: World) -> None:
    """Friends agree on games that were never played, and share the wins. Nor this."""
    friends = world.found("friends who share invented games", 4).children
    for day in _days(world, 10, 15):
        world.meet(friends, day, 3, None)
    _mark(friends[0], friends[0].kind)
    for friend in friends[1:]:
        friend.helps_cheat = True


KINDS: list[Callable[[World], None]] = [
    in_one_day,
    borrowed_codes,
    padding,
    padding_unseen,
    turned_losses,
    pair,
    ring,
    disguised_ring,
    fed_at_the_club,
    full_days,
    full_weeks,
]
OUT_OF_REACH: list[Callable[[World], None]] = [modest, taking_turns]


def _member(world: World, kind: str) -> Child:
    return _mark(club(world).children[0], kind)


def _mark(child: Child, kind: str) -> Child:
    child.kind, child.cheats, child.loses_booklet, child.forgetfulness = kind, True, False, 0
    return child


def _strangers(world: World, cheat: Child, count: int) -> list[Child]:
    far = [child for child in world.children if child.circle.county != cheat.circle.county]
    return world.random.sample([child for child in far if not child.cheats], count)


def _days(world: World, least: int, most: int) -> list[date]:
    return [world.any_day() for _ in range(world.random.randint(least, most))]


def _invent(
    world: World, cheat: Child, victims: Sequence[Child], days: Sequence[date], *, wins: float
) -> None:
    for day in days:
        table = [cheat, world.random.choice(victims)]
        winner = table[world.random.random() >= wins]
        cheat.written.append(Told(day, world.result(table, winner)))


def _feed(
    world: World, cheat: Child, friends: Sequence[Child], games: tuple[int, int], *, wins: float
) -> None:
    for friend in friends:
        friend.helps_cheat, friend.loses_booklet, friend.is_prompt = True, False, True
        for day in _days(world, *games):
            table = [cheat, friend]
            told = Told(day, world.result(table, table[world.random.random() >= wins]))
            cheat.written.append(told)
            friend.written.append(told)
