"""Whatever the layout, a pupil is read rightly or asked about, and never wrong in silence."""

from random import Random

import pytest

from tests.sheets.written_lists import LAYOUTS, invent
from vuk_league.sheets.reading import read_text
from vuk_league.sheets.roster import read_whole_roster

SEEDS = 60


def is_asked(roster, child, line):
    """Only a question that bears on this child counts."""
    for question in roster.account.questions:
        about = question.doubt.params
        if question.spot.column is not None or question.doubt.code == "column_missing":
            return True
        if child.name in str(about.get("value")):
            return True
        is_about_class = question.doubt.code == "class_unsure"
        if is_about_class and line and about["value"] == line.class_label:
            return True
    return bool(line and (line.problems or line.grade is None))


def judge(layout, seed):
    """The share of the children who come out right without a question."""
    rng = Random(seed)
    text, children = layout(rng, invent(rng))
    roster = read_whole_roster(read_text(text))
    lines = {line.name: line for line in roster.lines}
    right = 0
    for child in children:
        line = lines.pop(child.name, None)
        is_right = line and (line.grade, line.team) == (child.grade, child.team)
        is_team_asked = line and any(
            question.doubt.params.get("value") in (line.team, child.team)
            for question in roster.account.questions
        )
        assert is_right or is_team_asked or is_asked(roster, child, line), (child, text)
        right += bool(is_right and not line.problems and not roster.account.questions)
    for stranger in lines.values():
        assert stranger.problems or stranger.grade is None or "name" in stranger.guesses, text
    assert "titkos" not in repr(roster).lower(), text
    assert read_whole_roster(roster.table).lines == roster.lines, text
    return right / len(children)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_pupil_is_wrong_in_silence_and_most_need_no_question(layout):
    assert sum(judge(layout, seed) for seed in range(SEEDS)) > 0.3 * SEEDS


@pytest.mark.thorough
@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_pupil_is_wrong_in_silence_in_many_more_lists(layout):
    for seed in range(SEEDS, 500):
        judge(layout, seed)
