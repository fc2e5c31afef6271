"""The clubs that a letter can go to, and the addresses that reach them."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from vuk_league.league import mail
from vuk_league.league.clubs import households
from vuk_league.league.models import (
    ADMITTED,
    Admission,
    Batch,
    Booklet,
    Club,
    EventTable,
    Letter,
    Player,
    Row,
    Season,
    TableSeat,
)
from vuk_league.league.news import mailboxes
from vuk_league.league.seasons import calendar


@dataclass
class Addressee:
    reader: mail.Reader
    opted_out_at: datetime | None
    clubs: list[Club] = field(default_factory=list)


@dataclass(frozen=True)
class Audience:
    clubs: list[Club]
    addressees: list[Addressee]
    """One for each address, however many clubs it stands for."""
    unreachable: list[Club]


def audience(clubs: QuerySet[Club]) -> Audience:
    listed = list(by_school(clubs))
    opted_out = mailboxes.opted_out()
    addressees: dict[str, Addressee] = {}
    unreachable = []
    for club in listed:
        readers = mail.readers(club)
        if not readers:
            unreachable.append(club)
        for reader in readers:
            email = reader.email.lower()
            addressee = addressees.setdefault(email, Addressee(reader, opted_out.get(email)))
            addressee.clubs.append(club)
            if reader.user:  # an account knows its owner's name and language
                addressee.reader = reader
    return Audience(listed, list(addressees.values()), unreachable)


def by_school(clubs: QuerySet[Club]) -> QuerySet[Club]:
    """Ready for `mail.readers`."""
    ready = clubs.select_related("school").prefetch_related("managers")
    return ready.order_by("school__sort_key", "school__settlement_key", "pk")


def clubs_in(group: str, season: Season | None, county: str = "") -> QuerySet[Club]:
    """A pupil's booklets and games are their present club's concern."""
    clubs = Club.objects.filter(school__county=county) if county else Club.objects.all()
    clubs = clubs.exclude(pk__in=households.empty_households())
    if group == Letter.Group.ALL:
        return clubs
    if season is None:
        return clubs.none()
    match Letter.Group(group):
        case Letter.Group.ENTERED:
            return clubs.filter(_entered(season))
        case Letter.Group.OUT:
            return clubs.filter(_owning(booklets_out(season)))
        case Letter.Group.LATE:
            return clubs.filter(_owning(booklets_out(season).filter(is_late(season))))
        case Letter.Group.NO_GAMES:
            approved = season.players.filter(admission=Admission.APPROVED, pupil__erased_at=None)
            return clubs.filter(pk__in=approved.values("pupil__club")).exclude(_playing(season))
        case _:
            return clubs.filter(pk__in=_not_back(season))


def booklets_out(season: Season) -> QuerySet[Booklet]:
    """Those that the organiser waits for."""
    return Booklet.objects.filter(
        player__season=season,
        player__admission__in=ADMITTED,
        player__pupil__erased_at=None,
        state=Booklet.State.ISSUED,
    )


def out_by_club(season: Season) -> QuerySet[Any]:
    """For each `club`, how many booklets are `out`, and how many of those are `late`."""
    booklets = booklets_out(season).order_by().values(club=F("player__pupil__club"))
    return booklets.annotate(out=Count("pk"), late=Count("pk", filter=is_late(season)))


def missed_deadline(season: Season) -> date | None:
    passed = season.deadlines.filter(due_on__lt=timezone.localdate())
    return passed.values_list("due_on", flat=True).last()


def is_late(season: Season) -> Q:
    """Picks the booklets that were issued before a deadline that has passed."""
    missed = missed_deadline(season)
    return Q(issued_at__date__lt=missed) if missed else Q(pk=None)


def _owning(booklets: QuerySet[Booklet]) -> Q:
    return Q(pk__in=booklets.values("player__pupil__club"))


def _entered(season: Season) -> Q:
    players = season.players.exclude(admission=Admission.REFUSED)
    return Q(pk__in=players.values("pupil__club"))


def _playing(season: Season) -> Q:
    """Also where the games only wait for the organiser to type or accept them."""
    rows = Row.objects.filter(played_on__range=season.span)
    with_rows = season.players.filter(pupil__in=rows.values("pupil"))
    seats = TableSeat.objects.filter(
        table__event__season=season, table__state=EventTable.State.WAITING
    )
    batches = season.batches.filter(state=Batch.State.SENT)
    return (
        Q(pk__in=with_rows.values("pupil__club"))
        | _owning(Booklet.objects.filter(player__season=season, state=Booklet.State.RECEIVED))
        | Q(pk__in=seats.values("participant__pupil__club"))
        | Q(pk__in=batches.values("club"))
    )


def _not_back(season: Season) -> set[int]:
    """A teacher who has started a new club at the same school is back."""
    before, _after = calendar.neighbours(season)
    played = Player.objects.filter(season=before, admission__in=ADMITTED)
    gone = Club.objects.filter(pk__in=played.values("club")).exclude(_entered(season))
    here = set(Club.objects.filter(_entered(season)).values_list("school", "managers"))
    pairs = list(gone.values_list("pk", "school", "managers"))
    moved = {club for club, school, manager in pairs if manager and (school, manager) in here}
    return {club for club, _school, _manager in pairs} - moved
