"""The mends that a preview's form brings back.

Plain fields, because a formset of a thousand forms takes seconds to build and render.
"""

import re

from django.http import QueryDict

from vuk_league.hungarian.text import clean, tidy
from vuk_league.league.registration.class_lists import ClassList, ListLine
from vuk_league.web.accounting import answers_in


def list_in(data: QueryDict) -> ClassList:
    """For a page whose draft is gone: its lines and teams, still blank, for `mend` to fill."""
    numbers = sorted(map(int, _keys(data, "name")))
    lines = [ListLine("", "", number=n, code=clean(data.get(f"code-{n}", ""))) for n in numbers]
    teams = dict.fromkeys(_keys(data, "team"), "")
    return ClassList(lines, teams, numbers_used=max(numbers, default=-1) + 1)


def mend(class_list: ClassList, data: QueryDict) -> None:
    """A line or a team that the form does not have, as in a stale tab, stays as it is."""
    for line in class_list.lines:
        if f"name-{line.number}" in data:
            _mend_line(line, data)
    for key, name in class_list.teams.items():
        class_list.teams[key] = clean(data.get(f"team-{key}", name))
    class_list.account.answers = {**class_list.account.answers, **answers_in(data)}


def _keys(data: QueryDict, field: str) -> list[str]:
    return [found[1] for name in data if (found := re.fullmatch(f"{field}-([0-9]{{1,6}})", name))]


def _mend_line(line: ListLine, data: QueryDict) -> None:
    def posted(field: str) -> str:
        return tidy(data.get(f"{field}-{line.number}", ""))

    line.is_by_hand = line.is_by_hand or posted("name") != line.name
    line.name, line.class_label = posted("name"), posted("class")
    line.place, line.answer = posted("place"), posted("answer")
    line.is_confirmed = bool(posted("confirmed"))
