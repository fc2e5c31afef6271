"""Which lines of a roster name pupils whom the league knows already."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

from vuk_league.hungarian.classes import class_key, next_class
from vuk_league.hungarian.problems import Unreadable
from vuk_league.hungarian.text import fold
from vuk_league.league.models import Player, Pupil, School, Season
from vuk_league.sheets.roster import RosterLine


def recognise(
    school: School, season: Season, lines: Sequence[RosterLine], *, taken: set[int]
) -> dict[int, Pupil]:
    """For the indexes of lines without a code, the pupil of that name and class.

    Namesakes in one class go by their team, and then by occurrence. A pupil who is not in this
    season yet is looked for in the one before: a class lower, or else repeating the year.
    `taken` holds the pupils that lines have named by code, and gains those found here.
    """
    players = (
        Player.objects.filter(club__school=school, pupil__merged_into=None, pupil__erased_at=None)
        .select_related("pupil")
        .order_by("pk")
    )
    present = list(players.filter(season=season).prefetch_related("memberships__team"))
    before = Season.objects.filter(starts_on__lt=season.starts_on).first()
    earlier = list(players.filter(season=before).exclude(pupil__players__season=season))
    found: dict[int, Pupil] = {}

    def search(
        candidates: list[Player],
        label_of: Callable[[str], str] = str,
        fits: Callable[[Player, RosterLine], bool] = lambda player, line: True,
    ) -> None:
        known = defaultdict(list)
        for player in candidates:
            with suppress(Unreadable):
                known[player.pupil.folded, class_key(label_of(player.class_label))].append(player)
        for index, line in enumerate(lines):
            if line.code is None and index not in found:
                for player in known[fold(line.name), class_key(line.class_label)]:
                    if player.pupil_id not in taken and fits(player, line):
                        found[index] = player.pupil
                        taken.add(player.pupil_id)
                        break

    search(present, fits=lambda player, line: _in_team(player, line) and _spelt_so(player, line))
    search(present, fits=_in_team)
    search(present)
    search(earlier, lambda label: next_class(label).label)
    search(earlier)
    return found


def _in_team(player: Player, line: RosterLine) -> bool:
    return fold(line.team) in ({m.team.folded for m in player.memberships.all()} or {""})


def _spelt_so(player: Player, line: RosterLine) -> bool:
    """Kovács Ági and Kovács Agi may be one girl, or two."""
    return player.pupil.name == line.name
