"""A game comes out right, or is asked about. The samples' names and codes are invented."""

from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

from tests.sheets.files import xlsx
from vuk_league.sheets.accounting import LEAVE, READ, Account, Spot
from vuk_league.sheets.reading import read_file, read_text
from vuk_league.sheets.results import read_results

SAMPLES = Path(__file__).parent / "samples"
SEASON = (date(2026, 9, 1), date(2027, 8, 31))
CODES = ANNA, BENCE, CSENGE, DENES = 572437, 438810, 612006, 703155
HEAD = "játékos;dátum;terület;ellenfél;ellenfél területe"
LINE = f"{ANNA};2026.10.05;27;{BENCE};23"
GAME = (5, ANNA, 27, BENCE, 23)


def read(source, answers=None):
    """Each game as its day of the month and its figures; the faults' codes; the account."""
    table = read_file(source) if isinstance(source, bytes) else read_text(source)
    account = Account(answers or {})
    lines, faults = read_results(table, account, within=SEASON)
    games = [
        (w.played_on.day, w.player, w.land, *(n for o in w.opponents for n in (o.code, o.land)))
        for w in lines
    ]
    return games, [problem.code for _, problem in faults], account


def doubts(account):
    return [question.doubt.code for question in account.questions]


def cells(*lines):
    return [line.split(";") for line in lines]


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("two-blocks-columns-swapped.csv", [GAME, (6, CSENGE, 40, DENES, 10)]),
        ("unknown-third-player-heading.csv", [(5, ANNA, 30, BENCE, 10, CSENGE, 50)]),
        ("opponent-name-beside-code.csv", [GAME]),
        ("merged-player-and-date.xlsx", [GAME, (5, ANNA, 50, DENES, 0)]),
        ("google-forms-timestamp-renamed.csv", [(day, *GAME[1:]) for day in (5, 6, 7, 9)]),
    ],
)
def test_samples(name, games):
    found, faults, account = read((SAMPLES / f"results-{name}").read_bytes())
    assert (found, faults, account.questions) == (games, [], [])


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"{HEAD};harmadik;övé\n{LINE};{CSENGE};50", "column_unclear"),
        (f"{HEAD}\n{LINE};{CSENGE};50", "column_unclear"),
        (f"{HEAD};ki adta fel\n{LINE};{ANNA}", "column_unclear"),
        (f"{HEAD};megjegyzés\n{LINE};jó\n{LINE};{ANNA} feladta", "column_unclear"),
        (f"{HEAD};terület\n{LINE};20", "column_repeated"),
        (f"{HEAD}\n{LINE}\n{ANNA} feladta", "stray_code"),
        (f"{HEAD};ellenfél 2;ellenfél 2 területe\n{LINE}\n;;;;;{CSENGE};50", "stray_code"),
        (f"{LINE}\n{HEAD}\n{LINE}", "games_above_headings"),
    ],
)
def test_a_code_that_was_not_used_is_a_question(text, doubt):
    assert doubts(read(text)[2]) == [doubt]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{HEAD};győztes\n{LINE};{ANNA}", "column_unused"),
        (f"{HEAD};azonosító\n{LINE};100001", "column_unused"),
        (f"Minta Anna ({ANNA}) játszmái\n{HEAD}\n{LINE}", "not_a_game"),
        (f"{HEAD}\n{LINE}\nÖsszesen;;27;;23", "not_a_game"),
        (f"{HEAD}\n{LINE}\n#N/A;;;#HIÁNYZIK", "lines_unfilled"),
        (f"{HEAD};füzet;sor\n{LINE}\n;;;;;{CSENGE};2", "lines_unfilled"),
    ],
)
def test_a_harmless_extra_is_a_note(text, reason):
    games, faults, account = read(text)
    assert (games, faults, account.questions) == ([GAME], [], [])
    assert [remark.reason.code for remark in account.left_out] == [reason]


@pytest.mark.parametrize(
    "header", ["ki;mikor;övé;kivel;azé\n", "Ősz\nki;mikor;övé;kivel;azé\n", ""]
)
def test_the_organiser_can_name_every_column(header):
    account = read(header + LINE)[2]
    assert "column_missing" in doubts(account)
    fields = "player", "date", "land", "opponent_1", "opponent_1_land"
    answers = {c.spot.key: field for c, field in zip(account.columns, fields, strict=True)}
    games, _, account = read(header + LINE, answers)
    assert (games, account.questions) == ([GAME], [])


def test_a_failed_formula_is_a_fault_unless_it_looked_up_nobody():
    assert read(f"{HEAD}\n#N/A;10.05;27;{BENCE};23")[1] == ["cell_error"]
    games, _, account = read(f"{HEAD};ellenfél 2;ellenfél 2 területe\n{LINE};#N/A")
    assert (games, [guess.reason.code for guess in account.guesses]) == (
        [GAME],
        ["error_as_nobody"],
    )


def test_a_land_that_is_merged_over_two_opponents_is_not_two_games():
    def merge(sheet):
        for column, value in zip("ABC", LINE.split(";"), strict=False):
            sheet.merge_range(f"{column}2:{column}3", value)

    assert read(xlsx(merge, Lap=cells(HEAD, LINE, f";;;{CSENGE};30")))[1] == ["cell_missing"]


def test_a_second_sheet_of_games_is_asked_about_and_one_of_players_is_noted():
    book = xlsx(
        Ősz=cells(HEAD, LINE),
        Tél=cells(HEAD, LINE.replace("10.05", "12.07")),
        Névsor=cells("név;kód", f"Minta Anna;{ANNA}"),
    )
    account = read(book)[2]
    assert [question.spot.sheet for question in account.questions] == ["Ősz", "Tél"]
    assert [remark.spot.sheet for remark in account.left_out] == ["Névsor"]
    for answer, days in ((READ, [7, 5]), (LEAVE, [5])):
        games = read(book, {Spot("Ősz").key: READ, Spot("Tél").key: answer})[0]
        assert sorted((game[0] for game in games), reverse=True) == days


HEADINGS = [
    ("játékos", "Játékos kódja", "player", "Kinek a füzete"),
    ("dátum", "Játszma dátuma", "Date", "Mikor"),
    ("terület", "Saját terület (km²)", "land", "Maradt"),
    ("ellenfél", "1. ellenfél kódja", "First opponent", "Kivel"),
    ("ellenfél területe", "Az első ellenfél területe", "opponent land", "Neki maradt"),
    ("ellenfél 2", "Második ellenfél", "opponent 2", "Harmadik játékos"),
    ("ellenfél 2 területe", "2. ellenfél területe", "Second opponent's land", "Az övé"),
]
EXTRAS = {"Ssz.": "3.", "Játékos neve": "Kovács Benedek", "Terem": "12", "Megjegyzés": "jó volt"}
NOTES = ("Klubdélután, 5.a", "Összesen;;100", "Lejegyezte: Deák Izsák", "", "2. forduló")
DATES = ("%Y.%m.%d.", "%Y-%m-%d", "%m.%d.", "%Y/%m/%d 2:03:11 du. CET")


def random_block(random, games):
    seats = random.choice((2, 2, 3))
    order = [*range(2 * seats + 1), *random.sample(sorted(EXTRAS), random.randrange(3))]
    if random.random() < 0.6:
        random.shuffle(order)
    titles = (c if c in EXTRAS else random.choices(HEADINGS[c], (9, 9, 9, 1))[0] for c in order)
    lines = [random.choice(NOTES), ";".join(titles)]
    spelling = random.choice(DATES)
    for _ in range(random.randint(1, 4)):
        day = date(2026, 10, 1) + timedelta(random.randrange(30))
        codes = random.sample(CODES, random.randint(2, seats))
        figures = [n for code in codes for n in (code, random.randrange(51))]
        games.append((day.day, *figures))
        values = dict(enumerate([figures[0], day.strftime(spelling), *figures[1:]])) | EXTRAS
        lines.append(";".join(str(values.get(column, "")) for column in order))
    return [*lines, random.choice(NOTES)]


def test_no_layout_is_misread_in_silence():
    outcomes = Counter()
    for seed in range(500):
        random, written = Random(seed), []
        lines = [
            line for _ in range(random.randint(1, 3)) for line in random_block(random, written)
        ]
        games, faults, account = read("\n".join(lines).replace(";", random.choice(";\t|")))
        assert not Counter(games) - Counter(written), seed
        assert games == written or account.questions, seed
        assert not faults, seed
        outcomes[games == written] += 1
    assert outcomes[True] > outcomes[False] > 0
