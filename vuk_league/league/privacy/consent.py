"""A guardian's consent, which lets the public see a name. The signed form stays at school."""

from collections.abc import Collection
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db.models import CharField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Replace
from django.utils import timezone

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Club, Player, Pupil, Season
from vuk_league.league.search import matching
from vuk_league.league.standings.public_lines import relist


def pupils(club: Club, season: Season | None, query: str = "") -> QuerySet[Pupil]:
    """Of every season, since a consent outlasts it, in Hungarian order.

    Their `last_class` and `last_season` are those of `season`, or else of their latest.
    """
    players = Player.objects.filter(pupil=OuterRef("pk")).alias(is_chosen=Q(season=season))
    last = players.order_by("-is_chosen", "-season__starts_on")[:1]
    found = access.pupils_of(club).filter(matching(query, "folded"), erased_at=None)
    return found.annotate(
        last_class=Subquery(last.values("class_label")),
        last_season=Replace(
            Subquery(last.values("season__slug")), Value("-"), Value("/"), output_field=CharField()
        ),
    )


def record_consent(*, actor: Actor, pupils: Collection[Pupil]) -> int:
    """Returns how many had none. An earlier record keeps its date."""
    if access.is_pupil(actor):
        raise PermissionDenied
    return _set(actor, pupils, timezone.now())


def withdraw_consent(*, actor: Actor, pupils: Collection[Pupil]) -> int:
    """Returns how many had one."""
    return _set(actor, pupils, None)


@write_lock()
def _set(actor: Actor, pupils: Collection[Pupil], given_at: datetime | None) -> int:
    recorder = access.user_of(actor) if given_at else None
    changed = 0
    for chunk in chunks({pupil.pk for pupil in pupils}):
        access.require_pupils(actor, chunk)
        changing = Pupil.objects.filter(
            pk__in=chunk, erased_at=None, consented_at__isnull=given_at is not None
        )
        changed += changing.update(consented_at=given_at, consent_recorded_by=recorder)
        relist(pupil_ids=chunk)
    return changed
