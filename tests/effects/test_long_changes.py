"""A change that is too long for a request is previewed and applied by the worker."""

import re

import pytest
from django.core.cache import cache
from django.urls import reverse
from playwright.sync_api import expect

from tests.factories import DAY, duel, make_individual, propose, record, write
from tests.pages import at, markup, seen, text
from tests.standings.derived import points
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.effects import comparing, errands
from vuk_league.league.entry import acceptance, results_import
from vuk_league.league.models import Job, Row, Season
from vuk_league.league.seasons import closing
from vuk_league.league.standings import steps
from vuk_league.league.upkeep import health
from vuk_league.web.effects import showing

FOUR_FOR_A_WIN = {
    "win_points": "4",
    "draw_points": "2",
    "loss_points": "1",
    "points_per_km2": "0",
    "opponent_limit": "10",
}
WAITING = "Working out what would happen"


@pytest.fixture(autouse=True)
def _everything_is_long(monkeypatch):
    monkeypatch.setattr(errands, "MAX_PLAYERS_AT_ONCE", 0)
    monkeypatch.setattr(acceptance, "MAX_BOOKLETS_AT_ONCE", 0)
    monkeypatch.setattr(results_import, "MAX_LINES_AT_ONCE", 0)
    monkeypatch.setattr(steps, "MAX_PUPILS_A_STEP", 1)


@pytest.fixture
def look(desk, run_jobs):
    """Asks for a preview, waits for it, and gives its page and the form that shows it."""

    def look(address, typed):
        waiting = desk.post(address, typed)
        assert WAITING in text(waiting)
        assert 'name="seen"' not in waiting.text
        run_jobs()
        typed = typed | {"effect_job": re.search(r'"effect_job" value="(\w+)', waiting.text)[1]}
        return desk.post(address, typed), typed

    return look


@pytest.fixture
def apply(desk, look):
    def apply(typed=FOUR_FOR_A_WIN):
        page, typed = look(at("scoring"), typed)
        return desk.post(at("scoring"), typed | {"step": "apply", "seen": seen(page)})["Location"]

    return apply


def sheet(*games):
    lines = (f"{one};{DAY};50;{other};0" for one, other in games)
    return {"pasted": "\n".join(["játékos;dátum;terület;ellenfél;ellenfél területe", *lines])}


def test_scoring_is_changed_by_the_worker_with_its_progress_shown(
    desk, apply, run_jobs, anna, bence
):
    record(anna, bence, wins=2)
    record(bence, anna, losses=2)
    progress = apply()
    assert "Waiting for its turn" in text(desk.get(progress))
    assert Season.objects.get().win_points == 3
    run_jobs()
    assert "The change has been applied" in text(desk.get(progress))
    assert (points(anna), Job.objects.latest("pk").total) == (8, 2)


def test_pages_of_a_preview_come_from_what_was_kept(desk, look, season, anna, bence, monkeypatch):
    monkeypatch.setattr(showing, "LINES_A_PAGE", 1)
    monkeypatch.setattr(comparing, "MAX_KEPT_LINES", 2)
    last = make_individual(season, "Minta Csaba")
    for player, wins in ((anna, 3), (bence, 2), (last, 1)):
        record(player, make_individual(season), wins=wins)
    first, typed = look(at("scoring"), FOUR_FOR_A_WIN)
    assert all(part in text(first) for part in ("9 → 12", "change: 3", "Not listed: 1"))
    record(bence, anna, wins=1)
    assert "6 → 8" in text(desk.post(at("scoring"), typed | {"effect_page": 2}))
    assert not Job.objects.filter(kind="change_settings", state="queued").exists()


def test_kept_preview_serves_neither_other_figures_nor_after_its_hour(desk, look, anna):
    _page, typed = look(at("scoring"), FOUR_FOR_A_WIN)
    assert WAITING in text(desk.post(at("scoring"), typed | {"win_points": "5"}))
    cache.clear()
    assert WAITING in text(desk.post(at("scoring"), typed))


def test_refusal_in_the_worker_is_shown_on_the_form(look, anna):
    page, _typed = look(at("scoring"), FOUR_FOR_A_WIN | {"loss_points": "9"})
    assert page.context["form"].errors
    assert 'name="loss_points" value="9"' in page.text


def test_second_click_and_second_run_change_nothing_more(desk, look, run_jobs, anna, bence):
    page, typed = look(at("spreadsheet"), sheet((anna.pupil.code, bence.pupil.code)))
    assert "0 → 3" in text(page)
    clicks = {desk.post(at("spreadsheet"), typed | {"seen": seen(page)}).url for _ in range(2)}
    run_jobs()
    job = Job.objects.latest("pk")
    Job.objects.filter(pk=job.pk).update(state="queued")
    jobs.run(job.pk)
    assert "The change has been applied" in text(desk.get(clicks.pop()))
    assert (clicks, Row.objects.count(), points(anna)) == (set(), 1, 3)
    assert str(anna.pupil.code) not in str(Job.objects.get(pk=job.pk).params.get("errand"))


def test_change_is_not_made_if_it_would_now_grant_a_card(desk, look, run_jobs, season, anna, bence):
    page, typed = look(at("spreadsheet"), sheet((anna.pupil.code, bence.pupil.code)))
    progress = desk.post(at("spreadsheet"), typed | {"seen": seen(page)}).url
    record(anna, make_individual(season), wins=3)
    run_jobs()
    told = text(desk.get(progress))
    assert all(part in told for part in ("Nothing has been changed", "no longer what you saw"))
    assert points(anna) == 9
    assert "Importing results: it has failed" in text(desk.get("/desk/"))
    page, typed = look(at("spreadsheet"), sheet((anna.pupil.code, bence.pupil.code)))
    desk.post(at("spreadsheet"), typed | {"seen": seen(page)})
    assert re.findall("Importing results: (.{5})", text(desk.get("/desk/"))) == ["under"]
    run_jobs()
    assert "Importing results" not in text(desk.get("/desk/"))


def test_unrelated_booklet_does_not_stop_a_change(apply, run_jobs, season, anna, bence):
    write(anna, bence)
    apply()
    write(bence, make_individual(season))
    run_jobs()
    assert (points(anna), points(bence)) == (4, 4)


def test_witness_typed_meanwhile_does_not_stop_an_import(desk, look, run_jobs, anna, bence):
    page, typed = look(at("spreadsheet"), sheet((anna.pupil.code, bence.pupil.code)))
    desk.post(at("spreadsheet"), typed | {"seen": seen(page)})
    write(bence, anna, 0, 50)
    run_jobs()
    assert anna.pupil.rows.get().verdict.status == "confirmed"


def test_preview_that_another_setting_has_overtaken_is_made_again(
    desk, look, apply, run_jobs, anna
):
    page, typed = look(at("scoring"), FOUR_FOR_A_WIN)
    apply(FOUR_FOR_A_WIN | {"win_points": "3", "opponent_limit": "5"})
    run_jobs()
    again = text(desk.post(at("scoring"), typed | {"step": "apply", "seen": seen(page)}))
    assert all(part in again for part in ("A setting has changed", WAITING))


def test_preview_is_found_again_until_somebody_saves(desk, look, anna, bence):
    page, _typed = look(at("scoring"), FOUR_FOR_A_WIN)
    assert seen(desk.post(at("scoring"), FOUR_FOR_A_WIN)) == seen(page)
    write(anna, bence)
    assert WAITING in text(desk.post(at("scoring"), FOUR_FOR_A_WIN))


def test_waiting_page_says_when_no_worker_runs(desk, apply, anna):
    progress = apply()
    assert "data-stuck>" in markup(desk.get(progress))
    health.note_worker_is_up()
    assert "data-stuck hidden>" in markup(desk.get(progress))


def test_organiser_who_has_left_changes_nothing(apply, run_jobs, organiser, anna):
    apply()
    organiser.is_organiser = False
    organiser.save()
    run_jobs()
    assert (Season.objects.get().win_points, Job.objects.latest("pk").state) == (3, "failed")


def test_faults_of_a_long_file_are_listed_by_line(look, anna):
    page, _typed = look(at("spreadsheet"), sheet((100009, anna.pupil.code)))
    assert "Line 2: The player&#x27;s code, 100009, belongs to nobody" in text(page)


def test_large_batch_is_opened_without_being_tried(desk, run_jobs, anna, bence):
    propose(SHELL, anna.booklets.get(), duel(1, bence, 50))
    batch = anna.club.batches.get()
    address, version = at("batch", batch.public_id), {"version": batch.version}
    opened = text(desk.get(address))
    assert all(part in opened for part in ("This batch is large", "Minta Bence"))
    assert "Accept the batch" not in opened
    awaited = desk.post(address, version | {"look": ""}).url
    assert WAITING in text(desk.get(awaited))
    run_jobs()
    page = desk.get(awaited)
    assert all(part in text(page) for part in ("0 → 3", "unwitnessed"))
    desk.post(address, version | {"seen": seen(page)})
    run_jobs()
    assert points(anna) == 3


@pytest.mark.parametrize("looks", [True, False])
def test_reopening_lets_the_late_rows_in(desk, run_jobs, season, anna, bence, looks):
    closing.close_season(actor=SHELL, season=season)
    write(anna, bence)
    typed = {}
    if looks:
        awaited = desk.post(at("reopen"), {"look": ""}).url
        run_jobs()
        typed = {"seen": seen(desk.get(awaited))}
    desk.post(at("reopen"), typed)
    assert Season.objects.get().is_closed
    run_jobs()
    assert (Season.objects.get().is_closed, points(anna)) == (False, 3)


def test_pages_follow_the_worker_by_themselves(page, sign_in, run_jobs, organiser, anna, bence):
    sign_in(organiser)
    page.goto(at("spreadsheet"))
    page.locator("#pasted").fill(sheet((anna.pupil.code, bence.pupil.code))["pasted"])
    page.get_by_role("button", name="Show what it would do").click()
    expect(page.get_by_text(WAITING)).to_be_visible()
    run_jobs()
    page.get_by_role("button", name="Import the results").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    run_jobs()
    page.get_by_role("link", name="Go on").click()
    expect(page).to_have_url(re.compile(reverse("desk:review", args=["2026-27"])))
    assert points(anna) == 3
