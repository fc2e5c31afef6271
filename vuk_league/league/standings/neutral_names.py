"""A team whose name turns out to hold a pupil's is public under another, until it is renamed."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import count

from django.db.models import QuerySet

from vuk_league.hungarian.names_in_text import Names
from vuk_league.hungarian.text import fold
from vuk_league.league.chunks import chunks
from vuk_league.league.models import Admission, Job, Pupil, Team

_PATHS_TO_CLUBS = ("club", "players__club", "players__memberships__team__club")


def cover_teams(pupil_ids: Collection[int]) -> set[int]:
    """Give one to the teams that name these pupils, in any club of theirs. Returns the schools.

    It stays when the pupil's name is corrected: the team's still has the child's, misspelt.
    """
    by_club: dict[int, set[str]] = defaultdict(set)
    for chunk in chunks(pupil_ids):
        for name, *clubs in Pupil.objects.filter(pk__in=chunk).values_list(
            "name", *_PATHS_TO_CLUBS
        ):
            for club in filter(None, clubs):
                by_club[club].add(name)
    school_ids = set()
    for chunk in chunks(by_club):
        names = {club: Names(by_club[club]) for club in chunk}
        for team in Team.objects.filter(club__in=chunk, neutral_name=""):
            if names[team.club_id].show_in(team.name):
                _cover(team)
                school_ids.add(team.club.school_id)
    return school_ids


def to_rename() -> QuerySet[Team]:
    covered = Team.objects.filter(admission__in=[Admission.PENDING, Admission.APPROVED])
    return covered.exclude(neutral_name="").select_related("season", "club__school")


def free_name(taken: Iterable[str], stem: str = "Csapat") -> str:
    """Never after an alias: a team is public, and would tie it to the school."""
    folded = set(map(fold, taken))
    numbered = (stem if number == 1 else f"{stem[:55]} {number}" for number in count(1))
    return next(name for name in numbered if fold(name) not in folded)


def _cover(team: Team) -> None:
    in_school = Team.objects.filter(season=team.season_id, club__school=team.club.school_id)
    team.neutral_name = free_name(other.public_name for other in in_school)
    team.save(update_fields=["neutral_name"])
    Job.objects.filter(
        file__isnull=False, params__paper="public_tables", params__season_id=team.season_id
    ).delete()
