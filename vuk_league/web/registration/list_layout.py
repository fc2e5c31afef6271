"""How a preview is laid out: its rows in groups, each row with the places that it can move to."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from vuk_league.league.models import LAST_TEAM_GRADE, TEAM_SIZE, Role
from vuk_league.league.registration.class_lists import Place
from vuk_league.league.registration.previews import ListPreview, PreviewRow, PreviewTeam

_TEAMS_IN_A_MENU = 30
"""Every team in every row's menu would make a whole school's page many megabytes."""

Option = tuple[str, str]


@dataclass(frozen=True)
class Group:
    kind: str
    title: str
    rows: list[tuple[PreviewRow, list[Option]]]
    team: PreviewTeam | None = None


def groups_of(preview: ListPreview) -> list[Group]:
    """The order does not depend on the faults, so nothing jumps as they are mended."""
    titles = {
        "unplaced": _("Not placed yet"),
        "reserves": pgettext("heading of a class list", "Reserves"),
        "individuals": pgettext("heading of a class list", "Individuals"),
        "passed": _("Not registered this time"),
    }
    loose: dict[str, list[PreviewRow]] = {kind: [] for kind in titles}
    in_teams = {row.number for team in preview.teams for row in team.rows}
    for row in preview.rows:
        if row.number not in in_teams:
            loose[_kind(row)].append(row)
    menu = _menu(preview.teams, near=len(preview.teams))
    others = [
        Group(kind, titles[kind], [(row, _options(row, menu)) for row in rows])
        for kind, rows in loose.items()
    ]
    teams = []
    for position, team in enumerate(preview.teams):
        menu = _menu(preview.teams, near=position)
        teams.append(Group("team", team.name, [(r, _options(r, menu)) for r in team.rows], team))
    return [group for group in (others[0], *teams, *others[1:]) if group.rows]


def _kind(row: PreviewRow) -> str:
    if not row.is_entering:
        return "passed"
    if row.line.place in (Place.RESERVE, Place.SPARE):
        return "reserves"
    return "individuals" if row.role == Role.INDIVIDUAL else "unplaced"


def _menu(teams: list[PreviewTeam], near: int) -> list[Option]:
    """The team itself, then those with room, then its neighbours."""

    def remoteness(position: int) -> tuple[bool, bool, int]:
        return position != near, len(teams[position].rows) >= TEAM_SIZE, abs(position - near)

    nearest = sorted(range(len(teams)), key=remoteness)[:_TEAMS_IN_A_MENU]
    return [(teams[i].key, teams[i].name or f"{i + 1}.") for i in sorted(nearest)]


def _options(row: PreviewRow, teams: list[Option]) -> list[Option]:
    place, school_class = row.line.place, row.line.school_class
    alone = [(Place.INDIVIDUAL.value, pgettext("place in a class list", "Individual"))]
    reserve = Place.SPARE if place == Place.SPARE else Place.RESERVE
    together = [
        *teams,
        (Place.NEW_TEAM.value, _("A new team")),
        (reserve.value, pgettext("place in a class list", "Reserve")),
    ]
    options = together + alone
    if school_class:
        fitting = alone if school_class.grade > LAST_TEAM_GRADE else together
        options = [option for option in options if option[0] == place or option in fitting]
    options.append((Place.LEFT_OUT.value, _("Leave out")))
    if place not in dict(options):
        options.insert(0, (Place.UNDECIDED.value, _("Suggest a place")))
    return options
