"""A guardian's consent, which lets the public see a name. The signed form stays at school."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from vuk_league.hungarian.text import fold
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.batches import batches
from vuk_league.league.ledger import ledger
from vuk_league.league.models import Club, Player, Pupil


def pupils(club: Club, query: str = "") -> QuerySet[Pupil]:
    """Of every season, in Hungarian order, with their `last_class` and `last_season`."""
    last = Player.objects.filter(pupil=OuterRef("pk")).order_by("-season__starts_on")[:1]
    found = club.pupils.filter(erased_at=None, merged_into=None)
    for word in fold(query).split():
        found = found.filter(folded__contains=word)
    return found.annotate(
        last_class=Subquery(last.values("class_label")),
        last_season=Subquery(last.values("season__slug")),
    )


@ledger()
def record_consent(*, actor: Actor, pupils: Collection[Pupil]) -> int:
    """Returns how many had none. An earlier record keeps its date."""
    record = {"consented_at": timezone.now(), "consent_recorded_by": access.user_of(actor)}
    return sum(
        batch.filter(consented_at=None, erased_at=None).update(**record)
        for batch in _allowed(actor, pupils)
    )


@ledger()
def withdraw_consent(*, actor: Actor, pupils: Collection[Pupil]) -> int:
    """Returns how many had one."""
    return sum(
        batch.exclude(consented_at=None).update(consented_at=None, consent_recorded_by=None)
        for batch in _allowed(actor, pupils)
    )


def _allowed(actor: Actor, pupils: Collection[Pupil]) -> list[QuerySet[Pupil]]:
    allowed = []
    for batch in batches({pupil.pk for pupil in pupils}):
        allowed.append(access.pupils_of(actor).filter(pk__in=batch))
        if allowed[-1].count() < len(batch):
            raise PermissionDenied
    return allowed
