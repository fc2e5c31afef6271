"""Generates a season, and takes it through the site's own matching, judging and signs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import count

from benchmarks.fair_play import honest
from benchmarks.fair_play.world import Child, Circle, World, booklets_in
from vuk_league.results.games import Outcome, Telling
from vuk_league.results.judging import judge
from vuk_league.results.matching import match
from vuk_league.results.signs import (
    Backing,
    ClubDay,
    Dossier,
    Outing,
    Sign,
    signs_of,
    signs_of_club,
)


def generate(seed: int, batches: int, cheats: Iterable[Callable[[World], None]]) -> World:
    world = World(seed)
    for make, share in honest.SHARES.items():
        for _ in range(share * batches):
            make(world)
    for plant in cheats:
        plant(world)
    return world


def listed(world: World, today: date) -> dict[Child | Circle, list[str]]:
    """Whom Review would list on that day, and on which grounds."""
    dossiers = _dossiers(world, today)
    signs: dict[Child | Circle, list[Sign]] = {}
    signs |= {child: signs_of(dossiers[child.code], dossiers) for child in world.children}
    signs |= {host: signs_of_club(days) for host, days in _club_days(world, today)}
    return {who: [sign.ground.value for sign in found] for who, found in signs.items() if found}


def _dossiers(world: World, today: date) -> dict[int, Dossier]:
    ids, serials = count(1), count(1)
    tellings, spans = [], defaultdict(list)
    for child in world.children:
        for rows, serial in zip(booklets_in(child, today), serials, strict=False):
            spans[child.code].append((rows[0].played_on, rows[-1].played_on))
            tellings += [
                Telling(next(ids), child.code, told.played_on, serial, number, told.result)
                for number, told in enumerate(rows, 1)
            ]
    for table, told in enumerate(world.recorded, 1):
        tellings += [
            Telling(next(ids), code, told.played_on, 0, 0, told.result, table=table)
            for code in told.result.players
            if told.played_on <= today
        ]
    games = defaultdict(list)
    for game in match(tellings):
        for each in game.tellings:
            verdict = judge(each, game, spans, needs_witness=False)
            backing = Backing.of(verdict.status, verdict.reason)
            won = each.outcome == Outcome.WIN
            games[each.owner].append(Outing(each.id, each.played_on, each.opponents, won, backing))
    return {
        c.code: Dossier(c.code, c.grade, c.circle.county, c.code in spans, games[c.code])
        for c in world.children
    }


def _club_days(world: World, today: date) -> Iterator[tuple[Circle, list[ClubDay]]]:
    days: dict[Circle, dict[date, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for told in world.recorded:
        if told.host and told.played_on <= today:
            days[told.host][told.played_on].update(told.result.players)
    return ((host, [ClubDay(*day) for day in sorted(own.items())]) for host, own in days.items())
