"""Every operation that takes a token, tried by everybody who must not have it."""

import pytest
from django.db import transaction
from django.urls import resolve

from tests.api.calling import LOG, Caller, body_of, faults, rows_of, token_of, written_row
from tests.factories import DAY, ClubFactory, UserFactory
from vuk_league.league.access import SHELL
from vuk_league.league.clubs import managers
from vuk_league.league.events import rounds, tournaments

LISTS = ["clubs/", "teams/", "players/", "booklets/", "batches/", "logs/", "awards/", "events/"]
FOR_ANY_USER = {("GET", "schools/"), ("POST", "schools/"), ("POST", "clubs/")}


@pytest.fixture
def for_the_club(league, club):
    place = {"season": "2026-27", "club": club.public_id}
    four = [{"name": name, "class_label": "3.b"} for name in ("Ada", "Boldi", "Cili", "Döme")]
    single = {"name": "Új Ubul", "class_label": "9.a", "role": "individual"}
    sheet = {"version": "0.0", "finished": False, "rows": [written_row(league.anna)]}
    log = {
        "pupil": league.anna.pupil.public_id,
        "row": league.row.public_id,
        "text": LOG,
        "seat": 0,
    }
    erno = league.team.memberships.latest("pk").player
    codes = [league.anna.pupil.code, league.bence.pupil.code]
    setting = {"name": "Kupa", "played_on": DAY, "players": codes}
    cup = tournaments.create_tournament(
        actor=SHELL, season=league.anna.season, club=club, **setting
    )
    rounds.pair_next_round(actor=SHELL, event=cup)
    event = f"events/{cup.public_id}"
    reads = [
        *(f"{event}/{part}" for part in ("", "rounds/", "rounds/1/", "standings/")),
        f"clubs/{club.public_id}/",
        f"teams/{league.team.public_id}/",
        f"players/{league.anna.public_id}/",
        f"booklets/{league.anna.booklets.get().serial}/",
        rows_of(league.anna),
        f"print-jobs/{league.job.public_id}/",
        f"print-jobs/{league.job.public_id}/file/",
        f"batches/{league.batch.public_id}/",
        f"logs/{league.log.public_id}/",
        f"awards/{league.award.public_id}/",
    ]
    return [
        *(("GET", path, None) for path in reads),
        ("POST", "teams/", place | {"name": "Baglyok", "members": four}),
        ("POST", "players/", place | single),
        ("POST", "booklets/", {"player": league.anna.public_id}),
        ("POST", "print-jobs/", place),
        ("PUT", rows_of(erno), sheet),
        ("POST", f"batches/{league.batch.public_id}/send/", None),
        ("POST", "logs/", log),
        ("POST", "events/", place | setting),
        ("POST", f"{event}/players/", {"code": league.csenge.pupil.code}),
        ("POST", f"{event}/rounds/", {"tables": [codes]}),
        ("POST", f"{event}/rounds/1/show/", None),
        ("PUT", f"{event}/rounds/1/tables/1/", {"seats": [{"code": c, "land": 25} for c in codes]}),
    ]


@pytest.fixture
def for_organisers(league):
    awards = {"awards": [league.award.public_id]}
    return [
        ("POST", "decisions/", {"admission": "approved", "players": [league.pending.public_id]}),
        ("POST", f"booklets/{league.anna.booklets.get().serial}/check-in/", None),
        *(("POST", f"awards/{step}/", awards) for step in ("pack", "unpack", "post")),
    ]


def tried(caller, request):
    with transaction.atomic():
        response = caller.send(*request)
        transaction.set_rollback(True)
    return response


def test_no_operation_that_takes_a_token_is_missing_here(visitor, for_the_club, for_organisers):
    def operation(method, path):
        return method, resolve(f"/api/v1/{path}").func

    covered = {operation(*request[:2]) for request in (*for_the_club, *for_organisers)}
    covered |= {operation(*it) for it in (*FOR_ANY_USER, *(("GET", path) for path in LISTS))}
    described = [it for path in visitor.read("schema/")["paths"].values() for it in path.values()]
    assert len(covered) == sum({} not in it["security"] for it in described)


def test_visitor_is_asked_for_a_token(visitor, for_the_club, for_organisers):
    lists = [("GET", path) for path in LISTS]
    for request in *for_the_club, *for_organisers, *lists, *FOR_ANY_USER:
        reply = visitor.send(*request)
        assert faults(reply, 401) == [("not_authenticated", None)]
        assert reply["WWW-Authenticate"] == "Bearer"


def test_teacher_may_do_the_clubs_part_and_not_the_organisers(
    as_teacher, as_organiser, for_the_club, for_organisers
):
    for request in for_the_club:
        assert tried(as_teacher, request).status_code < 300, request
    for request in for_organisers:
        assert faults(tried(as_teacher, request), 403) == [("permission_denied", None)]
        assert tried(as_organiser, request).status_code == 200, request
    assert all(as_teacher.results(path) for path in LISTS)


@pytest.mark.parametrize("who", ["another club's teacher", "removed teacher"])
def test_club_does_not_exist_for_an_outsider(who, teacher, club, for_the_club):
    if who == "removed teacher":
        outsider = Caller(teacher)
        managers.remove_manager(actor=SHELL, club=club, manager=teacher)
    else:
        outsider = Caller(stranger := UserFactory())
        ClubFactory(manager=stranger, school=club.school)
    for request in for_the_club:
        errors = outsider.send(*request).json()["errors"]
        assert {error["code"] for error in errors} in ({"not_found"}, {"does_not_exist"}), request
    assert club.public_id not in str(outsider.read("clubs/"))
    for path in LISTS[1:]:
        assert outsider.results(path) == outsider.results(path, club=club.public_id) == []


def test_deactivated_users_token_opens_nothing(as_organiser, organiser):
    organiser.is_active = False
    organiser.save()
    assert faults(as_organiser.get("clubs/"), 401) == [("authentication_failed", None)]


def test_former_organisers_token_is_a_teachers(as_organiser, organiser, club):
    assert len(as_organiser.results("clubs/")) == 1
    organiser.is_organiser = False
    organiser.save()
    assert as_organiser.results("clubs/") == []


def test_session_opens_nothing(visitor, organiser):
    visitor.client.force_login(organiser)
    assert visitor.get("clubs/").status_code == 401


def test_damaged_token_is_refused(visitor, teacher):
    token = token_of(teacher)
    for wrong in token[:-1], f"{token}0", "vuk_\xff\xfe", "a\0b", "two words", "":
        reply = visitor.send("GET", "clubs/", headers={"Authorization": f"Bearer {wrong}"})
        assert faults(reply, 401) == [("authentication_failed", None)]
    body_of(visitor.send("GET", "clubs/", headers={"Authorization": f"bearer {token}"}))
