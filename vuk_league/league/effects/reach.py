"""Whom a change of a few pupils can reach, so that nobody else need be copied or compared."""

from collections.abc import Collection

from django.db.models import Model, Q

from vuk_league.league import codes
from vuk_league.league.models import Award, Membership, Mention, Pin, Pupil, Row, Verdict

STEPS = 3
"""A changed row lets a decision lapse for an opponent (1), whose games are judged again, also for
their own opponents (2), whose teams are added up again from their teammates' games (3)."""
MAX_REACHED = 5000
"""Past this many pupils, picking their rows out is no quicker than copying all."""


def pupils_around(pupil_ids: Collection[int]) -> set[int] | None:
    """None stands for everybody."""
    reached, newest = set(pupil_ids), set(pupil_ids)
    for _step in range(STEPS):
        if len(reached) <= MAX_REACHED:
            newest = _neighbours(newest) - reached
            reached |= newest
    return reached if len(reached) <= MAX_REACHED else None


def parts_of(pupil_ids: Collection[int]) -> dict[type[Model], Q]:
    """Filters for the longest tables."""
    own = Q(pupil__in=pupil_ids)
    return {Row: own, Verdict: own, Award: own, Mention: Q(row__in=Row.objects.filter(own))}


def _neighbours(pupil_ids: set[int]) -> set[int]:
    """Those who share a row, a decision or a team with one of these."""
    records = Pupil.objects.filter(Q(pk__in=pupil_ids) | Q(merged_into__in=pupil_ids))
    naming = Mention.objects.filter(code__in=records.values("code"))
    named = Mention.objects.filter(row__pupil__in=pupil_ids)
    decided = Pin.objects.filter(decision__pins__row__pupil__in=pupil_ids)
    teammates = Membership.objects.filter(team__memberships__player__pupil__in=pupil_ids)
    return {
        *naming.values_list("row__pupil", flat=True).distinct(),
        *codes.pupil_ids_by_code(named.values_list("code", flat=True).distinct()).values(),
        *decided.values_list("row__pupil", flat=True),
        *teammates.values_list("player__pupil", flat=True),
    }
