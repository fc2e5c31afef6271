"""Which lines of a roster name pupils whom the league knows already."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

from rapidfuzz import fuzz

from vuk_league.hungarian.classes import class_key, next_class
from vuk_league.hungarian.problems import Unreadable
from vuk_league.hungarian.text import fold
from vuk_league.league.models import Player, Pupil, School, Season
from vuk_league.league.seasons.calendar import first_year
from vuk_league.sheets.roster import RosterLine


def recognise(
    school: School, season: Season, lines: Sequence[RosterLine], *, taken: set[int]
) -> dict[int, Pupil]:
    """For the indexes of lines without a code, the pupil of that name and class.

    Namesakes in one class go by their team, and then by occurrence. A pupil who is not in this
    season yet is looked for in the others, the nearest first: a class apart for each year, or
    else repeating a year. Later seasons count too, since an old list may be imported last.
    `taken` holds the pupils that lines have named by code, and gains those found here.
    """
    players = (
        Player.objects.filter(club__school=school, pupil__merged_into=None, pupil__erased_at=None)
        .select_related("pupil", "season")
        .order_by("pk")
    )
    present = list(players.filter(season=season).prefetch_related("memberships__team"))
    years_ago = defaultdict(list)
    for player in players.filter(pupil__club__school=school).exclude(pupil__players__season=season):
        years_ago[first_year(season.name) - first_year(player.season.name)].append(player)
    found: dict[int, Pupil] = {}

    def search(
        candidates: list[Player],
        classes_up: int = 0,
        fits: Callable[[Player, RosterLine], bool] = lambda player, line: True,
    ) -> None:
        known = defaultdict(list)
        for player in candidates:
            known[player.pupil.folded, _class_after(classes_up, player.class_label)].append(player)
        for index, line in enumerate(lines):
            if line.code is None and index not in found:
                for player in known[fold(line.name), _class_after(-classes_up, line.class_label)]:
                    if player.pupil_id not in taken and fits(player, line):
                        found[index] = player.pupil
                        taken.add(player.pupil_id)
                        break

    search(present, fits=lambda player, line: _in_team(player, line) and _spelt_so(player, line))
    search(present, fits=_in_team)
    search(present)
    for years in sorted(years_ago, key=lambda years: (abs(years), years < 0)):
        search(years_ago[years], years)
    for years in (1, -1):
        search(years_ago[years])
    return found


def _class_after(years: int, label: str) -> str:
    """Its key. A class is only ever counted forward: the year before 9.a may be 8.a or 9/Ny."""
    with suppress(Unreadable):
        for _year in range(years):
            label = next_class(label).label
    return class_key(label)


def may_be_named(pupil: Pupil, name: str) -> bool:
    """A name added or dropped, or a slip mended; a sibling's name is further off than that."""
    return fuzz.token_set_ratio(pupil.folded, fold(name)) >= 85


def _in_team(player: Player, line: RosterLine) -> bool:
    return fold(line.team) in ({m.team.folded for m in player.memberships.all()} or {""})


def _spelt_so(player: Player, line: RosterLine) -> bool:
    """Kovács Ági and Kovács Agi may be one girl, or two."""
    return player.pupil.name == line.name
