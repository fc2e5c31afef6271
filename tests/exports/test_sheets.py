from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import translation

from tests.factories import (
    ClubFactory,
    make_individual,
    make_reserve,
    make_team,
    members,
    play,
    record,
    retype,
    send,
    write,
)
from tests.pages import at
from vuk_league.league import exports
from vuk_league.league.access import SHELL
from vuk_league.league.entry.results_import import import_results
from vuk_league.league.entry.rows import Line
from vuk_league.league.exports import ExportSubject, Format
from vuk_league.league.models import Opponent, Row
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration.roster_import import import_roster
from vuk_league.league.seasons import opening
from vuk_league.sheets.reading import read_file

every_kind = pytest.mark.parametrize(
    ("language", "file_format"), [("hu", "csv"), ("hu", "xlsx"), ("en", "csv")]
)


def content(season, subject, file_format="csv", language="en"):
    with translation.override(language):
        return exports.export(
            actor=SHELL,
            season=season,
            subject=ExportSubject(subject),
            file_format=Format(file_format),
        ).content


def cells(season, subject, file_format="xlsx"):
    heading, *rows = read_file(content(season, subject, file_format)).rows
    return [dict(zip(heading.cells, row.cells, strict=False)) for row in rows]


@every_kind
def test_entrants_import_again_here_and_into_another_season(season, language, file_format):
    team = make_team(season, "=1+1", club=ClubFactory(school__om_code="027123"))
    make_reserve(team, "Szőke Győző", class_label="4.b")
    make_individual(season, "Szűcs Örsi", class_label="1/13")
    make_individual(season, approved=False)
    file = content(season, "entrants", file_format, language)

    assert import_roster(actor=SHELL, season=season, table=read_file(file)).added == 0
    other = opening.start_season(actor=SHELL, name="2027/28")
    assert import_roster(actor=SHELL, season=other, table=read_file(file)).added == 6
    assert cells(other, "entrants") == cells(season, "entrants")


@every_kind
def test_results_import_again_as_the_same_rows(season, language, file_format):
    anna, *others = (make_individual(season) for _ in range(6))
    play(anna, others[0], 27, 23)
    write(anna, others[1], 30, 20, on=date(2027, 2, 3), conceded=True)
    write(anna, [Opponent(o.pupil.code, 60, n < 2) for n, o in enumerate(others)], 60)
    file = content(season, "results", file_format, language)
    before = cells(season, "results")

    again = import_results(actor=SHELL, season=season, table=read_file(file))
    assert (again.lines, again.added, again.changed, again.removed) == (4, 0, 0, 0)
    Row.objects.all().delete()
    assert import_results(actor=SHELL, season=season, table=read_file(file)).added == 4
    assert cells(season, "results") == before


@pytest.mark.parametrize("wrong", [123456, 4321])
def test_results_import_again_with_a_code_that_was_kept_as_written(season, wrong):
    kept = Line(1, date(2026, 10, 5), 30, (Opponent(wrong, 20, True),), keep_codes=True)
    retype(make_individual(season).booklets.get(), [kept])
    file = content(season, "results", "csv", "hu")
    before = cells(season, "results")

    unmarked = read_file(file.replace(b";x", b";"))
    assert import_results(actor=SHELL, season=season, table=unmarked).added == 0
    Row.objects.all().delete()
    with pytest.raises(Refusal, match=str(wrong)):
        import_results(actor=SHELL, season=season, table=unmarked)
    assert import_results(actor=SHELL, season=season, table=read_file(file)).added == 1
    assert cells(season, "results") == before


def test_results_import_again_though_their_player_is_no_longer_approved(season):
    anna = make_individual(season)
    write(anna, make_individual(season), 30, 20)
    file = content(season, "results", "csv", "hu")
    season.players.filter(pk=anna.pk).update(admission="pending")
    assert import_results(actor=SHELL, season=season, table=read_file(file)).lines == 1


def test_tables_have_ranks_and_real_names_and_text_stays_text(season):
    team = make_team(season, "=1+1")
    anna = make_individual(season, "Minta Anna")
    play(members(team)[0], anna)
    (row,) = cells(season, "teams")
    assert (row["rank"], row["team"], row["points"], row["land gained"]) == (1, "=1+1", 3, 25)
    assert b';"\t=1+1";' in content(season, "teams")
    (row,) = cells(season, "individuals")
    assert (row["name"], row["code"], row["points"]) == ("Minta Anna", anna.pupil.code, 1)


def test_awards_leave_out_the_withdrawn_and_mark_the_groundless(season):
    rival, *players = (make_individual(season) for _ in range(4))
    for player in players:
        record(player, rival, wins=4)
    send(players[0])
    for player in players[:2]:
        record(player, rival, wins=1)
    assert {row["code"]: row["status"] for row in cells(season, "awards")} == {
        players[0].pupil.code: "posted without ground",
        players[2].pupil.code: "earned",
    }


def test_too_long_a_workbook_is_refused_in_favour_of_csv(season, monkeypatch):
    monkeypatch.setattr(exports, "MAX_WORKBOOK_ROWS", 3)
    make_team(season)
    with pytest.raises(Refusal, match="Choose CSV"):
        content(season, "entrants", "xlsx")
    assert len(cells(season, "entrants", "csv")) == 4


def test_teacher_cannot_export(season, teacher):
    with pytest.raises(PermissionDenied):
        exports.export(
            actor=teacher, season=season, subject=ExportSubject.TEAMS, file_format=Format.CSV
        )


def test_export_is_a_download_named_for_the_season(desk, season):
    response = desk.get(at("export", "results", "xlsx"))
    assert response["Content-Disposition"] == 'attachment; filename="vuk-2026-27-results.xlsx"'
    assert desk.get(at("export", "results", "pdf")).status_code == 404
