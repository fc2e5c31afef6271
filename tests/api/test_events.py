import pytest

from tests.api.calling import Caller
from tests.factories import DAY, UserFactory, make_individual
from vuk_league.league import lock
from vuk_league.league.models import Row, Standing
from vuk_league.pairing import swiss


@pytest.fixture
def codes(season, club):
    return [make_individual(season, club=club).pupil.code for _ in range(5)]


def set_up(caller, codes, club=None, **changes):
    body = {"season": "2026-27", "club": club and club.public_id, "name": "Kupa", "players": codes}
    return caller.post("events/", body | {"played_on": DAY.isoformat()} | changes)


@pytest.fixture
def event(as_organiser, codes):
    return f"events/{set_up(as_organiser, codes).json()['id']}"


def finish(caller, event, round):
    """Whoever goes first wins."""
    for table in round["tables"]:
        seats = [
            {"code": s["code"], "land": land}
            for s, land in zip(table["seats"], (30, 20), strict=True)
        ]
        address = f"{event}/rounds/{round['number']}/tables/{table['number']}/"
        assert caller.put(address, {"seats": seats}).json()["state"] == "counted"


def fault(response):
    (error,) = response.json()["errors"]
    return response.status_code, error["attr"], error["detail"]


def test_five_play_five_swiss_rounds_and_each_has_one_bye(as_organiser, event, codes):
    byes = []
    for number in range(1, 6):
        round = as_organiser.post(f"{event}/rounds/", {}).json()
        assert (round["number"], round["draft"]) == (number, False)
        byes += round["byes"]
        finish(as_organiser, event, round)
    assert sorted(byes) == sorted(codes)

    in_event = {
        it["code"]: it["points"] for it in as_organiser.read(f"{event}/standings/")["results"]
    }
    in_league = Standing.objects.values_list("player__pupil__code", "points")
    assert in_event == {code: f"{points + 3:.2f}" for code, points in in_league}


@pytest.mark.parametrize("figures", [{"land": 0}, {"land": 25, "conceded": True}])
def test_result_that_nobody_wins_is_refused_as_on_the_pages(as_organiser, event, codes, figures):
    as_organiser.post(f"{event}/rounds/", {"tables": [codes[:2]]})
    seats = [{"code": code} | figures for code in codes[:2]]
    reply = as_organiser.put(f"{event}/rounds/1/tables/1/", {"seats": seats})
    assert (reply.status_code, reply.json()["errors"][0]["attr"]) == (422, "seats")
    assert not Row.objects.exists()


def test_matching_runs_once_and_outside_the_lock(as_organiser, event, monkeypatch):
    held, seat = [], swiss.swiss_round

    def watched(*arguments, **options):
        held.append(lock._is_held.get())
        return seat(*arguments, **options)

    monkeypatch.setattr(swiss, "swiss_round", watched)
    assert as_organiser.post(f"{event}/rounds/", {}).status_code == 201
    assert held == [False]


def test_round_sent_twice_is_made_once(as_organiser, event):
    first, second = (as_organiser.post(f"{event}/rounds/", {}, key="one") for _ in range(2))
    assert first.json() == second.json()
    assert fault(as_organiser.post(f"{event}/rounds/", {}))[2].startswith("Round 1 still lacks")
    assert as_organiser.post(f"{event}/rounds/", {"despite_missing": True}).json()["number"] == 2


def test_result_is_corrected_and_a_stale_one_refused(as_organiser, event, codes):
    as_organiser.post(f"{event}/rounds/", {"tables": [list(map(str, codes[:3]))]})

    def put(*lands, **more):
        seats = [{"code": code, "land": land} for code, land in zip(codes, lands, strict=False)]
        return as_organiser.put(f"{event}/rounds/1/tables/1/", {"seats": seats, **more})

    assert fault(put(50, 40))[:2] == (422, "seats")
    assert put(50, 40, 0).json()["version"] == 1
    assert put(40, 50, 0, version=0).status_code == 409
    assert put(40, 50, 0, version=1).status_code == 200
    assert dict(Row.objects.values_list("pupil__code", "verdict__points")) == dict(
        zip(codes, (1, 3, 1), strict=False)
    )


def test_leaver_is_not_paired_and_a_latecomer_is(as_organiser, event, codes, season):
    late = make_individual(season).pupil.code
    as_organiser.post(f"{event}/players/", {"code": late})
    for code in codes[:4]:
        as_organiser.post(f"{event}/players/", {"code": code, "attendance": "left"})
    (table,) = as_organiser.post(f"{event}/rounds/", {}).json()["tables"]
    assert {seat["code"] for seat in table["seats"]} == {late, codes[4]}


def test_teacher_hosts_only_for_their_own_club_and_pupils(as_teacher, club, codes, season, event):
    stranger = make_individual(season).pupil.code
    assert set_up(as_teacher, codes).status_code == 403
    assert fault(set_up(as_teacher, [*codes, stranger], club))[:2] == (422, "players")
    own = f"events/{set_up(as_teacher, codes, club).json()['id']}"
    for caller, address in ((as_teacher, event), (Caller(UserFactory()), own)):
        assert caller.post(f"{address}/rounds/", {}).status_code == 404
        assert caller.get(f"{address}/standings/").status_code == 404


def test_clubs_result_waits_where_the_season_says_so(as_teacher, club, codes, season):
    season.games_count_at_once = False
    season.save()
    event = f"events/{set_up(as_teacher, codes[:2], club).json()['id']}"
    as_teacher.post(f"{event}/rounds/", {})
    seats = [{"code": code, "land": 25} for code in codes[:2]]
    reply = as_teacher.put(f"{event}/rounds/1/tables/1/", {"seats": seats})
    assert (reply.json()["state"], Row.objects.count()) == ("waiting", 0)
