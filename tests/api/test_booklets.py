from io import BytesIO

import pikepdf

from tests.api.calling import body_of, faults
from tests.factories import make_individual
from vuk_league.league.models import Booklet, Job


def test_checking_in_twice_changes_nothing(as_organiser, season, clock):
    serial = make_individual(season).booklets.get().serial
    first = body_of(as_organiser.post(f"booklets/{serial}/check-in/"))
    clock.shift(60)
    assert first["state"] == "received"
    assert body_of(as_organiser.post(f"booklets/{serial}/check-in/")) == first


def test_booklets_token_is_never_told(as_organiser, season):
    player = make_individual(season)
    listed = str(as_organiser.read("booklets/"))
    assert str(player.pupil.code) in listed
    assert player.booklets.get().token not in listed
    assert player.pupil.token not in listed


def test_lost_booklet_is_replaced(as_teacher, season, club):
    player = make_individual(season, club=club).public_id
    body_of(as_teacher.post("booklets/", {"player": player, "last_is_lost": True}), 201)
    listed = as_teacher.results("booklets/", player=player)
    assert [booklet["state"] for booklet in listed] == ["lost", "issued"]


def test_pdf_is_ordered_followed_and_downloaded(as_teacher, season, club, run_jobs):
    player = make_individual(season, club=club)
    make_individual(season, club=club)
    order = {"season": season.slug, "club": club.public_id, "only": player.public_id}
    (job,) = body_of(as_teacher.post("print-jobs/", order), 202)["jobs"]
    address = f"print-jobs/{job['id']}/"
    assert faults(as_teacher.get(f"{address}file/")) == [("not_ready", None)]
    run_jobs()
    assert as_teacher.read(address) == job | {"state": "done", "done": 1, "total": 1}

    as_teacher.send("HEAD", f"{address}file/")
    assert not Booklet.objects.exclude(printed_at=None).exists()
    file = as_teacher.send("GET", f"{address}file/", headers={"Accept": "application/pdf"})
    assert file["Content-Type"] == "application/pdf"
    with pikepdf.open(BytesIO(file.getvalue())) as pdf:
        assert len(pdf.pages) > 1
    assert Booklet.objects.exclude(printed_at=None).get().player == player


def test_failed_job_says_why_instead_of_a_file(as_teacher, league):
    Job.objects.filter(pk=league.job.pk).update(state="failed", error="Out of paper.")
    reply = as_teacher.get(f"print-jobs/{league.job.public_id}/file/")
    assert body_of(reply, 422)["errors"] == [
        {"code": "refused", "detail": "Out of paper.", "attr": None}
    ]


def test_only_an_organiser_prints_for_every_club(as_teacher, as_organiser, league):
    order = {"season": "2026-27"}
    assert as_teacher.post("print-jobs/", order).status_code == 403
    (job,) = body_of(as_organiser.post("print-jobs/", order), 202)["jobs"]
    assert as_teacher.get(f"print-jobs/{job['id']}/").status_code == 404
