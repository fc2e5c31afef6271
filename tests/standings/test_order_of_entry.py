"""Whatever the order of entry and of corrections, the same facts give the same league."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.db import transaction

from tests.factories import DAY, make_individual, make_team, members, retype
from vuk_league.league import codes
from vuk_league.league.access import SHELL
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Award, Decision, Opponent, Row, Standing, Verdict
from vuk_league.league.review import decisions
from vuk_league.league.standings import tables
from vuk_league.league.standings.derivation import rebuild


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


def slip(random, line, other_code):
    first, *rest = line.opponents
    slips = [
        replace(line, played_on=line.played_on + timedelta(random.randint(-4, 4))),
        replace(line, land=random.choice([1, 21, 50])),
    ]
    if other_code not in [seat.code for seat in line.opponents]:
        slips.append(replace(line, opponents=(first._replace(code=other_code), *rest)))
    return random.choice(slips)


def enter(random, booklets):
    """Each booklet first with mistakes and gaps, then rightly, all shuffled among the others."""
    turns = [*booklets, *booklets]
    random.shuffle(turns)
    for index, player in enumerate(turns):
        lines, finished = booklets[player], player.pk % 3 > 0
        if player in turns[index + 1 :]:
            other = random.choice([p for p in booklets if p != player]).pupil.code
            lines = [slip(random, line, other) for line in lines if random.random() < 0.7]
            lines += [replace(line, number=line.number + 100) for line in lines[:3]]
            finished = random.random() < 0.5
        retype(player.booklets.get(), lines, finished=finished)


def rule_on_the_first_cases(players):
    rows = list(
        Row.objects.filter(verdict__reason="contradicted").order_by("booklet__serial", "number")
    )
    case = list(Row.objects.filter(verdict__game=rows[0].verdict.game))
    decisions.decide(actor=SHELL, kind=Decision.Kind.VERSION, rows=case, standing=rows[0])
    void = Row.objects.filter(pupil=players[1].pupil).exclude(pk__in=[r.pk for r in case])
    decisions.decide(
        actor=SHELL, kind=Decision.Kind.VOID, rows=[void.order_by("number")[0]], reason="Twice"
    )


def outcome(season):
    place = ("row__booklet__serial", "row__number")
    figures = ("status", "reason", "outcome", "land", "points", "over_limit", "odd_sum")
    games = {}
    for *row, game in Verdict.objects.exclude(game=None).values_list(*place, "game"):
        games.setdefault(game, set()).add(tuple(row))
    return {
        "verdicts": set(Verdict.objects.values_list(*place, *figures)),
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


@pytest.mark.parametrize("seed", range(4))
def test_every_order_of_entry_ends_alike_and_equals_a_rebuild(season, seed):
    season.opponent_limit = 5
    season.save()
    random = Random(seed)
    players = [*(make_individual(season) for _ in range(3)), *members(make_team(season))]
    booklets = invent_booklets(random, players)

    outcomes = []
    for _ in range(3):
        with transaction.atomic():
            enter(random, booklets)
            rule_on_the_first_cases(players)
            outcomes.append(outcome(season))
            for derived in (Verdict, Standing, Award):
                derived.objects.all().delete()
            rebuild(season)
            outcomes.append(outcome(season))
            transaction.set_rollback(True)

    assert all(other == outcomes[0] for other in outcomes)
    verdicts = outcomes[0]["verdicts"]
    assert {verdict[2] for verdict in verdicts} >= {"confirmed", "doubted", "held", "void"}
    assert any(verdict[7] for verdict in verdicts), "some games are over the limit"
    assert outcomes[0]["awards"]
