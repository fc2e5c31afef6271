"""Whatever the order of entry and of corrections, the same facts give the same league."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from random import Random

import pytest
from django.db import transaction

from tests.factories import (
    DAY,
    give_result,
    import_lines,
    make_individual,
    make_team,
    members,
    retype,
    seat_at_table,
)
from vuk_league.league import codes
from vuk_league.league.access import SHELL
from vuk_league.league.entry.rows import Line
from vuk_league.league.events import recording
from vuk_league.league.models import Award, Decision, EventTable, Opponent, Row, Standing, Verdict
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.review import decisions
from vuk_league.league.standings import tables
from vuk_league.league.standings.derivation import rebuild
from vuk_league.results.games import Seat

PLACE = ("row__booklet__serial", "row__number", "row__played_on", "row__pupil", "row__table")


def invent_booklets(random, players):
    """Few days and few figures, so that dates and results collide; slips of every kind."""
    booklets = {player: [] for player in players}
    nobody = codes.new_player_codes(1)[0]
    for _ in range(45):
        table = random.sample(players[: random.choice([3, 7])], 2)
        if random.random() < 0.25:
            table = random.sample(players, random.randint(3, 6))
        day = DAY + timedelta(random.randrange(6))
        seats = [
            Opponent(p.pupil.code, random.choice([0, 20, 30]), random.random() < 0.05)
            for p in table
        ]
        for player, own in zip(table, seats, strict=True):
            line = Line(0, day, own.land, tuple(s for s in seats if s != own), own.conceded)
            if random.random() < 0.3:
                line = slip(random, line, nobody)
            if random.random() < 0.85:
                booklets[player].append(line)
    return {
        player: [
            replace(line, number=n) for n, line in enumerate(random.sample(lines, len(lines)), 1)
        ]
        for player, lines in booklets.items()
    }


def invent_copies(random, booklets, share):
    """What another source has of the same games."""
    return {
        player: [
            slip(random, line, line.opponents[0].code) if random.random() < 0.5 else line
            for line in lines
            if random.random() < share
        ]
        for player, lines in booklets.items()
    }


def invent_records(random, booklets, players):
    """Open tables for some of the booklets' games, each with the figures to end with."""
    by_code = {player.pupil.code: player for player in players}
    records = []
    for owner, lines in booklets.items():
        for line in lines:
            if random.random() < 0.07 and all(seat.code in by_code for seat in line.opponents):
                seats = [
                    Seat(owner.pupil.code, line.land, line.conceded),
                    *map(Seat._make, line.opponents),
                ]
                if random.random() < 0.3:
                    seats[0] = seats[0]._replace(land=random.choice([1, 21, 50]))
                seated = [by_code[seat.player] for seat in seats]
                records.append((seat_at_table(*seated, on=line.played_on), seats))
    return records


def record(table, seats, *, by_mistake):
    """A mistake is recorded and taken back, so it must leave nothing, whenever it comes."""
    table = EventTable.objects.get(pk=table.pk)
    right = table.state == "counted" and recording.seats_of(table)
    if by_mistake:
        give_result(table, *range(1, len(seats) + 1))
        recording.remove_result(actor=SHELL, table=table, version=None)
    if right or not by_mistake:
        recording.record_result(actor=SHELL, table=table, seats=seats, version=None)


def slip(random, line, other_code):
    first, *rest = line.opponents
    slips = [
        replace(line, played_on=line.played_on + timedelta(random.randint(-4, 4))),
        replace(line, land=random.choice([1, 21, 50])),
    ]
    if other_code not in [seat.code for seat in line.opponents]:
        slips.append(replace(line, opponents=(first._replace(code=other_code), *rest)))
    return random.choice(slips)


def enter(random, booklets, sheets, records, keep, duplicate):
    """Each booklet first with mistakes and gaps, then rightly, all shuffled among the others.

    The spreadsheets, the recorded games and the merge come anywhere among them.
    """
    papers = {player: player.booklets.get() for player in booklets}
    turns = [*booklets, *booklets]
    random.shuffle(turns)
    steps = []
    for index, player in enumerate(turns):
        lines, finished = booklets[player], player.pk % 3 > 0
        if player in turns[index + 1 :]:
            others = [p for p in booklets if p not in (player, keep, duplicate)]
            other = random.choice(others).pupil.code
            lines = [slip(random, line, other) for line in lines if random.random() < 0.7]
            lines += [replace(line, number=line.number + 100) for line in lines[:3]]
            finished = random.random() < 0.5
        steps.append(partial(retype, papers[player], lines, finished=finished))
    for step in (
        *(partial(import_lines, player, *lines) for player, lines in sheets.items() if lines),
        *(partial(record, *each, by_mistake=False) for each in records),
        *(partial(record, *each, by_mistake=True) for each in records[:2]),
        partial(merge_pupils, actor=SHELL, keep=keep.pupil, duplicate=duplicate.pupil),
    ):
        steps.insert(random.randint(0, len(steps)), step)
    for step in steps:
        step()


def in_order(rows):
    return list(rows.order_by(*(name.removeprefix("row__") for name in PLACE)))


def rule_on_the_first_cases(players):
    rows = in_order(Row.objects.filter(verdict__reason="contradicted"))
    case = list(Row.objects.filter(verdict__game=rows[0].verdict.game))
    decisions.decide(actor=SHELL, kind=Decision.Kind.VERSION, rows=case, standing=rows[0])
    void = Row.objects.filter(pupil=players[1].pupil).exclude(pk__in=[r.pk for r in case])
    decisions.decide(actor=SHELL, kind=Decision.Kind.VOID, rows=[in_order(void)[0]], reason="Twice")
    copy = in_order(Row.objects.filter(verdict__status="retold").exclude(pins__isnull=False))[0]
    decisions.decide(actor=SHELL, kind=Decision.Kind.APART, rows=[copy, copy.verdict.counted_with])


def outcome(season):
    figures = ("status", "reason", "outcome", "land", "points", "over_limit", "odd_sum")
    figures += "day_was_full", "outside_best"
    lead = [name.replace("row__", "counted_with__") for name in PLACE]
    games = {}
    for *row, game in Verdict.objects.exclude(game=None).values_list(*PLACE, "game"):
        games.setdefault(game, set()).add(tuple(row))
    return {
        "verdicts": set(Verdict.objects.values_list(*figures, *PLACE, *lead)),
        "games": set(map(frozenset, games.values())),
        "standings": {
            (s.player_id, s.team_id): (s.division, s.totals) for s in Standing.objects.all()
        },
        "ranks": {
            (p.standing.player_id, p.standing.team_id): p.rank
            for division in ("teams", "individuals")
            for p in tables.ranked(tables.table(season, division))
        },
        "awards": set(Award.objects.granted().values_list("pupil", "key", "card")),
    }


@pytest.mark.parametrize(
    ("seed", "best_games", "daily_limit"),
    [
        (0, None, None),
        pytest.param(1, 3, 2, marks=pytest.mark.thorough),
        pytest.param(2, 5, None, marks=pytest.mark.thorough),
    ],
)
def test_every_order_of_entry_ends_alike_and_equals_a_rebuild(
    season, seed, best_games, daily_limit
):
    season.opponent_limit, season.best_games, season.daily_limit = 5, best_games, daily_limit
    season.save()
    random = Random(seed)
    players = [*(make_individual(season) for _ in range(3)), *members(make_team(season))]
    booklets = invent_booklets(random, players)
    sheets = invent_copies(random, booklets, 0.4)
    records = invent_records(Random(seed), booklets, players)
    duplicate = make_individual(season)
    booklets[duplicate] = invent_copies(random, booklets, 0.5)[players[0]]

    outcomes = []
    for _ in range(2):
        with transaction.atomic():
            enter(random, booklets, sheets, records, players[0], duplicate)
            rule_on_the_first_cases(players)
            outcomes.append(outcome(season))
            for derived in (Verdict, Standing, Award):
                derived.objects.all().delete()
            rebuild(season)
            outcomes.append(outcome(season))
            transaction.set_rollback(True)

    assert all(other == outcomes[0] for other in outcomes)
    verdicts = outcomes[0]["verdicts"]
    assert {it[0] for it in verdicts} >= {"confirmed", "doubted", "held", "void", "retold"}
    assert any(verdict[5] for verdict in verdicts), "some games are over the limit"
    assert outcomes[0]["awards"]
    assert any(verdict[-1] for verdict in verdicts), "some rows are counted with a recorded game"
