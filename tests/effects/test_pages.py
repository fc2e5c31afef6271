from django.urls import reverse

from tests.factories import DAY, make_individual, make_team, members, propose, record, write
from tests.pages import at, confirm, seen, text
from vuk_league.league.access import SHELL
from vuk_league.league.codes import with_check_digit
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Job, Opponent, Pupil, Row, Season
from vuk_league.league.seasons import closing, opening
from vuk_league.web.effects import showing
from vuk_league.web.seasons.forms import DatesForm

SCORING = {
    "win_points": "3",
    "draw_points": "2",
    "loss_points": "1",
    "points_per_km2": "0",
    "opponent_limit": "10",
}
APPLY = {"step": "apply"}


def type_a_win(player, opponent):
    propose(SHELL, player.booklets.get(), Line(1, DAY, 50, (Opponent(opponent.pupil.code, 0),)))
    return player.club.batches.get()


def test_setting_applied_in_another_tab_is_not_reverted_unseen(desk, season):
    first, second = SCORING | {"win_points": "4"}, SCORING | {"opponent_limit": "5"}
    tabs = [
        typed | APPLY | {"seen": seen(desk.post(at("scoring"), typed))} for typed in (first, second)
    ]
    desk.post(at("scoring"), tabs[1])
    again = desk.post(at("scoring"), tabs[0])
    assert "A setting has changed since you looked" in text(again)
    assert "Games that count against one opponent 5 10" in text(again)
    assert Season.objects.values_list("win_points", "opponent_limit").get() == (3, 5)
    desk.post(at("scoring"), tabs[0] | {"seen": seen(again)})
    assert Season.objects.get().win_points == 4


def test_nothing_is_applied_without_its_own_preview(desk, season):
    other = seen(desk.post(at("scoring"), SCORING | {"win_points": "4"}))
    for fingerprint in ("", other):
        desk.post(at("scoring"), SCORING | APPLY | {"win_points": "5", "seen": fingerprint})
    assert Season.objects.get().win_points == 3


def test_dates_move_no_neighbour_that_their_preview_left_alone(desk, season, anna, bence):
    following = opening.start_season(actor=SHELL, name="2027/28")
    typed = DatesForm.stored(season) | {"ends_on": "2027-07-31", "registration_closes_on": DAY}
    page = desk.post(at("dates"), typed)
    write(anna, with_check_digit(99999), on=season.ends_on)
    again = desk.post(at("dates"), typed | APPLY | {"seen": seen(page)})
    assert all(part in text(again) for part in ("Look again", "The days of 2027/28 would change"))
    assert Season.objects.get(pk=following.pk).span == following.span


def test_new_card_is_added_as_it_was_previewed(desk, season, anna, bence):
    write(anna, bence)
    formset = desk.get(at("award_rules")).context["form"]
    fields = [field for form in (formset.management_form, *formset) for field in form]
    typed = {field.html_name: field.value() for field in fields if field.value() is not None}
    typed |= {"form-9-card": "Róka", "form-9-basis": "career_points", "form-9-threshold": 1}
    confirm(desk, at("award_rules"), typed, **APPLY)
    assert anna.pupil.awards.get().card == "Róka"


def test_long_effect_is_paged(desk, season, anna, bence, monkeypatch):
    monkeypatch.setattr(showing, "LINES_A_PAGE", 1)
    record(anna, bence, wins=2)
    record(bence, make_individual(season), wins=1)
    typed = SCORING | {"win_points": "4"}
    pages = [text(desk.post(at("scoring"), typed | {"effect_page": n})) for n in (1, 2)]
    assert [("Minta Anna" in page, "Minta Bence" in page) for page in pages] == [
        (True, False),
        (False, True),
    ]


def test_batch_is_looked_at_again_when_a_witness_has_come(desk, season, anna, bence):
    batch, queued = type_a_win(anna, bence), Job.objects.count()
    url = reverse("desk:batch", args=[season.slug, batch.public_id])
    page = desk.get(url)
    assert "0 → 3" in text(page)
    assert Job.objects.count() == queued
    write(bence, anna)
    again = desk.post(url, {"version": batch.version, "seen": seen(page)}, follow=True)
    assert all(part in text(again) for part in ("The effect has changed", "0 → 1", "3 → 1"))
    desk.post(url, {"version": batch.version, "seen": seen(again)})
    assert Row.objects.count() == 2


def test_import_tells_its_effect_and_imports_only_that(desk, season, anna, bence):
    def sheet(day):
        line = f"{anna.pupil.code};{day};50;{bence.pupil.code};0"
        return {"pasted": f"játékos;dátum;terület;ellenfél;ellenfél területe\n{line}"}

    page = desk.post(at("spreadsheet"), sheet(DAY))
    assert "0 → 3" in text(page)
    other_file = desk.post(at("spreadsheet"), sheet("2026-11-11") | {"seen": seen(page)})
    assert "Look again" in text(other_file)
    write(bence, anna)
    again = desk.post(at("spreadsheet"), sheet(DAY) | {"seen": seen(page)})
    assert all(part in text(again) for part in ("Look again", "3 → 1"))
    assert not anna.pupil.rows.exists()
    desk.post(at("spreadsheet"), sheet(DAY) | {"seen": seen(again)})
    assert anna.pupil.rows.get().played_on == DAY


def test_merge_tells_what_the_two_teams_gain_and_lose(desk, season, anna):
    one, other = (members(make_team(season, name))[0] for name in ("Sasok", "Rókák"))
    record(other, anna, wins=3)
    url = f"{reverse('desk:merge_pupils')}?id={one.pupil.public_id}&id={other.pupil.public_id}"
    page = text(desk.post(url, {"keep": one.pupil.public_id}))
    assert f"Sasok {one.club} 0 → 9 2. → 1." in page
    assert f"Rókák {other.club} members: 4 → 3 9 → 0 1. → 2." in page
    assert not Pupil.objects.exclude(merged_into=None).exists()


def test_reopening_shows_on_request_what_the_late_rows_do(desk, season, anna, bence):
    closing.close_season(actor=SHELL, season=season)
    write(anna, bence)
    page = desk.get(at("reopen"), {"effect_page": 1})
    assert "0 → 3" in text(page)
    desk.post(at("reopen"), {"seen": seen(page)})
    assert not Season.objects.get().is_closed


def test_closing_names_unsent_work_and_the_teacher_is_told_its_fate(
    desk, season, clock, teacher, club, bence
):
    type_a_win(make_individual(season, club=club), bence)
    page = text(desk.get(at("close")))
    assert "1 club has typed results and not sent them" in page
    assert f"{club} : 1 booklet" in page
    desk.post(at("close"))
    opening.start_season(actor=SHELL, name="2027/28")
    clock.move_to("2027-09-10")
    desk.force_login(teacher)
    for query in ({}, {"season": season.slug}):
        page = text(desk.get(reverse("club:results", args=[club.public_id]), query))
        assert "The 2026/27 season was closed before 1 booklet that you typed" in page
