from random import Random

import pytest
from django.core.management import CommandError

from tests.factories import duel, make_individual, make_team, members, write
from vuk_league.league import codes
from vuk_league.league.access import SHELL
from vuk_league.league.entry import saving
from vuk_league.league.models import Booklet, Row, Verdict

HEAD = "játékos;dátum;terület;ellenfél;ellenfél területe"
SEASON = ("--season", "2026/27")


@pytest.fixture
def players(season):
    return [make_individual(season, f"Minta {name}") for name in ("Anna", "Bence", "Cili")]


@pytest.fixture
def results(players, command, sheet):
    """In its lines, A, B and C stand for the players' codes, and S for Anna's serial."""
    letters = {letter: str(p.pupil.code) for letter, p in zip("ABC", players, strict=True)}
    letters["S"] = str(players[0].booklets.get().serial)

    def results(*lines, more=""):
        filled = (line.translate(str.maketrans(letters)) for line in lines)
        return command("import_results", sheet(HEAD + more, *filled), *SEASON)

    return results


@pytest.fixture
def points(command):
    def points():
        table = command("standings", *SEASON, "--division", "individuals", "--json")
        return {entry["name"].split()[1]: entry["points"] for entry in table if entry["games"]}

    return points


def test_two_equal_lines_are_two_games_and_the_same_file_again_changes_nothing(results, points):
    lines = ["A;2026.10.05;50;B;0"] * 2 + ["B;okt. 5.;0;A;50"]
    results(*lines)
    history = Row.history.count()
    assert "added: 0, changed: 0, removed: 0" in results(*reversed(lines))
    assert (points(), Row.history.count()) == ({"Anna": 6, "Bence": 1}, history)
    assert not Booklet.objects.exclude(state="issued").exists()


def test_file_replaces_only_the_players_and_dates_that_it_mentions(results, points):
    results("A;10.05;50;B;0", "A;10.05;50;C;0", "A;10.06;50;B;0", "C;10.05;25;B;25")
    results("A;10.05;0;B;50")
    assert points() == {"Anna": 4, "Cili": 2}


def test_order_within_a_day_is_the_last_files(results, points, season):
    season.opponent_limit = 1
    season.save()
    win, loss = "A;10.05;50;B;0", "A;10.05;0;B;50"
    for lines, expected in (([loss], 1), ([win, loss], 3), ([loss, win], 1)):
        results(*lines)
        assert points() == {"Anna": expected}
    assert list(Row.objects.order_by("number").values_list("number", "version")) == [(1, 1), (2, 1)]


def test_row_typed_by_hand_is_not_overwritten(results, players, points):
    write(players[0], players[1], 30, 20)
    results("A;10.05;30;B;20")
    with pytest.raises(CommandError, match=r"Line 2: .*typed or corrected by hand"):
        results("A;10.05;20;B;30;S;1", more=";füzet;sor")
    assert "with another outcome. See Review. Lines: 2" in results("A;10.05;20;B;30")
    assert "it counts once. Lines: 2\n" in results(*["A;10.05;30;B;20"] * 2)
    results("A;10.05;20;B;30")
    assert points() == {"Anna": 3}


def test_row_corrected_by_hand_is_not_overwritten(results, players):
    results("A;10.05;30;B;20")
    saving.correct_row(actor=SHELL, row=Row.objects.get(), version=1, line=duel(1, players[1], 31))
    with pytest.raises(CommandError, match=r"Line 2: .*typed or corrected by hand"):
        results("A;10.05;30;B;20")


def test_typing_an_imported_game_does_not_count_it_twice(results, players, points):
    results("A;10.05;30;B;20")
    write(players[0], players[1], 30, 20)
    assert points() == {"Anna": 3}


def test_serial_and_row_number_enter_the_booklet(results, players, points):
    results("A;10.05;50;B;0;S;1", "A;10.09;50;B;0;S;2", "C;10.07;50;A;0;;", more=";füzet;sor")
    results("A;10.05;0;B;50;S;1", more=";füzet;sor")
    assert players[0].booklets.get().state == "entered"
    assert points() == {"Anna": 4, "Cili": 1}


def test_more_players_and_concessions(results, points):
    more = ";ellenfél 2;ellenfél 2 területe;feladta"
    results("A;10.05;50;B;20;C;20;A", "B;10.05;20;C;20;A;50;A", more=more)
    assert points() == {"Anna": 1, "Bence": 2}
    assert set(Verdict.objects.values_list("status", flat=True)) == {"confirmed"}


def test_opponent_whom_nobody_knows_holds_the_row_and_is_reported(results, points):
    printed = results(f"A;10.05;50;{codes.new_player_codes(1)[0]};0", "A;10.05;50;B;9")
    assert "Held, as an opponent is unknown or not registered. Lines: 2" in printed
    assert "more than the game began with. Lines: 3" in printed
    assert points() == {"Anna": 3}


def test_a_file_gets_the_warnings_of_the_grid(results):
    printed = results("A;04.12;30;B;20;;", "A;2027.01.05;30;B;20;S;1", more=";füzet;sor")
    assert "12 April 2027 is still to come. Lines: 2" in printed
    assert "5 January 2027 is still to come. Lines: 3" in printed
    assert "so “04.12” is 2027-04-12" in printed


def test_the_command_says_what_it_left_out_and_refuses_what_it_would_ask(results):
    assert "Left out. Column F: “terem”" in results("A;10.05;30;B;20;12", more=";terem")
    with pytest.raises(CommandError, match="Column F: “ki még” is not a known heading"):
        results("A;10.06;30;B;20;C", more=";ki még")
    assert Row.objects.count() == 1


def test_every_bad_line_is_named_and_nothing_changes(results):
    nobody = codes.new_player_codes(1)[0]
    with pytest.raises(CommandError) as error:
        results(
            "A;10.05;50;B;0;;",
            "A;10.05;27,5;B;0;;",
            "A;10.05;50;123456;0;;",
            f"{nobody};10.05;50;B;0;;",
            "A;2025.10.05;50;B;0;;",
            "B;10.05;50;A;0;S;1",
            more=";füzet;sor",
        )
    causes = ["27,5", "check digit", "belongs to nobody", "no season", "has no booklet"]
    for number, (line, cause) in enumerate(
        zip(str(error.value).splitlines(), causes, strict=True), 3
    ):
        assert line.startswith(f"Line {number}: ")
        assert cause in line
    assert not Row.objects.exists()


def test_chess_scoring_gives_everybody_twice_their_chess_points(db, clock, command, sheet):
    command("start_season", "2026/27", "--points", "2,1,0")
    roster = [
        "school,settlement,team,name,class",
        *(f"Chess,Pécs,,Player {n},9" for n in range(22)),
    ]
    doubled = {p["code"]: 0 for p in command("import_roster", sheet(*roster), *SEASON, "--json")}
    random, lines = Random(5), []
    for day in range(1, 8):
        order = random.sample(list(doubled)[:20], 20)
        for white, black in zip(order[::2], order[1::2], strict=True):
            score = random.randrange(3)
            for one, other, own in ((white, black, score), (black, white, 2 - score)):
                doubled[one] += own
                lines.append(f"{one};2026-10-0{day};{own * 25};{other};{50 - own * 25}")
    command("import_results", sheet(HEAD, *lines), *SEASON)
    table = command("standings", *SEASON, "--division", "individuals", "--json")
    assert {entry["code"]: entry["points"] for entry in table} == doubled
    assert [(entry["rank"], entry["games"]) for entry in table[-2:]] == [(21, 0), (21, 0)]


def test_team_table_and_awards(results, season, command):
    team = make_team(season, "=1+1")
    code = str(members(team)[0].pupil.code)
    results(*[f"{code};10.05;50;A;0"] * 4)
    assert command("standings", *SEASON, "--division", "teams", "--json") == [
        {"rank": 1, "name": "=1+1", "points": 12, "games": 4, "wins": 4}
    ]
    assert command("awards", *SEASON, "--json") == [
        {"code": code, "card": "1. szintkártya", "kind": "level", "state": "earned"}
    ]
    results(f"{code};10.05;50;A;0")
    assert command("awards", *SEASON, "--json") == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["2026/27"], "opened already"),
        (["2027/29"], "not a season's name"),
        (["2027/28", "--points", "3,2"], "three numbers"),
        (["2027/28", "--points", "1,2,3"], "at least"),
        (["2027/28", "--points", "1,0.333,0"], "2 decimal places"),
    ],
)
def test_start_season_refuses_with_the_cause(season, command, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        command("start_season", *arguments)
