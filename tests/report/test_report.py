from datetime import UTC, date, datetime
from io import BytesIO

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pypdfium2 import PdfDocument

from tests.branding.looks import brand
from tests.factories import (
    DAY,
    ClubFactory,
    duel,
    give_result,
    import_lines,
    make_individual,
    make_team,
    next_year,
    play,
    record,
    seat_at_table,
    send,
    write,
)
from tests.pages import at, text, url
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import check_in
from vuk_league.league.models import League
from vuk_league.league.privacy.consent import record_consent
from vuk_league.league.registration import admissions
from vuk_league.league.report import Proportion, season_report
from vuk_league.league.review.voiding import void_rows
from vuk_league.league.seasons.closing import close_season
from vuk_league.printing.charts import Compared, Comparison
from vuk_league.printing.report import ReportParts


def figures(season):
    return season_report(actor=SHELL, season=season).this


def parts(season):
    return ReportParts(season_report(actor=SHELL, season=season))


def lines(chart):
    return {line.label: (line.this, line.last) for line in chart.lines}


@pytest.fixture
def second(season, clock, anna, bence):
    """In mid-November. Two of three clubs are back, and last season had five games."""
    make_individual(season, club=ClubFactory(school__county="zala"))
    record(anna, bence, wins=4)
    write(anna, bence, on=date(2027, 2, 1))
    send(anna)
    clock.move_to(datetime(2027, 11, 15, tzinfo=UTC))
    again = next_year(anna, bence)
    play(*again, on=date(2027, 10, 4))
    return again[0].season


def test_entrants_are_the_approved_by_county_and_grade(season):
    make_team(season, class_label=["3.a", "3.a", "4.a", "4.b"])
    make_individual(season, club=ClubFactory(school__county=""))
    make_individual(season, club=ClubFactory(is_household=True, school__county="zala"))
    make_individual(season, approved=False)
    admissions.withdraw_player(actor=SHELL, player=make_individual(season), on=DAY)
    counted = figures(season)
    assert (counted.entrants, counted.teams, counted.clubs) == (6, 1, 2)
    assert counted.by_grade == {3: 2, 4: 2, 8: 2}
    assert [(line.label, line.this) for line in parts(season).counties.lines] == [
        ("Baranya", 4),
        ("Zala", 1),
        ("County not known", 1),
    ]


def test_game_counts_once_however_it_is_told(season, anna, bence):
    play(anna, bence)
    import_lines(anna, duel(1, bence, 50))
    give_result(seat_at_table(anna, bence, on=date(2026, 11, 3)), 30, 20)
    invented = write(anna, bence, on=date(2026, 11, 20))
    half_void, _witness = play(anna, bence, on=date(2026, 9, 9))
    void_rows(actor=SHELL, rows=[invented, half_void], reason="Kitalált.")
    write(anna, make_individual(season, approved=False))
    months = lines(parts(season).months)
    shown = [months[name][0] for name in ("September", "October", "November", "December", "May")]
    assert shown == [1, 1, 1, 0, None]


def test_booklet_is_returned_once_it_arrives_or_is_typed(season, anna, bence):
    lost = make_individual(season)
    check_in.receive_booklet(actor=SHELL, booklet=bence.booklets.get())
    check_in.mark_away(actor=SHELL, booklet=lost.booklets.get(), lost=True)
    write(anna, bence, finished=True)
    assert figures(season).booklets_returned == (2, 3)


@pytest.mark.parametrize(
    ("part", "whole", "percent"),
    [(0, 0, None), (0, 9, 0), (1, 999, 1), (1, 8, 13), (998, 999, 99), (9, 9, 100)],
)
def test_share_is_nought_or_a_hundred_only_if_it_really_is(part, whole, percent):
    assert Proportion(part, whole).percent == percent


def test_each_figure_stands_beside_last_seasons(second):
    shown = parts(second)
    assert lines(shown.counties) == {"Baranya": (2, 2), "Zala": (0, 1)}
    assert [lines(shown.grades)[f"Grade {n}"] for n in (8, 9)] == [(0, 3), (2, 0)]
    assert [lines(shown.months)[name] for name in ("October", "February")] == [(1, 4), (None, 1)]
    assert lines(shown.shares) == {
        "Booklets returned": (100, 33),
        "Clubs that came back": (67, None),
    }
    assert lines(shown.cards)["Level cards posted"] == (0, 1)


def test_half_run_season_is_not_shown_as_a_fall(second):
    assert parts(second).report.games_by_now_last_season == 4
    assert {line.change for line in parts(second).headlines} == {""}
    close_season(actor=SHELL, season=second)
    assert [line.change for line in parts(second).headlines] == [
        "−33%",
        "",
        "−33%",
        "−80%",
        "−100%",
    ]


def test_leap_day_has_a_day_to_compare_with(second, clock):
    clock.move_to(datetime(2028, 2, 29, 12, tzinfo=UTC))
    assert parts(second).report.games_by_now_last_season == 5


def test_empty_and_first_seasons_say_so(desk, season):
    assert "Nothing to report yet" in text(desk.get(at("report")))
    make_individual(season)
    page = text(desk.get(at("report")))
    assert "It is the first season" in page
    assert "Clubs that came back –" in page


def test_charts_start_at_nought_and_stay_in_their_frame():
    chart = Comparison("", "", [Compared("a", 5000, 2500), Compared("b", 1, None)], has_last=True)
    assert [(this, last) for _line, this, last in chart.bars] == [(299, 149.5), (1, 0)]
    tall, half, tiny = chart.uprights
    assert (tall.height, tiny.height) == (2 * half.height, 1)
    assert chart.gridlines[-1].y <= tall.y < chart.gridlines[0].y == tall.y + tall.height


def test_page_keeps_its_query_count(desk, second, organiser):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert desk.get(url("desk:report", second)).status_code == 200
        return len(made)

    desk.force_login(organiser)
    queries()
    before = queries()
    vas, pest = (
        make_individual(second, club=ClubFactory(school__county=c)) for c in ("vas", "pest")
    )
    play(vas, pest, on=date(2027, 9, 9))
    assert queries() == before


@pytest.mark.thorough
def test_page_and_pdf_bear_the_leagues_name_and_no_childs(desk, organiser, second, anna):
    League.change(name_en="Forest Cup", colour="#1b3a80")
    record_consent(actor=SHELL, pupils=[anna.pupil])
    desk.force_login(organiser)
    page = desk.get(url("desk:report", second))
    assert 'fill="#1b3a80"' in page.text
    pdf = PdfDocument(BytesIO(desk.get(url("desk:report_pdf", second)).getvalue()))
    printed = " ".join(each.get_textpage().get_text_range() for each in pdf)
    for shown in (text(page), printed):
        assert all(part in shown for part in ("Forest Cup", "2026/27", "67%", "Each game once"))
        assert not any(part in shown for part in ("Anna", anna.pupil.alias, anna.club.school.name))


@pytest.mark.thorough
def test_pdf_with_a_logo_logs_no_error(desk, season, caplog):
    brand()
    assert desk.get(url("desk:report_pdf", season)).status_code == 200
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def test_it_is_the_organisers(teacher, season):
    with pytest.raises(PermissionDenied):
        season_report(actor=teacher, season=season)
