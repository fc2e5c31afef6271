"""What a typist and a packer can do. `tests/routes/test_staff.py` holds what they cannot."""

import json

import pytest

from tests.api.calling import Caller, body_of
from tests.entry.scans import ink
from tests.factories import UserFactory, duel, earner, make_individual, play
from tests.pages import at, text, url
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.accounts import staff
from vuk_league.league.booklets import check_in
from vuk_league.league.entry.scans import checking, uploading
from vuk_league.league.entry.scans.trays import Tray
from vuk_league.league.models import Award, Club, Job, Row
from vuk_league.printing import orders


@pytest.fixture
def at_desk(client):
    def at_desk(user):
        client.force_login(user)
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
        return client

    return at_desk


def remove(user):
    staff.change_duty(actor=SHELL, user=type(user).objects.get(pk=user.pk), duty=None)


def test_typist_checks_a_booklet_in_and_its_rows_count_at_once(at_desk, typist, anna, bence):
    client, booklet = at_desk(typist), anna.booklets.get()
    assert "Minta Anna" in client.post(at("booklets"), {"scan": booklet.serial}).text
    found = client.get(url("look_up", booklet.serial), {"code": bence.pupil.code}).json()
    assert [person["name"] for person in found["people"]] == ["Minta Bence"]
    lines = [duel(1, bence, 30).as_json()]
    typed = {"version": "0", "lines": lines, "finished": True, "pass_warnings": False}
    client.post(url("desk:booklet", booklet.serial), json.dumps(typed), "application/json")
    assert Row.objects.get().verdict.counts
    assert Row.history.get().history_user == typist


def test_typist_checks_and_accepts_the_desks_scans(typist, anna, bence):
    tray, booklet = Tray(typist), anna.booklets.get()
    ink.scan(booklet, duel(1, bence, 27), ink.smudged(duel(2, bence, 31)), tray=tray)
    ink.accept_sure(tray)
    ink.decide(booklet, 2, duel(2, bence, 31), tray)
    assert booklet.rows.count() == 2


def test_packer_gives_a_missing_address_then_packs_and_posts(at_desk, packer, season, bence):
    club, client = earner(season, bence, address="").club, at_desk(packer)
    address = url("desk:give_address", season)
    client.post(address, {"club": club.public_id, "address": "1000 Újfalu, Új utca 2."})
    page = client.post(address, {"club": club.public_id, "address": "Máshol"}, follow=True)
    assert "has an address by now" in text(page)
    ticked = {"awards": Award.objects.get().public_id}
    client.post(at("pack"), ticked)
    client.post(at("posting"), ticked)
    assert Award.objects.posted().get().parcel.address == "1000 Újfalu, Új utca 2."


def test_packer_gives_no_address_to_a_club_that_is_owed_nothing(at_desk, packer, anna, season):
    Club.objects.update(address="")
    at_desk(packer).post(at("give_address"), {"club": anna.club.public_id, "address": "Máshol"})
    assert Club.objects.get().address == ""


def test_today_shows_each_their_own_work(at_desk, typist, packer, season, bence):
    anna = earner(season, bence)
    make_individual(season, approved=False)
    check_in.receive_booklet(actor=SHELL, booklet=anna.booklets.get())

    def tasks(user):
        return [task.label for task in at_desk(user).get(url("desk:home")).context["tasks"]]

    assert tasks(typist) == ["booklet to type in"]
    assert tasks(packer) == ["card to pack"]
    assert tasks(UserFactory(is_typist=True, is_packer=True)) == tasks(typist) + tasks(packer)


def test_typist_who_teaches_finds_their_club_and_no_other(at_desk, typist, club, anna):
    club.managers.add(typist)
    client = at_desk(typist)
    assert f'href="{url("club:home")}"' in client.get(url("desk:home")).text
    assert client.get(url("club:overview", club)).status_code == 200
    assert client.get(url("club:overview", anna.club)).status_code == 404
    assert client.get(url("club:booklet", club, anna.booklets.get().serial)).status_code == 404


def test_tokens_have_their_owners_job_and_lose_it_at_once(typist, packer, anna, bence):
    for _ in range(4):
        play(anna, bence)
    typing, packing = Caller(typist), Caller(packer)
    arrival = f"booklets/{anna.booklets.get().serial}/check-in/"
    awards = {"awards": [award["id"] for award in packing.results("awards/")]}
    assert body_of(typing.post(arrival))["received_at"]
    assert body_of(packing.post("awards/pack/", awards))["awards"][0]["state"] == "packed"
    assert typing.results("awards/") == packing.results("booklets/") == []
    remove(typist)
    remove(packer)
    assert (
        typing.post(arrival).status_code == packing.post("awards/post/", awards).status_code == 403
    )
    assert typing.results("booklets/") == packing.results("awards/") == []


def test_removed_typists_queued_scans_are_not_accepted(typist, anna, bence, monkeypatch, run_jobs):
    monkeypatch.setattr(checking, "MAX_BOOKLETS_AT_ONCE", 1)
    ink.scan(anna.booklets.get(), duel(1, bence, 27))
    ink.scan(bence.booklets.get(), duel(1, anna, 23))
    job = ink.accept_sure(Tray(typist))
    remove(typist)
    run_jobs()
    job.refresh_from_db()
    assert "lost their access" in job.error
    assert (Row.objects.count(), checking.sure_rows(ink.DESK).count()) == (1, 1)


def test_removed_typists_queued_upload_is_not_read(typist, run_jobs):
    upload = uploading.open_upload(tray=Tray(typist), sizes=[("stack.pdf", 1)], is_final=True)
    jobs.enqueue("scan", {"upload": upload.public_id}, owner=typist)
    remove(typist)
    run_jobs()
    upload.refresh_from_db()
    assert "no longer a typist" in upload.error


def test_removed_organisers_queued_pdf_is_not_made(organiser, anna, season, run_jobs):
    UserFactory(is_organiser=True)
    orders.order_booklets(actor=organiser, season=season)
    remove(organiser)
    run_jobs()
    assert Job.objects.get(kind="print").state == "failed"
