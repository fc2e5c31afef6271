"""A class list as the preview's form carries it from one request to the next."""

from django.http import QueryDict

from vuk_league.hungarian.text import clean
from vuk_league.league.registration.class_lists import ClassList, ListLine


def posted_list(data: QueryDict) -> ClassList:
    """Plain fields, because a formset of a thousand forms takes seconds to build and render."""
    lines: list[ListLine] = []
    while f"name-{len(lines)}" in data:
        lines.append(_line(data, len(lines)))
    teams = {
        key.removeprefix("team-"): clean(data.get(key, ""))
        for key in data
        if key.startswith("team-") and key.removeprefix("team-").isdecimal()
    }
    return ClassList(lines, teams, data.get("skipped", "").splitlines())


def _line(data: QueryDict, number: int) -> ListLine:
    def posted(field: str) -> str:
        return clean(data.get(f"{field}-{number}", ""))

    return ListLine(
        name=posted("name"),
        class_label=posted("class"),
        place=posted("place"),
        answer=posted("answer"),
        code=posted("code"),
        # Rewriting a name settles the reader's doubt about it.
        doubt=posted("doubt") if posted("doubted") == posted("name") else "",
    )
