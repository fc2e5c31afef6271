"""Where a season's booklets are."""

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from vuk_league.league import access
from vuk_league.league.access import SHELL, Viewer
from vuk_league.league.models import ADMITTED, Booklet, Club, Row, Season
from vuk_league.league.search import matching, school_columns

_ORDER = {Booklet.State.RECEIVED: "received_at", Booklet.State.ENTERED: "-entered_at"}


def count_by_state(season: Season) -> dict[str, int]:
    booklets = Booklet.objects.filter(player__season=season).order_by()
    return dict(booklets.values_list("state").annotate(Count("pk")))


def in_state(season: Season, state: Booklet.State) -> QuerySet[Booklet]:
    """Those to type in the order that they came, and the entered ones the latest first."""
    return _listed(season).filter(state=state).order_by(_ORDER.get(state, "serial"), "serial")


def search(season: Season, query: str) -> QuerySet[Booklet]:
    """By a serial, a player code, or words of the pupil's name, school or town."""
    names = "player__pupil__folded", *school_columns("player__club__school")
    return _listed(season).filter(
        matching(query, *names, numbers=("serial", "player__pupil__code"))
    )


def of_club(club: Club, season: Season) -> QuerySet[Booklet]:
    return (
        _listed(season, club)
        .filter(player__admission__in=ADMITTED)
        .select_related("proposal")
        .order_by("player__pupil__sort_key", "serial")
    )


def typed_at_the_desk() -> Exists:
    """Whether a booklet has rows that were written after its check-in, and so from the paper."""
    present = Row.objects.filter(pk=OuterRef("id"))
    written = Row.history.filter(booklet=OuterRef("pk"), history_date__gte=OuterRef("received_at"))
    return Exists(written.filter(Exists(present)))


def _listed(season: Season, viewer: Viewer = SHELL) -> QuerySet[Booklet]:
    rows = Row.objects.filter(booklet=OuterRef("pk")).values("booklet").annotate(n=Count("pk"))
    return (
        access.booklets_of(viewer)
        .filter(player__season=season)
        .select_related("player__pupil", "player__club__school")
        .annotate(games=Coalesce(Subquery(rows.values("n")), 0))
        .annotate(is_typed_at_the_desk=typed_at_the_desk())
    )
