"""The one place that decides what the public may know of a pupil.

With a guardian's consent on record: name, school, grade and games. Without: alias, county and
totals, an age group where a crowd shares it, and nothing that ties the alias to a school, a team, a
class or a code.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q

from vuk_league.hungarian.text import words
from vuk_league.league import access
from vuk_league.league.access import Viewer
from vuk_league.league.models import Player, Pupil, School

FEWEST_SCHOOLS = 3


@dataclass(frozen=True)
class PublicPlayer:
    name: str
    county: str
    is_alias: bool
    school: School | None = None
    grade: int | None = None


class Origin(NamedTuple):
    school_id: int
    grade: int


def is_crowd(aliases: Collection[Origin]) -> bool:
    """Whether being seen among these aliases says nothing of one's school or grade."""
    sizes = Counter(alias.school_id for alias in aliases)
    return (
        len(sizes) >= FEWEST_SCHOOLS
        and 2 * max(sizes.values()) <= len(aliases)
        and len({alias.grade for alias in aliases}) > 1
    )


def is_public(pupil: Pupil) -> bool:
    return pupil.consented_at is not None


def known_to(viewer: Viewer | None, pupils: Collection[Pupil]) -> set[Pupil]:
    """Whose names the viewer may read: their own pupils', and those that are public."""
    own = access.pupils_of(viewer).filter(pk__in=[p.pk for p in pupils]) if viewer else ()
    return {*own, *filter(is_public, pupils)}


def public_player(player: Player) -> PublicPlayer:
    school = player.club.school
    county = school.get_county_display()
    if is_public(player.pupil):
        return PublicPlayer(player.pupil.name, county, False, school, player.grade)
    return PublicPlayer(player.pupil.alias, county, True)


def public_key(player: Player) -> str:
    """What stands for a player in public addresses.

    A name and an alias never share one, or an old link would tie the two once consent changes.
    """
    return player.public_id if is_public(player.pupil) else alias_key(player.pupil.alias)


def alias_key(alias: str) -> str:
    return "-".join(words(alias))


def only_public(path: str) -> Q:
    """Must go with every public filter on a pupil's school, team or grade; `path` leads to them."""
    return Q(**{f"{path}__consented_at__isnull": False})
