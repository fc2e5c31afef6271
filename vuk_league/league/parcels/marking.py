"""Recording what the packer did with the cards.

Most use cases take the very awards that the packer saw, so a card earned meanwhile is never swept
along. They pass over those that somebody else has dealt with, and return how many they marked.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import clean
from vuk_league.league import access, mail
from vuk_league.league.access import Actor
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Award, Parcel, StockEntry
from vuk_league.league.models.awards import AwardQuerySet
from vuk_league.league.models.fields import new_public_id
from vuk_league.league.models.parcels import MAX_TRACKING_LENGTH
from vuk_league.league.parcels import holding, stock
from vuk_league.league.parcels.contents import (
    Contents,
    award_as_shown,
    by_parcel,
    contents_of,
    digest_of,
    whole,
)
from vuk_league.league.refusals import Refusal, required_text
from vuk_league.league.standings import awards as owing
from vuk_league.league.standings import dealing


class Posting(NamedTuple):
    awards: Iterable[Award]
    tracking: str = ""


@write_lock()
def pack_awards(*, actor: Actor, awards: Collection[Award], slips: str = "") -> int:
    """Into the parcel that waits for each club, or a new one.

    A card withdrawn since the packer saw it is in the parcel too, and must be taken out. `slips` is
    the `digest_of` the awards at the time when their slips were made.

    Cards on hold are passed over.
    """
    access.require_packer(actor)
    current = _current(awards, Award.objects.all())
    held = holding.held_among(current)
    loose = [award for award in current if not award.packed_at and award.pk not in held]
    _require_same_slips(current, slips)
    waiting = {parcel.club_id: parcel for parcel in holding.parcels_to_post().order_by("pk")}
    for contents in by_parcel(loose):
        parcel = waiting.get(contents.parcel.club_id, contents.parcel)
        parcel.save()
        mark(actor, contents.awards, parcel=parcel, packed_at=timezone.now())
    stock.book(actor, loose, StockEntry.Cause.PACKED)
    dealing.update({award.pupil_id for award in loose})
    return len(loose)


@write_lock()
def pack_as_shown(
    *, actor: Actor, awards: Collection[Award], shown: Collection[str] | None, slips: str = ""
) -> tuple[int, list[Contents]]:
    """Children go on choosing while envelopes are filled, so that must not stop all of them.

    Returns how many were packed, and the parcels that were left, because one of their awards is no
    longer the prize card that the packer was `shown`.
    """
    access.require_packer(actor)
    current = _current(awards, Award.objects.all())
    _require_same_slips(current, slips)
    ready, changed = [], []
    for contents in by_parcel(award for award in current if not award.packed_at):
        if shown is None or all(award_as_shown(award) in shown for award in contents.awards):
            ready += list(contents.awards)
        else:
            changed.append(contents)
    return pack_awards(actor=actor, awards=ready), changed


@write_lock()
def unpack_awards(*, actor: Actor, awards: Iterable[Award]) -> int:
    access.require_packer(actor)
    packed = _current(awards, Award.objects.in_parcels())
    mark(actor, packed, parcel=None, packed_at=None)
    stock.book(actor, packed, StockEntry.Cause.UNPACKED)
    Parcel.objects.to_post().filter(awards=None).delete()
    # A card that was renamed while it lay in the parcel gets its new name.
    for pupil_ids in chunks({award.pupil_id for award in packed}):
        owing.update(pupil_ids)
    return len(packed)


@write_lock()
def set_aside(*, actor: Actor, awards: Iterable[Award]) -> list[Parcel]:
    """Take these cards on hold out of their parcels. Returns those, which need new slips."""
    access.require_packer(actor)
    found = by_parcel(_current(awards, holding.to_set_aside()))
    for contents in found:
        _split_off(contents.parcel, [award.pk for award in contents.awards])
    return [contents.parcel for contents in found]


@write_lock()
def readdress_parcel(*, actor: Actor, parcel: Parcel) -> None:
    """The parcel gets a new slip, with the club's present address."""
    access.require_packer(actor)
    waiting = Parcel.objects.to_post().filter(pk=parcel.pk).first()
    if waiting is None:
        raise Refusal(_("Somebody has posted or unpacked this parcel meanwhile."))
    waiting.copy_address()
    waiting.save()


@write_lock()
def post_awards(
    *,
    actor: Actor,
    awards: Iterable[Award],
    tracking: str = "",
    with_withdrawn: bool = False,
    as_addressed: bool = False,
) -> int:
    """Mark packed cards as posted, and tell their clubs. Other cards of their parcels stay behind.

    A parcel is refused if it holds a withdrawn card, unless `with_withdrawn` says that it has gone.
    `as_addressed` says the same of one whose club has a new address, or has lost one of its pupils.
    A card on hold is always refused.
    """
    access.require_packer(actor)
    tracking = checked_tracking(tracking)
    posted = _current(awards, Award.objects.in_parcels())
    held = holding.held_among(posted)
    for contents in by_parcel(posted):
        parcel = contents.parcel
        if any(award.pk in held for award in contents.awards):
            raise Refusal(
                _("The parcel for %s has a card that waits for an organiser. Set it aside.")
                % parcel
            )
        if not with_withdrawn:
            _require_earned(parcel)
        if not as_addressed:
            _require_right_address(contents)
        _leave_the_rest_behind(contents)
        _stamp(actor, contents, posted_at=timezone.now(), tracking=tracking)
        _tell_club(contents)
    # A merged duplicate's card has gone after all, so it stands for the pupil's own.
    for award in posted:
        if award.holder != award.pupil:
            owing.merge(actor, keep=award.holder, duplicate=award.pupil)
            owing.update([award.holder.pk, award.pupil.pk])
    return len(posted)


@write_lock()
def post_parcels(*, actor: Actor, postings: Iterable[Posting]) -> int:
    """Several parcels, each with its own tracking number: all of them, or none."""
    return sum(
        post_awards(actor=actor, awards=posting.awards, tracking=posting.tracking)
        for posting in postings
    )


@write_lock()
def correct_tracking(*, actor: Actor, parcel: Parcel, tracking: str) -> bool:
    """Returns whether the club is told, as it is of a new number."""
    access.require_packer(actor)
    tracking = checked_tracking(tracking)
    found = contents_of(Parcel.objects.posted().filter(pk=parcel.pk))
    if not found:
        raise Refusal(_("Somebody has undone the posting of this parcel meanwhile."))
    (contents,) = found
    if tracking == contents.parcel.tracking:
        return False
    _stamp(actor, contents, tracking=tracking)
    if not tracking:
        return False
    _tell_club(contents, is_correction=True)
    return mail.can_tell(contents.parcel.club)


@write_lock()
def unpost_awards(*, actor: Actor, awards: Iterable[Award]) -> int:
    """Their whole parcels go back among the packed, after a slip of the hand or a return."""
    access.require_packer(actor)
    posted = by_parcel(_current(awards, Award.objects.posted()))
    returned = contents_of(contents.parcel for contents in posted)
    for contents in returned:
        _stamp(actor, contents, posted_at=None, tracking="")
    return sum(len(contents.awards) for contents in returned)


@write_lock()
def note_groundless(*, actor: Actor, awards: Iterable[Award]) -> int:
    """A card posted without ground stays marked, but no longer asks for attention."""
    access.require_organiser(actor)
    return mark(actor, _current(awards, Award.objects.to_note()), noted_at=timezone.now())


@write_lock()
def flag_groundless(*, actor: Actor, awards: Iterable[Award]) -> int:
    """Takes back `note_groundless`."""
    access.require_organiser(actor)
    noted = Award.objects.posted_without_ground().exclude(noted_at=None)
    return mark(actor, _current(awards, noted), noted_at=None)


def checked_tracking(text: str) -> str:
    if not clean(text):
        return ""
    return required_text(text, field="tracking", limit=MAX_TRACKING_LENGTH, missing="")


def _require_same_slips(awards: Collection[Award], slips: str) -> None:
    if slips and not all(award.packed_at for award in awards) and slips != digest_of(awards):
        raise Refusal(
            _(
                "An address or a card has changed since these slips were made, so nothing was "
                "marked. Print the slips again."
            )
        )


def _require_earned(parcel: Parcel) -> None:
    if Award.objects.to_unpack().filter(parcel=parcel).exists():
        raise Refusal(
            _("The parcel for %s holds a card that has been withdrawn. Take that out first.")
            % parcel
        )


def _require_right_address(contents: Contents) -> None:
    if contents.parcel.address_changed:
        raise Refusal(
            _("The address of %s has changed since the packing. Give the parcel a new slip first.")
            % contents.parcel
        )
    if any(award.pupil_has_moved for award in contents.awards):
        raise Refusal(
            _("The parcel for %s holds the card of a pupil who has moved. Take that out first.")
            % contents.parcel
        )


def _leave_the_rest_behind(contents: Contents) -> None:
    going = {award.pk for award in contents.awards}
    rest = [award.pk for award in contents.parcel.awards.all() if award.pk not in going]
    if rest:
        _split_off(contents.parcel, rest)


def _split_off(parcel: Parcel, award_ids: Iterable[int]) -> None:
    """Into a parcel of their own, with the same address."""
    second = Parcel.objects.get(pk=parcel.pk)
    second.pk, second.public_id = None, new_public_id()
    second.save(force_insert=True)
    for chunk in chunks(award_ids):
        Award.objects.filter(pk__in=chunk).update(parcel=second)


def _stamp(actor: Actor, contents: Contents, **values: Any) -> None:
    """On the parcel and on its cards alike."""
    for field, value in values.items():
        setattr(contents.parcel, field, value)
    contents.parcel.save(update_fields=values)
    mark(actor, contents.awards, **values)


def _tell_club(contents: Contents, *, is_correction: bool = False) -> None:
    context = {"parcel": contents.parcel, "cards": contents.totals, "is_correction": is_correction}
    mail.mail_club(contents.parcel.club, template="cards_posted", context=context)


def _current(awards: Iterable[Award], among: AwardQuerySet) -> list[Award]:
    return [
        award
        for chunk in chunks({award.pk for award in awards})
        for award in whole(among).filter(pk__in=chunk)
    ]


def mark(actor: Actor, awards: Sequence[Award], **values: Any) -> int:
    """Sets these values, as one step in each card's history."""
    for award in awards:
        for field, value in values.items():
            setattr(award, field, value)
    for chunk in chunks(awards):
        Award.objects.filter(pk__in=[award.pk for award in chunk]).update(**values)
        Award.history.bulk_history_create(chunk, update=True, default_user=access.user_of(actor))
    return len(awards)
