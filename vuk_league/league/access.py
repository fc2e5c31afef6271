"""Who may see and do what. Pages, the API, print and the use cases all ask here.

One rule underlies it: a pupil is their present club's to see, with all their seasons. A club that
they have left keeps its teams, but not the child.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Final

from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet

from vuk_league.league.models import (
    Award,
    Batch,
    Booklet,
    Club,
    ClubRequest,
    Event,
    EventTable,
    GameLog,
    Guest,
    Inquiry,
    Participant,
    Player,
    Pupil,
    Qualifier,
    Row,
    ScannedPage,
    ScannedRow,
    TableSeat,
    Team,
    User,
)
from vuk_league.league.models.awards import AwardQuerySet
from vuk_league.league.models.events import EventQuerySet
from vuk_league.league.models.sanctions import InquiryQuerySet


class Shell:
    """Whoever runs a command. They hold the database anyway, so they act as an organiser."""

    is_active = True
    is_organiser = True


@dataclass(frozen=True)
class Child:
    """Whoever holds the token on a player card. They act for that pupil alone."""

    token: str

    @property
    def pupil(self) -> Pupil | None:
        holder = Pupil.objects.select_related("merged_into").filter(token=self.token).first()
        pupil = holder and (holder.merged_into or holder)
        return pupil if pupil and not pupil.erased_at else None


SHELL: Final = Shell()
Actor = User | Shell
Viewer = Actor | Club
"""A club sees what its own pages and papers show, whoever opens them."""


def user_of(actor: Actor | Child) -> User | None:
    return actor if isinstance(actor, User) else None


def attribute(record: Model, actor: Actor) -> None:
    """Have the history name the actor when this record is next saved or deleted."""
    record._history_user = user_of(actor)  # type: ignore[attr-defined]


def save_as(actor: Actor, record: Model, **values: object) -> None:
    """Save a record that keeps a history, with these changes and the actor's name."""
    for name, value in values.items():
        setattr(record, name, value)
    attribute(record, actor)
    record.save()


def is_pupil(actor: Actor) -> bool:
    """Whether it is a pupil's own account, which can do nothing that needs an adult."""
    return isinstance(actor, User) and actor.is_pupil


def is_organiser(viewer: Viewer) -> bool:
    return not isinstance(viewer, Club) and viewer.is_active and viewer.is_organiser


def may_type(viewer: Viewer) -> bool:
    """A typist or an organiser: they check in, type and scan every club's booklets."""
    is_typist = isinstance(viewer, User) and viewer.is_active and viewer.is_typist
    return is_typist or is_organiser(viewer)


def may_pack(viewer: Viewer) -> bool:
    """A packer or an organiser: they pack and post every club's parcels."""
    is_packer = isinstance(viewer, User) and viewer.is_active and viewer.is_packer
    return is_packer or is_organiser(viewer)


def is_staff(viewer: Viewer) -> bool:
    """Whoever has any work at the desk."""
    return may_type(viewer) or may_pack(viewer)


def for_typing(viewer: Viewer) -> Viewer:
    """With whose eyes to read booklets, their rows and the names behind their codes.

    Nothing below opens to a typist or a packer by itself: their own pages ask here first.
    """
    return SHELL if may_type(viewer) else viewer


def for_packing(viewer: Viewer) -> Viewer:
    """With whose eyes to read what goes into parcels."""
    return SHELL if may_pack(viewer) else viewer


def clubs_of(viewer: Viewer) -> QuerySet[Club]:
    """The clubs that the viewer may see and look after."""
    if isinstance(viewer, Club):
        return Club.objects.filter(pk=viewer.pk)
    if is_organiser(viewer):
        return Club.objects.all()
    if isinstance(viewer, User) and viewer.is_active:
        return Club.objects.filter(managers=viewer)
    return Club.objects.none()


def teams_of(viewer: Viewer) -> QuerySet[Team]:
    return Team.objects.filter(_own(viewer, "club"))


def batches_of(viewer: Viewer) -> QuerySet[Batch]:
    return Batch.objects.filter(_own(viewer, "club"))


def events_of(viewer: Viewer) -> EventQuerySet:
    """Those that the viewer hosts."""
    return Event.objects.filter(_own(viewer, "club"))


def visits_of(club: Club) -> QuerySet[Event]:
    """Others' tournaments: where it is a guest or visits, and the organiser's with its pupils."""
    welcome = ClubRequest.objects.welcome_visits().filter(pupil__club=club).exclude(event=None)
    entered = Participant.objects.filter(pupil__club=club, event__club=None)
    return Event.objects.filter(
        Q(pk__in=Guest.objects.filter(club=club).values("event"))
        | Q(pk__in=entered.values("event"))
        | Q(pk__in=welcome.values("event"))
        | Q(pk__in=qualifiers_of(club).values("shortlist__event"))
    )


def qualifiers_of(viewer: Viewer) -> QuerySet[Qualifier]:
    """Only the organisers know who is next in line."""
    if is_organiser(viewer):
        return Qualifier.objects.all()
    own = Q(pupil__in=pupils_of(viewer)) | Q(team__in=teams_of(viewer))
    return Qualifier.objects.filter(own).exclude(invited_at=None)


def inquiries_of(viewer: Viewer) -> InquiryQuerySet:
    """A question about a pupil who has changed club is neither club's to read."""
    if is_organiser(viewer):
        return Inquiry.objects.all()
    return Inquiry.objects.about_own().filter(_own(viewer, "club"))


def tables_of(viewer: Viewer) -> QuerySet[EventTable]:
    """Those at which one of the viewer's pupils sits, whoever hosts them."""
    seats = TableSeat.objects.filter(_own(viewer, "participant__pupil__club"))
    return EventTable.objects.filter(pk__in=seats.values("table"))


def pupils_of(viewer: Viewer) -> QuerySet[Pupil]:
    return Pupil.objects.filter(_own(viewer, "club"), merged_into=None)


def players_of(viewer: Viewer) -> QuerySet[Player]:
    return Player.objects.filter(_own(viewer, "pupil__club"))


def booklets_of(viewer: Viewer) -> QuerySet[Booklet]:
    return Booklet.objects.filter(_own(viewer, "player__pupil__club"))


def rows_of(viewer: Viewer) -> QuerySet[Row]:
    return Row.objects.filter(_own(viewer, "pupil__club"))


def scanned_rows_of(viewer: Viewer) -> QuerySet[ScannedRow]:
    return ScannedRow.objects.filter(_own(viewer, "booklet__player__pupil__club"))


def scanned_pages_of(viewer: Viewer) -> QuerySet[ScannedPage]:
    """What a club has uploaded, but for the pages of a child who has left it since.

    A typist has the desk's too.
    """
    theirs = Q(booklet=None) | Q(booklet__in=booklets_of(viewer))
    pages = ScannedPage.objects.filter(_own(viewer, "upload__club"), theirs)
    return pages | ScannedPage.objects.filter(upload__at_desk=True) if may_type(viewer) else pages


def logs_of(viewer: Viewer) -> QuerySet[GameLog]:
    return GameLog.objects.filter(_own(viewer, "pupil__club"))


def awards_of(viewer: Viewer) -> AwardQuerySet:
    """A withdrawn card is the packer's business alone."""
    awards = Award.objects.all() if is_organiser(viewer) else Award.objects.granted()
    return awards.filter(_own(viewer, "pupil__club"))


def _own(viewer: Viewer, club: str) -> Q:
    """`club` is the lookup that leads to the club whose business a record is."""
    if isinstance(viewer, Club):
        return Q((club, viewer))
    return Q() if is_organiser(viewer) else Q((f"{club}__in", clubs_of(viewer)))


def require_organiser(actor: Actor) -> None:
    if not is_organiser(actor):
        raise PermissionDenied


def require_typist(actor: Actor) -> None:
    if not may_type(actor):
        raise PermissionDenied


def require_packer(actor: Actor) -> None:
    if not may_pack(actor):
        raise PermissionDenied


def require_club(actor: Actor, club: Club) -> None:
    if not is_organiser(actor) and not clubs_of(actor).contains(club):
        raise PermissionDenied


def require_event(actor: Actor, event: Event) -> None:
    if not is_organiser(actor) and not events_of(actor).contains(event):
        raise PermissionDenied


def require_pupils(actor: Actor, pupil_ids: Collection[int]) -> None:
    if pupils_of(actor).filter(pk__in=pupil_ids).count() < len(pupil_ids):
        raise PermissionDenied


def require_pupil(actor: Actor | Child, pupil: Pupil) -> None:
    if not isinstance(actor, Child):
        require_pupils(actor, [pupil.pk])
    elif actor.pupil != pupil:
        raise PermissionDenied


def require_booklet(actor: Actor, booklet: Booklet) -> None:
    if not is_organiser(actor) and not booklets_of(actor).contains(booklet):
        raise PermissionDenied
