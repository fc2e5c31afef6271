"""Replacing the links to children's own pages, when they may be in the wrong hands."""

from django.db.models import Q, QuerySet

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Club, Pupil
from vuk_league.league.models.fields import new_token


@write_lock()
def renew_links(*, actor: Actor, club: Club) -> None:
    """For every pupil of the club. The printed ones stop working too, and cannot be restored."""
    access.require_club(actor, club)
    renew(access.pupils_of(club))


def renew(pupils: QuerySet[Pupil]) -> None:
    """A merged duplicate's link opens the same page, so it goes too."""
    assert_locked()
    holders = list(Pupil.objects.filter(Q(pk__in=pupils) | Q(merged_into__in=pupils)))
    for holder in holders:
        holder.token = new_token()
    Pupil.objects.bulk_update(holders, ["token"], batch_size=200)
