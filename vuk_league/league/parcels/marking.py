"""Recording what the packer did with the cards.

Each use case takes the very awards that the packer saw, so a card earned meanwhile is never swept
along. It passes over those that somebody else has dealt with, and returns how many it marked.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import clean
from vuk_league.league import access, mail
from vuk_league.league.access import Actor
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Award, Club
from vuk_league.league.refusals import Refusal, required_text

MAX_TRACKING_LENGTH = 60


class Posting(NamedTuple):
    awards: Iterable[Award]
    tracking: str = ""


@write_lock()
def pack_awards(*, actor: Actor, awards: Iterable[Award]) -> int:
    """A card withdrawn since the packer saw it is in the parcel too, and must be taken out."""
    access.require_organiser(actor)
    return _mark(
        actor, _current(awards, Award.objects.filter(packed_at=None)), packed_at=timezone.now()
    )


@write_lock()
def unpack_awards(*, actor: Actor, awards: Iterable[Award]) -> int:
    access.require_organiser(actor)
    return _mark(actor, _current(awards, Award.objects.in_parcels()), packed_at=None)


@write_lock()
def post_awards(
    *, actor: Actor, awards: Iterable[Award], tracking: str = "", with_withdrawn: bool = False
) -> int:
    """Mark packed cards as posted, and tell their clubs.

    A parcel that holds a withdrawn card is refused, unless `with_withdrawn` says that it has gone.
    """
    access.require_organiser(actor)
    if clean(tracking):
        tracking = required_text(tracking, field="tracking", limit=MAX_TRACKING_LENGTH, missing="")
    posted = _current(awards, Award.objects.in_parcels())
    parcels: dict[Club, Counter[str]] = defaultdict(Counter)
    for award in posted:
        parcels[award.pupil.club][award.card] += 1
    for club, cards in parcels.items():
        if not with_withdrawn and Award.objects.to_unpack().filter(pupil__club=club).exists():
            raise Refusal(
                _("The parcel for %s holds a card that has been withdrawn. Take that out first.")
                % club
            )
        context = {"cards": sorted(cards.items()), "tracking": clean(tracking)}
        mail.mail_club(club, template="cards_posted", context=context)
    return _mark(actor, posted, posted_at=timezone.now(), tracking=clean(tracking))


@write_lock()
def post_parcels(*, actor: Actor, postings: Iterable[Posting]) -> int:
    """Several parcels, each with its own tracking number: all of them, or none."""
    return sum(
        post_awards(actor=actor, awards=posting.awards, tracking=posting.tracking)
        for posting in postings
    )


@write_lock()
def unpost_awards(*, actor: Actor, awards: Iterable[Award]) -> int:
    """Back to packed, after a slip of the hand or when a parcel is returned."""
    access.require_organiser(actor)
    posted = _current(awards, Award.objects.posted())
    return _mark(actor, posted, posted_at=None, tracking="", noted_at=None)


@write_lock()
def note_groundless(*, actor: Actor, awards: Iterable[Award]) -> int:
    """A card posted without ground stays marked, but no longer asks for attention."""
    access.require_organiser(actor)
    unnoted = _current(awards, Award.objects.to_note())
    return _mark(actor, unnoted, noted_at=timezone.now())


def _current(awards: Iterable[Award], among: QuerySet[Award]) -> list[Award]:
    found = among.select_related("pupil__club__school")
    return [
        award
        for chunk in chunks({award.pk for award in awards})
        for award in found.filter(pk__in=chunk)
    ]


def _mark(actor: Actor, awards: Sequence[Award], **values: Any) -> int:
    for award in awards:
        for field, value in values.items():
            setattr(award, field, value)
    for chunk in chunks(awards):
        Award.objects.filter(pk__in=[award.pk for award in chunk]).update(**values)
        Award.history.bulk_history_create(chunk, update=True, default_user=access.user_of(actor))
    return len(awards)
