"""The public tables follow every change, and say nothing that consent does not cover."""

from datetime import date

import pytest
from django.db import transaction

from tests.factories import ClubFactory, make_individual, make_team, members, play, write
from vuk_league.league.access import SHELL
from vuk_league.league.lock import write_lock
from vuk_league.league.models import PublicLine, Pupil, School
from vuk_league.league.privacy.consent import record_consent, withdraw_consent
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.public import profiles
from vuk_league.league.public.leaderboards import Filters, Leaderboard
from vuk_league.league.public.winners import podiums
from vuk_league.league.pupils import corrections, merging
from vuk_league.league.schools import editing
from vuk_league.league.schools.merging import merge_schools
from vuk_league.league.seasons import closing
from vuk_league.league.standings import tables
from vuk_league.league.standings.public_lines import relist


def consent(*players):
    record_consent(actor=SHELL, pupils=[player.pupil for player in players])


def names(season, division="individuals", **filters):
    return [line.name for line in Leaderboard(season, division, Filters(**filters))]


def stored():
    columns = [field.attname for field in PublicLine._meta.fields if not field.primary_key]
    return list(PublicLine.objects.order_by("season", "division", "key").values_list(*columns))


def afresh():
    with transaction.atomic():
        PublicLine.objects.all().delete()
        with write_lock():
            relist(school_ids=list(School.objects.values_list("pk", flat=True)))
        lines = stored()
        transaction.set_rollback(True)
    return lines


def test_lines_equal_a_rebuild_after_every_kind_of_change(season, club):
    anna, double = make_individual(season, "Minta Anna", club=club), make_individual(season)
    team, rival = make_team(season, "Sasok", club=club), make_individual(season)
    address = {"settlement": "Újfalu", "county": "vas", "om_code": ""}
    changes = [
        lambda: consent(anna, double, rival),
        lambda: (play(anna, members(team)[0]), play(double, rival)),
        lambda: corrections.correct_pupil(actor=SHELL, pupil=anna.pupil, name="Minta Anna Réka"),
        lambda: merging.merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=double.pupil),
        lambda: corrections.rename_team(actor=SHELL, team=team, name="Héják"),
        lambda: (
            closing.close_season(actor=SHELL, season=season),
            editing.change_school(actor=SHELL, school=club.school, name="Új Iskola", **address),
        ),
        lambda: merge_schools(actor=SHELL, keep=rival.club.school, duplicate=club.school),
        lambda: withdraw_consent(actor=SHELL, pupils=[rival.pupil]),
        lambda: erase_pupils(actor=SHELL, pupils=[anna.pupil]),
    ]
    for step, change in enumerate(changes):
        before = stored()
        change()
        assert before != stored() == afresh(), step
    assert "Anna" not in str(stored())


def test_name_is_not_read_out_once_consent_is_gone_even_from_a_stale_line(season):
    anna = make_individual(season, "Minta Anna")
    consent(anna)
    Pupil.objects.update(consented_at=None)
    assert names(season) == []
    assert profiles.player_profile(season, anna.public_id) is None


def test_school_total_leaves_aliases_out(season, club):
    named, hidden = (make_individual(season, club=club) for _ in range(2))
    lone = make_individual(season)
    consent(named)
    play(members(make_team(season, club=club))[0], named)
    play(hidden, lone)
    assert [(it.name, it.points) for it in Leaderboard(season, "schools")] == [
        (club.school.name, 4)
    ]
    assert profiles.school_profile(season, lone.club.school.public_id) is None


def test_school_and_grade_filters_list_only_the_named_but_a_county_lists_all(season, club):
    named, hidden = (make_individual(season, club=club) for _ in range(2))
    consent(named)
    assert names(season, grade=8) == [named.pupil.name]
    assert names(season, school=club.school.public_id) == [named.pupil.name]
    assert set(names(season, county="baranya")) == {named.pupil.name, hidden.pupil.alias}
    assert names(season, county="vas") == []


def test_full_ties_stand_by_public_name_not_by_registration(season):
    players = [make_individual(season, f"Minta {name}") for name in ("Zita", "Anna", "Márk")]
    consent(*players)
    in_order = ["Minta Anna", "Minta Márk", "Minta Zita"]
    assert names(season) == in_order
    assert [it.player.pupil.name for it in tables.table(season, "individuals")] == in_order


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("furge hiuz 4", ["Fürge Hiúz 4"]),
        ("HIÚZ42", ["Fürge Hiúz 42"]),
        ("hiu", ["Fürge Hiúz 4", "Fürge Hiúz 42"]),
        ("orsi szucs", ["Szűcs Örsi"]),
        ("titkos", []),
        ("bator medve 1", []),
        ("%", []),
    ],
)
def test_search_sees_only_the_public_name(season, search, found):
    aliases = {"Titkos Ede": "Fürge Hiúz 4", "Titkos Ida": "Fürge Hiúz 42"}
    players = [make_individual(season, name) for name in (*aliases, "Szűcs Örsi")]
    for player, alias in zip(players, [*aliases.values(), "Bátor Medve 1"], strict=True):
        player.pupil.alias = alias
        player.pupil.save()
    with write_lock():
        relist(pupil_ids=[player.pupil_id for player in players])
    consent(players[-1])
    assert names(season, search=search) == found


def test_any_slice_has_the_ranks_and_positions_of_the_whole(season):
    sparring = members(make_team(season))[0]
    for land in (40, 30, 30, 30, 26, 10, 10):
        write(make_individual(season), sparring, land, 50 - land)
    board = Leaderboard(season, "individuals")
    whole = list(board)
    assert [line.rank for line in whole] == [1, 2, 2, 2, 5, 6, 6]
    assert [line.decided_by for line in whole] == [*["land_gained"] * 4, None, None, None]
    for start in range(9):
        for size in (1, 3):
            assert board[start : start + size] == whole[start : start + size]
    assert [board.position(line.key) for line in whole] == list(range(7))
    assert [board.find(line.key) for line in whole] == whole
    (podium,) = podiums([season])[season]
    assert [line.rank for line in podium.lines] == [1, 2, 2, 2]


def test_game_is_shown_the_right_way_round_and_hides_an_opponent_without_consent(season):
    anna, bence, hidden = (make_individual(season) for _ in range(3))
    consent(anna, bence)
    play(anna, bence, 40, 10)
    play(anna, hidden, 20, 30, on=date(2026, 11, 2))
    hers, his = (profiles.player_profile(season, it.public_id) for it in (anna, bence))
    lost, won = hers.games[:5]
    assert (won.outcome, won.player.land) == ("win", 40)
    assert won.opponents == [(bence.pupil.name, bence.public_id, 10)]
    assert [(it.outcome, it.player.land) for it in his.games[:5]] == [("loss", 10)]
    assert (lost.opponents, lost.unnamed_opponents) == ([], 1)
    assert [step.total for step in hers.steps] == [3, 4]


def test_team_shows_the_rest_of_its_members_only_as_monthly_sums(season):
    team = make_team(season, club=ClubFactory())
    named, hidden, *_ = members(team)
    consent(named)
    play(hidden, named, on=date(2026, 10, 7))
    write(hidden, named, on=date(2026, 11, 20))
    profile = profiles.team_profile(team.public_id)
    assert [(it.name, it.points) for it in profile.members] == [(named.pupil.name, 1)]
    assert profile.unnamed_members == 3
    assert [game.player.name for game in profile.games[:5]] == [named.pupil.name]
    assert profile.steps == [(date(2026, 10, 1), 4), (date(2026, 11, 1), profile.line.points)]
