import doctest
from pathlib import Path

from vuk_league.engine import check_log
from vuk_league.engine.messages import MESSAGES

MANUAL = Path(__file__).parents[2] / "docs" / "game-logs.md"
TEXT = MANUAL.read_text(encoding="utf-8")


def test_the_example_log_is_valid():
    assert check_log(TEXT.split("```")[1]).verdict == "valid"


def test_the_python_example_runs():
    result = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_every_code_is_listed():
    assert [key for key in MESSAGES if f"`{key.partition('.')[0]}`" not in TEXT] == []
