"""With `--cards`, no test here may touch the database: pytest-django would refuse it."""

import json

import pytest
from django.core.management import CommandError, call_command

from tests.engine.games import CASES, INVENTED

CASE = {path.stem: str(path) for path in CASES}


def test_json_has_one_object_a_log(capsys, db):
    call_command(
        "check_log", CASE["rulebook-example-every-figure"], CASE["equal-land-is-a-draw"], "--json"
    )
    example, draw = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(it["name"], it["land"], it["ap"]) for it in example["players"]] == [
        ("Bea", 23, 6),
        ("András", 27, 5),
    ]
    assert (example["verdict"], example["finished"], example["winners"]) == ("valid", False, [])
    assert (draw["file"], draw["winners"]) == (CASE["equal-land-is-a-draw"], ["Bea", "András"])


def test_a_fault_is_shown_with_its_line_and_exits_1(capsys):
    with pytest.raises(SystemExit, match="1"):
        call_command("check_log", CASE["new-walker-moves"], cards=str(INVENTED), language="hu")
    shown = capsys.readouterr().out
    assert ":5:1: error passive: Az Egér még passzív." in shown
    assert "| határra Egér" in shown


def test_a_ruling_changes_the_verdict(capsys):
    log = CASE["tie-survivor-still-defends"]
    call_command("check_log", log, "--ruling", "tie=both_die", cards=str(INVENTED))
    assert capsys.readouterr().out.startswith(f"{log}: valid")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1250"])
def test_a_log_saved_by_notepad_is_read(encoding, tmp_path, capsys, db):
    (tmp_path / "log").write_text("Játékosok: Győző, Bea\r\nGyőző: köröl", encoding)
    call_command("check_log", str(tmp_path / "log"))
    assert "Győző: 25 km², 1 Ap" in capsys.readouterr().out


def test_a_missing_log_does_not_stop_the_others(capsys, db):
    with pytest.raises(SystemExit, match="1"):
        call_command("check_log", "nowhere.txt", CASE["equal-land-is-a-draw"])
    shown = capsys.readouterr()
    assert "nowhere.txt: No such file" in shown.err
    assert ": valid" in shown.out


def test_bad_options_name_their_cause(tmp_path):
    log = CASE["equal-land-is-a-draw"]
    (tmp_path / "cards.csv").write_text("name,cost\nOx,two Ap\n")
    with pytest.raises(CommandError, match=r"cards\.csv:2:2: .*two Ap"):
        call_command("check_log", log, cards=str(tmp_path / "cards.csv"))
    with pytest.raises(CommandError, match="choose from both_survive, both_die"):
        call_command("check_log", log, "--ruling", "tie=draw")
