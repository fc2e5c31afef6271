from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from tests.factories import DAY, make_individual, make_team, members, play, write
from vuk_league.league import codes
from vuk_league.league.access import SHELL
from vuk_league.league.entry.rows import Line, RowChanges
from vuk_league.league.lock import write_lock
from vuk_league.league.models import (
    Award,
    Opponent,
    Player,
    PublicLine,
    Pupil,
    Row,
    Standing,
    Team,
    Verdict,
)
from vuk_league.league.parcels import marking
from vuk_league.league.privacy.consent import record_consent
from vuk_league.league.pupils import directory
from vuk_league.league.pupils.duplicates import likely_pupils
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.schools import duplicates
from vuk_league.league.seasons import closing, opening
from vuk_league.league.standings.derivation import rebuild


@pytest.fixture
def anna(season, club):
    return make_individual(season, "Minta Anna", club=club)


@pytest.fixture
def double(season, club):
    return make_individual(season, "Minta Anna Réka", club=club)


@pytest.fixture
def rival(season):
    return make_individual(season)


def merge(keep, duplicate):
    merge_pupils(actor=SHELL, keep=keep.pupil, duplicate=duplicate.pupil)


def earn_first_level(player, rival):
    for _ in range(4):
        write(player, rival)
    return player.pupil.awards.get()


def tables():
    return list(Standing.objects.order_by("pk").values())


def test_games_and_booklets_come_together_and_both_codes_work(season, anna, double, rival):
    play(anna, rival)
    play(double, rival, on=date(2026, 11, 2))
    merge(anna, double)
    player = Player.objects.get(pupil=anna.pupil)
    assert (player.standing.points, player.standing.games, player.booklets.count()) == (6, 2, 2)
    assert set(Verdict.objects.values_list("status", flat=True)) == {"confirmed"}
    assert Standing.objects.get(player=rival).opponents == 1
    assert codes.pupils_by_code([double.pupil.code]) == {double.pupil.code: anna.pupil}
    assert list(directory.find_pupils(actor=SHELL, text=str(double.pupil.code))) == [anna.pupil]
    left = Pupil.objects.get(token=double.pupil.token)
    assert (left.name, left.folded, left.merged_into) == ("", "", anna.pupil)
    merged = tables()
    rebuild(season)
    assert tables() == merged


def test_nothing_is_left_pointing_at_the_duplicate(anna, double, rival):
    earn_first_level(double, rival)
    merge(anna, double)
    for relation in Pupil._meta.related_objects:
        pointing = relation.related_model.objects.filter(**{relation.field.name: double.pupil})
        assert not pointing.exists()
    assert Row.history.filter(pupil=anna.pupil, history_type="~").count() == 4


def test_chain_of_merges_leads_straight_to_the_one_who_stays(season, club, anna, double):
    third = make_individual(season, "Minta Panni", club=club)
    merge(double, third)
    merge(anna, double)
    assert set(anna.pupil.duplicates.all()) == {double.pupil, third.pupil}


@pytest.mark.parametrize(
    ("own", "other", "kept", "to_unpack", "posted_twice"),
    [
        ("earned", "earned", "earned", 0, 0),
        ("earned", "posted", "posted", 0, 0),
        ("posted", "earned", "posted", 0, 0),
        ("packed", "posted", "posted", 1, 0),
        ("posted", "packed", "posted", 1, 0),
        ("posted", "posted", "posted", 0, 1),
    ],
)
def test_card_is_owed_once_and_no_parcel_is_forgotten(
    anna, double, rival, own, other, kept, to_unpack, posted_twice
):
    for player, state in ((anna, own), (double, other)):
        award = earn_first_level(player, rival)
        if state != "earned":
            marking.pack_awards(actor=SHELL, awards=[award])
        if state == "posted":
            marking.post_awards(actor=SHELL, awards=[award])
    merge(anna, double)
    assert Award.objects.get(entitled=True) == anna.pupil.awards.get(key=award.key)
    assert anna.pupil.awards.get().state == kept
    assert Award.objects.to_unpack().count() == to_unpack
    assert Award.objects.posted_without_ground().count() == posted_twice


def test_imported_rows_of_one_day_do_not_collide(anna, double, rival):
    with write_lock():
        changes = RowChanges(SHELL, Row.Source.IMPORTED)
        for player in (anna, double):
            changes.add(player.pupil_id, None, Line(1, DAY, 50, (Opponent(rival.pupil.code, 0),)))
        changes.finish()
    merge(anna, double)
    assert sorted(anna.pupil.rows.values_list("number", flat=True)) == [1, 2]


def test_closed_season_stays_frozen_and_its_points_count_for_the_career(season, anna, rival):
    last_year = opening.start_season(actor=SHELL, name="2025/26")
    old, old_rival = make_individual(last_year, "Minta Anna"), make_individual(last_year)
    for _ in range(2):
        play(old, old_rival, on=date(2025, 10, 6))
        play(anna, rival)
    closing.close_season(actor=SHELL, season=last_year)
    frozen = tables()
    merge(old, anna)
    assert tables() == frozen
    assert sorted(old.pupil.awards.granted().values_list("kind", flat=True)) == ["level", "master"]
    assert old.pupil.club == anna.club


def test_duplicates_name_leaves_the_public_tables(anna, club):
    old = make_individual(opening.start_season(actor=SHELL, name="2025/26"), "Mi Panni", club=club)
    record_consent(actor=SHELL, pupils=[old.pupil])
    closing.close_season(actor=SHELL, season=old.season)
    assert PublicLine.objects.filter(name="Mi Panni").exists()
    merge(anna, old)
    assert set(PublicLine.objects.values_list("name", flat=True)) == {anna.pupil.alias}


def test_two_entries_of_a_closed_table_are_not_merged(season, anna, double):
    closing.close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="final tables of 2026/27"):
        merge(anna, double)


def test_no_game_counts_for_two_teams(season, club):
    sasok, ozek = make_team(season, club=club), make_team(season, club=club)
    keep, duplicate = members(sasok)[0], members(ozek)[0]
    write(keep, members(sasok)[1])
    write(duplicate, members(ozek)[1])
    merge(keep, duplicate)
    assert [Standing.objects.get(team=team).points for team in (sasok, ozek)] == [6, 0]


def test_approved_registration_wins_and_an_emptied_pending_team_goes(season, club):
    pending, approved = make_team(season, club=club, approved=False), make_team(season, club=club)
    for keep, duplicate in zip(members(pending), members(approved), strict=True):
        merge(keep, duplicate)
    assert list(Team.objects.all()) == [approved]
    assert [player.pupil.merged_into for player in members(approved)] == [None] * 4


def test_opponents_are_two_children(anna, double):
    write(double, anna)
    with pytest.raises(Refusal, match="played against each other"):
        merge(anna, double)


def test_merge_sent_twice_or_by_a_teacher_is_refused(anna, double, teacher):
    with pytest.raises(PermissionDenied):
        merge_pupils(actor=teacher, keep=anna.pupil, duplicate=double.pupil)
    merge(anna, double)
    with pytest.raises(Refusal, match="one pupil already"):
        merge(double, anna)


def test_alike_pupils_of_a_school_and_year_are_suggested_until_dismissed(season, anna, double):
    make_individual(season, "Minta Anna")
    make_individual(season, "Minta Anna", club=anna.club, class_label="11.a")
    assert [set(pair) for pair in likely_pupils()] == [
        {anna.pupil.public_id, double.pupil.public_id}
    ]
    duplicates.mark_distinct(actor=SHELL, one=double.pupil, other=anna.pupil)
    assert likely_pupils() == []
