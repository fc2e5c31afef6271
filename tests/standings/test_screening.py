from datetime import timedelta

import pytest

from tests.factories import (
    DAY,
    ClubFactory,
    SchoolFactory,
    duel,
    import_lines,
    make_individual,
    record,
    retype,
    transfer,
)
from tests.review.cheating import clear, invent, record_day, suspected
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.effects import previews
from vuk_league.league.events import recording
from vuk_league.league.models import EventTable, Suspicion, UnscreenedSeason
from vuk_league.league.pupils import merging
from vuk_league.league.schools import editing
from vuk_league.league.standings.derivation import rebuild


@pytest.fixture(autouse=True)
def _rebuild_agrees(season):
    yield
    before = suspected()
    Suspicion.objects.all().delete()
    rebuild(season)
    assert suspected() == before


@pytest.fixture
def zita(season):
    return make_individual(season, club=ClubFactory(school=SchoolFactory(county="zala")))


def test_suspicion_comes_and_goes_with_the_rows_and_changes_no_points(anna, bence):
    invent(anna, bence, wins=20, a_day=20)
    assert suspected() == {anna: ["crowded_day", "unconfirmed"]}
    assert anna.season.standings.get(player=anna).points == 30
    invent(anna, bence, wins=5)
    assert not Suspicion.objects.exists()


def test_games_of_every_source_fill_one_day_and_one_told_twice_counts_once(season, anna, bence):
    others = [make_individual(season) for _ in range(2)]
    record_day(anna, bence, 5)
    record(anna, others[0], wins=3, losses=2)
    twice = [duel(n, others[0], 50) for n in range(3)]
    import_lines(anna, *twice, *(duel(n, others[1], 20) for n in range(5)))
    assert suspected() == {}
    import_lines(anna, *twice, *(duel(n, others[1], 20) for n in range(6)))
    assert suspected() == {anna: ["crowded_day"]}


def test_organisers_own_event_raises_no_suspicion(anna, bence):
    record_day(anna, bence, 16, at_organisers=True)
    assert suspected() == {}


def test_doubted_rows_count_as_what_they_claim(season, anna, bence):
    season.needs_witness = True
    season.save()
    invent(anna, bence)
    assert suspected() == {anna: ["unconfirmed"]}


def test_strangers_empty_booklet_raises_a_suspicion_and_naming_the_player_ends_it(anna, zita):
    invent(anna, zita, wins=6, losses=4)
    assert suspected() == {}
    retype(zita.booklets.get(), [], finished=True)
    assert suspected() == {anna: ["strangers"]}
    retype(zita.booklets.get(), [duel(1, anna, 0, DAY + timedelta(40))], finished=True)
    assert suspected() == {}


def test_suspicion_follows_an_opponents_transfer_and_a_schools_county(anna, bence, zita):
    invent(anna, bence, wins=12, losses=8)
    transfer(bence.pupil, zita.club)
    assert suspected() == {anna: ["far_away"]}
    school = zita.club.school
    details = {"name": school.name, "settlement": school.settlement, "om_code": ""}
    editing.change_school(actor=SHELL, school=school, county="baranya", **details)
    assert suspected() == {}


def test_feeder_who_turns_out_to_lose_to_everybody_ends_the_suspicion(anna, bence, zita):
    invent(anna, bence)
    invent(bence, anna, wins=0, losses=20)
    assert suspected() == {anna: ["fed"]}
    import_lines(bence, *(duel(n, zita, 0) for n in range(5)))
    assert suspected() == {}


def test_club_is_suspected_while_its_recorded_games_are_out_of_proportion(season, anna, bence):
    for week in range(4):
        record_day(anna, bence, 9, on=DAY + timedelta(weeks=week))
    assert suspected() == {anna.club: ["full_club_days"]}
    recording.remove_result(actor=SHELL, table=EventTable.objects.first(), version=None)
    assert suspected() == {}


def test_merge_keeps_one_suspicion_and_its_preview_stores_none(season, anna, bence, zita):
    double = make_individual(season, club=anna.club)
    invent(anna, bence, wins=10, losses=0, a_day=10)
    invent(double, zita, wins=10, a_day=10)
    intent = merging.merging_pupils(actor=SHELL, keep=anna.pupil, duplicate=double.pupil)
    seen = previews.preview(intent).fingerprint
    assert suspected() == {}
    previews.apply(intent, seen=seen)
    assert list(suspected().values()) == [["crowded_day", "unconfirmed"]]


def test_two_cleared_records_of_one_pupil_are_a_case_again_once_merged(season, anna, bence, zita):
    double = make_individual(season, club=anna.club)
    for player, opponent in (anna, bence), (double, zita):
        invent(player, opponent, wins=16, losses=0, a_day=16)
        clear(player)
    merging.merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=double.pupil)
    assert [player.pupil for player in suspected()] == [anna.pupil]


def test_chore_screens_the_seasons_that_an_upgrade_has_left(season, anna, bence, run_jobs):
    record_day(anna, bence, 16)
    before = suspected()
    Suspicion.objects.all().delete()
    UnscreenedSeason.objects.create(season=season)
    jobs.enqueue("screening", {})
    run_jobs()
    assert suspected() == before
    assert before.keys() == {anna, bence, anna.club}
    assert not UnscreenedSeason.objects.exists()
