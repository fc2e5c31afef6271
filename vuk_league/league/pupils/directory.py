"""The organiser's search of pupils."""

from django.db.models import Prefetch, Q, QuerySet

from vuk_league.league import access, codes
from vuk_league.league.access import Actor
from vuk_league.league.models import Player, Pupil
from vuk_league.league.search import is_number, matching, school_columns, terms


def find_pupils(*, actor: Actor, text: str) -> QuerySet[Pupil]:
    """By name or alias, perhaps with the school, or by codes, a merged duplicate's too."""
    typed = terms(text)
    if typed and all(map(is_number, typed)):
        typed.append("".join(typed)[: max(codes.CODE_LENGTHS) + 1])  # one code, spaced in any way
        match = Q(pk__in=codes.pupil_ids_by_code(map(int, typed)).values())
    else:
        school = school_columns("club__school")
        match = matching(text, "folded", *school) | matching(text, "alias_folded", *school)
        # The school only narrows: it has a list of its own beside this one.
        match &= Q(
            *(Q(folded__contains=t) | Q(alias_folded__contains=t) for t in typed), _connector=Q.OR
        )
    return with_seasons(access.pupils_of(actor).filter(match, erased_at=None))


def with_seasons(pupils: QuerySet[Pupil]) -> QuerySet[Pupil]:
    """With their school, and their players from the latest back."""
    players = Player.objects.select_related("season").order_by("-season__starts_on")
    return pupils.select_related("club__school").prefetch_related(Prefetch("players", players))
