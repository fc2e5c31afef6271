import ast
import re
from pathlib import Path

import pytest
from django.utils import translation

from vuk_league import hungarian, sheets
from vuk_league.hungarian.problems import Problem
from vuk_league.league import gamelogs, registration
from vuk_league.league.problem_messages import MESSAGES, describe

RAISED = sorted(
    {
        (node.args[0].value, tuple(keyword.arg for keyword in node.keywords))
        for package in (gamelogs, hungarian, registration, sheets)
        for path in Path(package.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("problem", "unreadable")
        and isinstance(node.args[0], ast.Constant)
    }
)


def test_every_code_has_a_message_and_every_message_a_code():
    assert {code for code, _ in RAISED} == set(MESSAGES)


@pytest.mark.parametrize(("code", "names"), RAISED)
def test_a_message_shows_all_its_parameters_in_both_languages(code, names):
    problem = Problem(code, {name: f"<{name}>" for name in names})
    english = describe(problem)
    with translation.override("hu"):
        translated = describe(problem)
    assert translated != english
    for message in (english, translated):
        assert set(re.findall("<(.+?)>", message)) == set(names)
