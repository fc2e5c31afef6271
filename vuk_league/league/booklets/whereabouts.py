"""Where a season's booklets are."""

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from vuk_league.hungarian.text import fold
from vuk_league.league.models import ADMITTED, Booklet, Club, Row, Season

_ORDER = {Booklet.State.RECEIVED: "received_at", Booklet.State.ENTERED: "-entered_at"}
_MAX_WORDS = 8


def count_by_state(season: Season) -> dict[str, int]:
    booklets = Booklet.objects.filter(player__season=season).order_by()
    return dict(booklets.values_list("state").annotate(Count("pk")))


def in_state(season: Season, state: Booklet.State) -> QuerySet[Booklet]:
    """Those to type in the order that they came, and the entered ones the latest first."""
    return _listed(season).filter(state=state).order_by(_ORDER.get(state, "serial"), "serial")


def search(season: Season, query: str) -> QuerySet[Booklet]:
    """By a serial, a player code, or words of the pupil's or the school's name."""
    booklets = _listed(season)
    for word in fold(query).split()[:_MAX_WORDS]:
        matches = Q(player__pupil__folded__contains=word)
        matches |= Q(player__club__school__folded__contains=word)
        if word.isascii() and word.isdigit() and len(word) < 10:
            matches |= Q(serial=word) | Q(player__pupil__code=word)
        booklets = booklets.filter(matches)
    return booklets


def of_club(club: Club, season: Season) -> QuerySet[Booklet]:
    return (
        _listed(season)
        .filter(player__club=club, player__admission__in=ADMITTED)
        .select_related("proposal")
        .order_by("player__pupil__sort_key", "serial")
    )


def _listed(season: Season) -> QuerySet[Booklet]:
    rows = Row.objects.filter(booklet=OuterRef("pk")).values("booklet").annotate(n=Count("pk"))
    return (
        Booklet.objects.filter(player__season=season)
        .select_related("player__pupil", "player__club__school")
        .annotate(games=Coalesce(Subquery(rows.values("n")), 0))
    )
