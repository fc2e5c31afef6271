"""Reading what is owed. A club's cards travel in one parcel, whichever season earned them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.db.models import Count, QuerySet

from vuk_league.hungarian.alphabet import sort_key
from vuk_league.league.chunks import chunks
from vuk_league.league.models import Award, Club

CardTotals = list[tuple[str, int]]


@dataclass(frozen=True)
class Parcel:
    club: Club
    awards: Sequence[Award]

    @property
    def totals(self) -> CardTotals:
        return totals_of([self])

    @property
    def ids(self) -> str:
        return " ".join(award.public_id for award in self.awards)

    @property
    def withdrawn(self) -> list[Award]:
        return [award for award in self.awards if not award.entitled]


def totals_of(parcels: Iterable[Parcel]) -> CardTotals:
    return _in_order(Counter(award.card for parcel in parcels for award in parcel.awards).items())


def pick_list(awards: QuerySet[Award]) -> CardTotals:
    return _in_order(awards.order_by().values_list("card").annotate(Count("pk")))


def _in_order(totals: Iterable[tuple[str, int]]) -> CardTotals:
    return sorted(totals, key=lambda total: sort_key(total[0]))


def clubs_with(awards: QuerySet[Award]) -> QuerySet[Club]:
    clubs = Club.objects.filter(pk__in=awards.order_by().values("pupil__club"))
    return clubs.order_by("school__settlement_key", "school__sort_key", "pk")


def parcels_for(clubs: Iterable[Club], awards: QuerySet[Award]) -> list[Parcel]:
    return as_parcels(_whole(awards).filter(pupil__club__in=[club.pk for club in clubs]))


def as_parcels(awards: Iterable[Award]) -> list[Parcel]:
    """By settlement and school; within a parcel, by pupil."""

    def order(award: Award) -> tuple[object, ...]:
        pupil, school = award.pupil, award.pupil.club.school
        club = school.settlement_key, school.sort_key, pupil.club_id
        return *club, pupil.sort_key, pupil.pk, award.kind, sort_key(award.card)

    by_club = groupby(sorted(awards, key=order), key=lambda award: award.pupil.club)
    return [Parcel(club, list(group)) for club, group in by_club]


def find_awards(public_ids: Iterable[str]) -> list[Award]:
    awards = _whole(Award.objects.all())
    return [
        award for chunk in chunks(set(public_ids)) for award in awards.filter(public_id__in=chunk)
    ]


def postings(awards: QuerySet[Award]) -> QuerySet[Award, tuple[datetime | None, int]]:
    """The time and club of each parcel that carried one of these cards, the latest first."""
    posted = awards & Award.objects.posted()
    return (
        posted.values_list("posted_at", "pupil__club")
        .order_by("-posted_at", "pupil__club")
        .distinct()
    )


def posted_parcels(wanted: Iterable[tuple[datetime | None, int]]) -> list[Parcel]:
    """The parcels of some `postings`, each whole."""
    contents: dict[tuple[datetime | None, int], list[Award]] = {key: [] for key in wanted}
    candidates = Award.objects.filter(
        posted_at__in=[moment for moment, _club in contents],
        pupil__club__in=[club for _moment, club in contents],
    )
    for award in _whole(candidates):
        contents.get((award.posted_at, award.pupil.club_id), []).append(award)
    return [parcel for awards in contents.values() for parcel in as_parcels(awards)]


def _whole(awards: QuerySet[Award]) -> QuerySet[Award]:
    return awards.select_related("season", "pupil__club__school")
