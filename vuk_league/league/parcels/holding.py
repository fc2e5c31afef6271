"""Keeping the cards that are on hold out of the post, and letting the others go.

A packed card that is set aside stays packed, in a parcel of its own. Were it unpacked, its owner
would see its state go back, and could guess why.
"""

from collections.abc import Collection

from django.db.models import Exists, OuterRef

from vuk_league.league.chunks import chunks
from vuk_league.league.models import Award, Parcel
from vuk_league.league.models.awards import AwardQuerySet
from vuk_league.league.models.parcels import ParcelQuerySet
from vuk_league.league.standings import arrears, screening


def held_among(awards: Collection[Award]) -> set[int]:
    """As of now, even if an upgrade has left their seasons unscreened."""
    arrears.require_none()
    screening.catch_up({award.pupil_id for award in awards})
    return {
        award_id
        for chunk in chunks([award.pk for award in awards], 5000)
        for award_id in Award.objects.on_hold().filter(pk__in=chunk).values_list("pk", flat=True)
    }


def parcels_to_post() -> ParcelQuerySet:
    """Less those with nothing in them but cards on hold."""
    return Parcel.objects.to_post().exclude(pk__in=kept_back().values("parcel"))


def to_set_aside() -> AwardQuerySet:
    """In a parcel with cards that could go."""
    return _packed().filter(_has_company())


def kept_back() -> AwardQuerySet:
    return _packed().exclude(_has_company())


def _packed() -> AwardQuerySet:
    return Award.objects.on_hold().in_parcels()


def _has_company() -> Exists:
    others = Award.objects.filter(parcel=OuterRef("parcel"))
    return Exists(others.exclude(pk__in=_packed().values("pk")))
