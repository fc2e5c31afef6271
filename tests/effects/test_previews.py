"""A preview tells all that will happen, and only that happens."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise
from random import Random

import pytest

from tests.factories import (
    DAY,
    ClubFactory,
    give_result,
    make_individual,
    make_team,
    members,
    play,
    propose,
    record,
    retype,
    seat_at_table,
    send,
    write,
)
from vuk_league.league.access import SHELL
from vuk_league.league.effects import comparing, previews
from vuk_league.league.effects.comparing import Effect
from vuk_league.league.effects.previews import Intent, LookAgain, apply, preview
from vuk_league.league.effects.reach import pupils_around
from vuk_league.league.effects.surveys import survey
from vuk_league.league.entry.acceptance import accepting
from vuk_league.league.entry.results_import import importing
from vuk_league.league.entry.rows import Line
from vuk_league.league.events.acceptance import accepting_games, override_counting
from vuk_league.league.models import Decision, Opponent, Row, Season
from vuk_league.league.pupils.merging import merging_pupils
from vuk_league.league.review import decisions
from vuk_league.league.schools.merging import merging_schools
from vuk_league.league.seasons import closing
from vuk_league.league.seasons.scoring import change_scoring
from vuk_league.sheets.accounting import Account
from vuk_league.sheets.reading import read_text


def scoring(season, win, limit=10, witness=False):
    def make():
        change_scoring(
            actor=SHELL,
            season=Season.objects.get(pk=season.pk),
            win_points=Decimal(win),
            draw_points=Decimal(2),
            loss_points=Decimal(1),
            points_per_km2=Decimal(0),
            opponent_limit=limit,
            needs_witness=witness,
        )

    return Intent(make, terms=lambda _result: win, rules_of=season)


def batch_of(player, *lines):
    propose(SHELL, player.booklets.last(), *lines)
    batch = player.club.batches.exclude(state="accepted").get()
    return accepting(actor=SHELL, batch=batch, version=batch.version)


def wins(opponent, count):
    return [Line(n, DAY, 50, (Opponent(opponent.pupil.code, 0),)) for n in range(1, count + 1)]


def told(effect):
    return effect.shifts, effect.tables, effect.cards


def invent_chain(random, season):
    """Everybody plays their neighbours only, so that a change's reach is less than the league."""
    teams = [members(make_team(season)) for _ in range(2)]
    chain = [*(make_individual(season) for _ in range(6)), *teams[0], *teams[1]]
    random.shuffle(chain)
    chain += [make_individual(season) for _ in range(5)]
    books = {player: [] for player in chain}
    for one, other in pairwise(chain):
        for day in range(3):
            land = random.choice([0, 25, 50, 50])
            told = land if random.random() < 0.3 else 50 - land
            for owner, rival, own in ((one, other, land), (other, one, told)):
                seat = Opponent(rival.pupil.code, 50 - own)
                books[owner].append(Line(len(books[owner]) + 1, DAY + timedelta(day), own, (seat,)))
    for player, lines in books.items():
        retype(player.booklets.get(), lines, finished=random.random() < 0.5)
    for row in Row.objects.filter(verdict__reason="contradicted").order_by("pk")[:6:2]:
        case = list(Row.objects.filter(verdict__game=row.verdict.game))
        if not row.pins.exists():
            decisions.decide(actor=SHELL, kind=Decision.Kind.VERSION, rows=case, standing=row)
    send(next(player for player in chain if player.pupil.awards.exists()))
    return chain, books, teams


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.thorough) for n in (1, 2))]
)
def test_preview_equals_what_applying_then_does(season, teacher, seed):
    random = Random(seed)
    chain, books, teams = invent_chain(random, season)
    assert len(pupils_around([chain[-1].pupil_id])) < len(chain)

    def intents():
        for player in (chain[-1], *random.sample(chain[:-1], 3)):
            kept = [line for line in books[player] if random.random() < 0.6]
            yield batch_of(player, *(replace(line, land=51 - line.land) for line in kept))
        lines = [f"{a.pupil.code};2026-10-20;1;{b.pupil.code};49" for a, b in pairwise(chain[-3:])]
        table = read_text("\n".join(["player;date;land;opponent;opponent land", *lines]))
        yield importing(actor=SHELL, season=season, table=table, account=Account())
        game = seat_at_table(*chain[-2:], on=date(2026, 11, 20))
        override_counting(actor=SHELL, club=game.event.club, games_count_at_once=False)
        game.event.club.managers.add(teacher)
        give_result(game, 30, 20, actor=teacher)
        yield accepting_games(actor=SHELL, seen={game.public_id: game.version})
        yield scoring(season, win=5, limit=2, witness=True)
        one, other = next(
            (a, b) for a in teams[0] for b in teams[1] if abs(chain.index(a) - chain.index(b)) > 1
        )
        yield merging_pupils(actor=SHELL, keep=one.pupil, duplicate=other.pupil)
        yield merging_schools(actor=SHELL, keep=one.club.school, duplicate=other.club.school)
        closing.close_season(actor=SHELL, season=season)
        write(chain[-2], chain[0])
        yield closing.reopening(actor=SHELL, season=season)

    for intent in intents():
        before = survey([season.pk])
        seen = preview(intent)
        assert survey([season.pk]) == before
        apply(intent, seen=seen.fingerprint)
        happened = Effect(before, survey([season.pk]))
        assert told(seen.effect) == told(happened)
        assert happened.shifts


def test_batch_tells_of_an_opponent_whom_none_of_its_rows_names(season, anna, bence):
    """Anna's finished booklet lacks the games that Bence has against her."""
    csaba = make_individual(season)
    record(bence, anna, wins=4)
    retype(anna.booklets.get(), wins(csaba, 1))
    intent = batch_of(anna, *wins(csaba, 2))
    anna.club.batches.get().proposals.update(finished=True)
    (table,) = preview(intent).effect.tables
    loser = table.lines[0].shift
    assert (loser.competitor.pk, loser.before.points, loser.after.points) == (bence.pupil_id, 12, 4)
    assert loser.cards == [("1. szintkártya", "withdrawn")]


def test_those_merely_passed_are_listed_at_the_top_and_counted_below(
    season, anna, bence, monkeypatch
):
    monkeypatch.setattr(comparing, "TOP_PLACES", 1)
    leader = make_individual(season)
    record(leader, bence, wins=1)
    (table,) = preview(batch_of(anna, *wins(bence, 2))).effect.tables
    listed = [(shift.competitor.pk, *ranks) for shift, *ranks in table.lines]
    assert (listed, table.passed) == ([(anna.pupil_id, 2, 1), (leader.pupil_id, 1, 2)], 1)


def test_reopening_calls_no_posted_card_groundless(season, anna, bence):
    write(anna, bence)
    closing.close_season(actor=SHELL, season=season)
    send(anna)
    effect = preview(closing.reopening(actor=SHELL, season=season)).effect
    assert list(effect.cards.values()) == [{"awaits_close": 1}]


def test_unrelated_booklets_do_not_stop_a_batch_though_they_move_its_ranks(season, anna, bence):
    intent = batch_of(anna, *wins(bence, 2))
    seen = preview(intent).fingerprint
    record(make_individual(season), make_individual(season), wins=5)
    apply(intent, seen=seen)
    assert anna.pupil.rows.count() == 2


def test_batch_whose_effect_has_changed_is_not_accepted(anna, bence):
    intent = batch_of(anna, *wins(bence, 2))
    seen = preview(intent).fingerprint
    write(bence, anna)
    with pytest.raises(LookAgain, match="The effect has changed"):
        apply(intent, seen=seen)
    assert not anna.pupil.rows.exists()


def test_changed_setting_stops_a_merge(season, anna, bence):
    intent = merging_pupils(actor=SHELL, keep=anna.pupil, duplicate=bence.pupil)
    seen = preview(intent).fingerprint
    scoring(season, win=4).make()
    with pytest.raises(LookAgain, match="A setting has changed"):
        apply(intent, seen=seen)


def test_school_that_has_gained_a_club_is_not_merged_unseen(anna, bence):
    intent = merging_schools(actor=SHELL, keep=anna.club.school, duplicate=bence.club.school)
    seen = preview(intent).fingerprint
    ClubFactory(school=bence.club.school)
    with pytest.raises(LookAgain):
        apply(intent, seen=seen)


def test_scoring_can_be_changed_while_typists_save(season, anna, bence):
    play(anna, bence)
    seen = preview(scoring(season, win=4)).fingerprint
    play(make_individual(season), bence)
    apply(scoring(season, win=4), seen=seen)
    assert Season.objects.get().win_points == 4


def test_scoring_takes_no_card_that_its_preview_did_not_name(season, anna, bence):
    record(anna, bence, wins=4)
    seen = preview(scoring(season, win=2)).fingerprint
    record(make_individual(season), bence, wins=4)
    with pytest.raises(LookAgain):
        apply(scoring(season, win=2), seen=seen)


def test_of_many_lost_cards_only_the_sent_ones_must_stay_as_seen(season, anna, bence, monkeypatch):
    monkeypatch.setattr(previews, "MAX_LOSSES_PINNED", 1)
    csaba, intent = make_individual(season), scoring(season, win=2)
    for player in (anna, csaba):
        record(player, bence, wins=4)
    seen = preview(intent).fingerprint
    record(make_individual(season), bence, wins=4)
    assert preview(intent).fingerprint == seen
    send(anna)
    assert preview(intent).fingerprint != seen
