import re
from datetime import date

from tests.factories import (
    earner,
    write,
)
from tests.pages import at, confirm, text
from vuk_league.engine import RULING_CHOICES
from vuk_league.league.models import Award, Season
from vuk_league.web.seasons.forms import RulingsForm


def test_every_ruling_of_the_engine_can_be_chosen():
    offered = {name: tuple(dict(f.choices)) for name, f in RulingsForm.base_fields.items()}
    assert offered == RULING_CHOICES


def test_scoring_takes_a_decimal_comma_and_is_applied_only_after_the_preview(desk, season, bence):
    earner(season, bence)
    typed = {
        "win_points": "2,25",
        "draw_points": "1",
        "loss_points": "0",
        "points_per_km2": "0",
        "opponent_limit": "10",
    }
    shown = text(desk.post(at("scoring"), typed))
    assert all(part in shown for part in ("Points for a win 3 2.25", "1 withdrawn", "12 → 9"))
    assert 'value="2,25"' in desk.post(at("scoring"), typed | {"step": "edit"}).text
    assert Award.objects.to_pack().exists()
    confirm(desk, at("scoring"), typed, step="apply")
    assert not Award.objects.to_pack().exists()


def test_dates_form_takes_several_deadlines_and_keeps_them_when_refused(desk, season):
    typed = {
        "starts_on": "2026-09-01",
        "ends_on": "2027-08-31",
        "registration_opens_on": "2026-09-01",
        "registration_closes_on": "2027-09-30",
        "deadlines": ["2027-06-15", "", "2027-01-31", "2027-01-31"],
    }
    refused = desk.post(at("dates"), typed)
    assert "Registration must end by" in refused.text
    assert 'value="2027-01-31"' in refused.text
    confirm(desk, at("dates"), typed | {"registration_closes_on": "2027-03-01"}, step="apply")
    assert [d.due_on for d in season.deadlines.all()] == [date(2027, 1, 31), date(2027, 6, 15)]


def test_faulty_award_rule_is_marked_on_its_own_line(desk, season):
    formset = desk.get(at("award_rules")).context["form"]
    fields = [field for form in (formset.management_form, *formset) for field in form]
    typed = {field.html_name: field.value() for field in fields if field.value() is not None}
    assert "Nothing would change" in desk.post(at("award_rules"), typed).text
    twin = {"form-9-card": "2. szintkártya", "form-9-basis": "career_points", "form-9-threshold": 5}
    refused = desk.post(at("award_rules"), typed | twin | {"form-0-remove": "on"})
    assert [list(errors) for errors in refused.context["form"].errors] == [[]] * 9 + [["card"]]


def test_closing_shows_the_top_places_and_reopening_what_it_undoes(desk, season, bence):
    anna = earner(season, bence, "Minta Anna")
    write(bence, anna, 0, 50)
    page = text(desk.get(at("close")))
    assert re.search(r"Minta Anna .* 12 25% \(3\)", page)
    assert "The season is not over" in page
    desk.post(at("close"))
    write(bence, anna, on=date(2026, 11, 5))
    assert "1 late row waits" in text(desk.get("/desk/"))
    page = text(desk.get(at("reopen")))
    assert "1 row typed in after the close is let in" in page
    assert "2 cards for placings, not yet packed, are withdrawn" in page
    desk.post(at("reopen"))
    assert not Season.objects.get().is_closed
