"""The packer's side of booklets by post.

As with cards, a use case passes over the parcels that somebody has dealt with meanwhile, and
returns those that it has changed.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, mail
from vuk_league.league.access import Actor
from vuk_league.league.booklets import by_post, imprints, issuing
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Booklet, BookletParcel
from vuk_league.league.models.booklet_parcels import MAX_REASON_LENGTH
from vuk_league.league.parcels.marking import checked_tracking
from vuk_league.league.refusals import Refusal, required_text

State = BookletParcel.State
Ids = Collection[str]


@dataclass(frozen=True)
class Stack:
    """A parcel's booklets."""

    parcel: BookletParcel
    """One that is not packed has the club's present address."""
    booklets: list[Booklet]
    """As they lie in the PDF."""
    strays: list[Booklet]
    """No longer to be sent: replaced or returned, or the pupil has moved, left or been erased."""
    outdated: int
    posted_before: int

    @property
    def is_held(self) -> bool:
        """Something has changed since the packing, and the packer must look at it."""
        has_changed = bool(self.strays) or self.parcel.address_changed
        return self.parcel.state == State.PACKED and has_changed


def in_order(parcels: QuerySet[BookletParcel]) -> QuerySet[BookletParcel]:
    """As the booklets lie in a PDF."""
    whole = parcels.select_related("club__school", "season").prefetch_related("club__managers")
    return whole.order_by("club__school__sort_key", "club", "pk")


def stacks_of(parcels: Iterable[BookletParcel]) -> list[Stack]:
    """In the order given."""
    parcels = list(parcels)
    posted = BookletParcel.objects.posted().filter(booklets=OuterRef("pk"))
    booklets = issuing.in_handing_order(Booklet.objects.filter(parcels__in=parcels)).annotate(
        parcel_id=F("parcels"),
        is_postable=Exists(by_post.postable().filter(pk=OuterRef("pk"))),
        is_outdated=Q(imprints.OUTDATED),
        was_posted=Exists(posted),
    )
    by_parcel = defaultdict(list)
    for booklet in booklets:
        by_parcel[booklet.parcel_id].append(booklet)
    return [_stack(parcel, by_parcel[parcel.pk]) for parcel in parcels]


def _stack(parcel: BookletParcel, booklets: list[Any]) -> Stack:
    if not parcel.packed_at:
        parcel.copy_address()
    going: list[Any] = []
    strays: list[Booklet] = []
    for booklet in booklets:
        belongs = booklet.is_postable and booklet.player.pupil.club_id == parcel.club_id
        (going if belongs or parcel.state not in parcel.WAITING else strays).append(booklet)
    return Stack(
        parcel,
        going,
        strays,
        outdated=sum(bool(booklet.is_outdated) for booklet in going),
        posted_before=sum(booklet.was_posted for booklet in going),
    )


def find_stacks(parcel_ids: Ids, *states: str) -> list[Stack]:
    found = BookletParcel.objects.filter(public_id__in=parcel_ids, state__in=states)
    return stacks_of(in_order(found))


def are_to_post(booklet_ids: Collection[int]) -> bool:
    """Whether every one of these belongs in a packed parcel, so that a packer may print it."""
    packed = BookletParcel.objects.packed().filter(booklets__in=booklet_ids).distinct()
    going = {booklet.pk for stack in stacks_of(packed) for booklet in stack.booklets}
    return going >= set(booklet_ids)


@write_lock()
def pack_booklets(*, actor: Actor, parcel_ids: Ids) -> list[Stack]:
    """Fixes their booklets and addresses. The club can no longer take the request back."""
    access.require_packer(actor)
    stacks = find_stacks(parcel_ids, State.ASKED)
    for stack in stacks:
        if not stack.booklets:
            message = _("None of the booklets for %s is in use any more. Decline that request.")
            raise Refusal(message % stack.parcel)
        stack.parcel.booklets.remove(*stack.strays)
        mark(stack, state=State.PACKED, packed_at=timezone.now())
    return stacks


@write_lock()
def unpack_booklets(*, actor: Actor, parcel_ids: Ids) -> list[Stack]:
    access.require_packer(actor)
    stacks = find_stacks(parcel_ids, State.PACKED)
    for stack in stacks:
        _unprint(stack, [*stack.booklets, *stack.strays])
        mark(stack, state=State.ASKED, packed_at=None)
    return stacks


@write_lock()
def repack_booklets(*, actor: Actor, parcel_ids: Ids) -> list[Stack]:
    """The strays have been taken out, and the parcel gets the club's present address.

    One that is left empty is deleted.
    """
    access.require_packer(actor)
    stacks = find_stacks(parcel_ids, State.PACKED)
    for stack in stacks:
        _unprint(stack, stack.strays)
        stack.parcel.booklets.remove(*stack.strays)
        stack.parcel.copy_address()
        stack.parcel.save()
        if not stack.booklets:
            stack.parcel.delete()
    return stacks


@write_lock()
def post_booklets(
    *, actor: Actor, tracking: Mapping[str, str], as_packed: bool = False
) -> list[Stack]:
    """`tracking` has each parcel's id, with its number or none. Their clubs are told.

    A held parcel is refused, unless `as_packed` says that it has gone all the same.
    """
    access.require_packer(actor)
    stacks = find_stacks(tracking, State.PACKED)
    for stack in stacks:
        if stack.is_held and not as_packed:
            message = _("The parcel for %s has changed since the packing. Look at it first.")
            raise Refusal(message % stack.parcel)
        number = checked_tracking(tracking[stack.parcel.public_id])
        mark(stack, state=State.POSTED, posted_at=timezone.now(), tracking=number)
        _tell_club(stack, "booklets_posted")
    return stacks


@write_lock()
def unpost_booklets(*, actor: Actor, parcel_ids: Ids) -> list[Stack]:
    """After a slip of the hand or a return."""
    access.require_packer(actor)
    stacks = find_stacks(parcel_ids, State.POSTED)
    for stack in stacks:
        mark(stack, state=State.PACKED, posted_at=None, tracking="")
    return stacks


@write_lock()
def retrack_booklets(*, actor: Actor, parcel_id: str, tracking: str) -> Stack:
    """The club is told of a new number."""
    access.require_packer(actor)
    tracking = checked_tracking(tracking)
    if not (found := find_stacks([parcel_id], State.POSTED)):
        raise Refusal(_("Somebody has undone the posting of this parcel meanwhile."))
    (stack,) = found
    is_new = tracking not in ("", stack.parcel.tracking)
    mark(stack, tracking=tracking)
    if is_new:
        _tell_club(stack, "booklets_posted", is_correction=True)
    return stack


@write_lock()
def decline_booklets(*, actor: Actor, parcel_ids: Ids, reason: str) -> list[Stack]:
    """The club can print them itself, or ask again."""
    access.require_packer(actor)
    missing = _("Say why, so that the club knows what to do.")
    reason = required_text(reason, field="reason", limit=MAX_REASON_LENGTH, missing=missing)
    stacks = find_stacks(parcel_ids, State.ASKED)
    for stack in stacks:
        mark(stack, state=State.DECLINED, declined_at=timezone.now(), refusal_reason=reason)
        _tell_club(stack, "booklets_declined")
    return stacks


def mark(stack: Stack, **values: object) -> None:
    for name, value in values.items():
        setattr(stack.parcel, name, value)
    stack.parcel.save()


def _unprint(stack: Stack, booklets: list[Booklet]) -> None:
    assert stack.parcel.packed_at
    same = Booklet.objects.filter(pk__in=[booklet.pk for booklet in booklets])
    imprints.unmark_printed(same, since=stack.parcel.packed_at)


def _tell_club(stack: Stack, template: str, **context: object) -> None:
    context |= {"parcel": stack.parcel, "count": stack.parcel.booklets.count()}
    mail.mail_club(stack.parcel.club, template=template, context=context)
