"""What a team may be called, and the names that we offer. A team's name is public."""

from collections.abc import Iterable, Iterator
from itertools import count

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from vuk_league.hungarian.names_in_text import Names
from vuk_league.hungarian.text import fold
from vuk_league.league.models import Admission, Club, Season, Team
from vuk_league.league.refusals import Refusal, required_text

_ANIMALS = """
    Hiúzok Rókák Farkasok Medvék Szarvasok Baglyok Sólymok Vidrák Hódok Borzok Mókusok Sünök
    Bölények Hollók Darvak Zergék Héják Fecskék Muflonok Vadmacskák Kócsagok Harkályok Nyestek Pelék
""".split()  # noqa: SIM905
_HEAD_START = 8


def check(name: str, pupil_names: Names) -> str:
    """The name, cleaned. Pass the names of the club's pupils, and of those who come with it."""
    name = required_text(name, field="team", limit=60, missing=_("The team needs a name."))
    if pupil_names.show_in(name):
        raise Refusal(
            _("“%s” holds a pupil's name, and a team's name is public. Choose another.") % name,
            field="team",
        )
    return name


def offered(club: Club, season: Season) -> Iterator[str]:
    """Endless names that no team of the school has.

    Each club starts further down the list, since a colleague's may be open and not yet sent.
    """
    taken = set(_school_teams(club, season).values_list("folded", flat=True))
    start = club.school.clubs.filter(pk__lt=club.pk).count() * _HEAD_START
    for number in count(start):
        lap, place = divmod(number, len(_ANIMALS))
        name = f"{_ANIMALS[place]} {lap + 1}" if lap else _ANIMALS[place]
        if fold(name) not in taken:
            yield name


def carried_over(names: Iterable[str], club: Club, season: Season) -> dict[str, str]:
    """What to offer for each of last season's names: itself, unless it can no longer be had."""
    last = sorted(set(names))
    others = _school_teams(club, season).exclude(club=club)
    taken, pupils = set(others.values_list("folded", flat=True)), Names(club.pupil_names())
    fresh = (name for name in offered(club, season) if fold(name) not in map(fold, last))
    return {
        name: next(fresh) if fold(name) in taken or pupils.show_in(name) else name for name in last
    }


def _school_teams(club: Club, season: Season) -> QuerySet[Team]:
    return season.teams.filter(club__school=club.school_id).exclude(admission=Admission.REFUSED)
