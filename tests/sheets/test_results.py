from datetime import date

import pytest

from vuk_league.sheets.accounting import Account
from vuk_league.sheets.reading import read_file, read_text
from vuk_league.sheets.results import ResultLine, ResultSide, read_results
from vuk_league.sheets.writing import write_xlsx

SEASON = (date(2026, 9, 1), date(2027, 8, 31))
DAY = date(2026, 10, 5)
SHORT = "játékos;dátum;terület;ellenfél;ellenfél területe"
FULL = f"{SHORT};ellenfél 2;ellenfél 2 területe;feladta;füzet;sor"
GAME = ResultLine(2, 100001, DAY, 50, (ResultSide(200002, 0),), frozenset(), None, None)


def read(*lines):
    account = Account()
    found = read_results(read_text("\n".join(lines)), account, within=SEASON)
    assert not account.questions
    return found


@pytest.mark.parametrize(
    "header",
    [
        FULL,
        "player;date;land;opponent;opponent land;opponent_2;opponent_2_land;conceded;booklet;row",
        "Játékos kódja;Dátum;Terület (km²);1. ellenfél;1. ellenfél területe;"
        "2. ellenfél kódja;Ellenfél területe 2;Feladta;Füzetszám;Sorszám",
    ],
)
def test_every_column_is_read(header):
    lines, faults = read(
        header, "100001;okt. 5.;30 km2;200002;20;300003;0;200002, 300 003;400004;7"
    )
    sides = (ResultSide(200002, 20), ResultSide(300003, 0))
    assert lines == [ResultLine(2, 100001, DAY, 30, sides, frozenset({200002, 300003}), 400004, 7)]
    assert faults == []


def test_a_workbooks_numbers_and_dates_are_read():
    data = write_xlsx(FULL.split(";"), [[100001, DAY, 50, 200002, 0]], title="Eredmények")
    assert read_results(read_file(data), Account(), within=SEASON) == ([GAME], [])


def test_two_equal_lines_are_two_games():
    lines, _ = read(SHORT, *["100001;10.05;50;200002;0"] * 2)
    assert [line.line for line in lines] == [2, 3]


def test_repeated_headers_totals_and_notes_are_not_faults():
    assert read(SHORT, "100001;10.05;50;200002;0", SHORT, "Összesen;;50;;0", "Írta: Éva") == (
        [GAME],
        [],
    )


def test_one_clear_date_settles_the_others():
    lines, _ = read(SHORT, "100001;10/11/2026;50;200002;0", "100001;25/11/2026;50;200002;0")
    assert lines[0].played_on == date(2026, 11, 10)


@pytest.mark.parametrize(
    ("line", "codes"),
    [
        (
            "x;10/11/2026;27,5;200002;-3",
            "code_unreadable date_ambiguous land_not_whole land_out_of_range",
        ),
        ("100001;10.05;50", "cell_missing cell_missing"),
        ("100001", "cell_missing cell_missing cell_missing cell_missing"),
        ("100001;10.05;50;200002;0;300003", "cell_missing"),
        ("100001;10.05;50;100001;0", "player_repeated"),
        ("100001;10.05;50;200002;0;;;igen", "conceded_unreadable"),
        ("100001;10.05;50;200002;0;;;300003", "conceded_stranger"),
        ("100001;10.05;50;200002;0;;;;400004", "cell_missing"),
        ("100001;10.05;50;200002;0;;;;400004;1", "row_repeated"),
    ],
)
def test_every_fault_of_a_line_is_named(line, codes):
    lines, faults = read(FULL, "100001;10.05;50;200002;0;;;;400004;1", line)
    assert len(lines) == 1
    assert [(spot.line, problem.code) for spot, problem in faults] == [
        (3, code) for code in codes.split()
    ]


def test_a_decimal_comma_does_not_shift_a_comma_separated_line():
    _, [(_, problem)] = read(SHORT.replace(";", ","), "100001,10.05,20,200002,27,5")
    assert problem.code == "extra_cells"


def test_a_seventh_player_is_refused_rather_than_dropped():
    header = "".join(f";ellenfél {n};ellenfél {n} területe" for n in range(2, 7))
    _, [(_, problem)] = read(
        SHORT + header, "100001;10.05;5" + "".join(f";20000{n};5" for n in range(6))
    )
    assert problem.code == "too_many_opponents"


@pytest.mark.parametrize(
    ("header", "column"),
    [
        ("alma;körte", "játékos"),
        (SHORT.replace("dátum;", ""), "dátum"),
        (f"{SHORT};ellenfél 2", "ellenfél 2 területe"),
        (f"{SHORT};füzet", "sor"),
    ],
)
def test_a_missing_column_is_named(header, column):
    account = Account()
    assert read_results(read_text(f"{header}\n1;2"), account, within=SEASON) == ([], [])
    assert account.questions[0].doubt.params["column"] == column
