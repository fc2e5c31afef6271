"""Parcels that never arrived, and those that turned up after all."""

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import LostCard, Parcel, Season
from vuk_league.league.parcels.marking import mark
from vuk_league.league.refusals import Refusal
from vuk_league.league.standings import awards as owing


def lost_parcels(season: Season) -> QuerySet[Parcel]:
    """The latest first, each with whether it `is_repacked`."""
    cards = LostCard.objects.filter(parcel=OuterRef("pk"))
    return (
        Parcel.objects.filter(Exists(cards.filter(award__season=season)))
        .annotate(is_repacked=Exists(cards.filter(award__packed_at__isnull=False)))
        .order_by("-lost_at")
    )


@write_lock()
def send_again(*, actor: Actor, parcel: Parcel) -> int:
    """Its cards are to be packed again, so they go to today's club and address.

    Returns how many: a card that is no longer earned is not among them.
    """
    access.require_organiser(actor)
    lost = Parcel.objects.posted().filter(pk=parcel.pk).first()
    if lost is None:
        raise Refusal(_("Somebody has undone the posting of this parcel meanwhile."))
    if lost.lost_at:
        raise Refusal(_("The parcel for %s is marked as lost already. It goes again once.") % lost)
    lost.lost_at = timezone.now()
    lost.save(update_fields=["lost_at"])
    awards = list(lost.awards.all())
    LostCard.objects.bulk_create(
        LostCard(parcel=lost, award=a, prize_card_id=a.prize_card_id, packed_at=a.packed_at)
        for a in awards
        if a.packed_at
    )
    # The pupil has been promised these very cards.
    lost.awards.update(chosen=F("prize_card"))
    mark(actor, awards, parcel=None, packed_at=None, posted_at=None, tracking="", noted_at=None)
    owing.update({award.pupil_id for award in awards})
    return sum(award.entitled for award in awards)


@write_lock()
def recover_parcel(*, actor: Actor, parcel: Parcel) -> None:
    """Takes back `send_again`, while none of the cards has been packed a second time."""
    access.require_organiser(actor)
    found = Parcel.objects.filter(pk=parcel.pk).exclude(lost_at=None).first()
    if found is None:
        raise Refusal(_("The parcel for %s is not marked as lost.") % parcel)
    cards = found.lost_cards.select_related("award")
    awards = {card: card.award for card in cards if card.award}
    if any(award.packed_at for award in awards.values()):
        raise Refusal(
            _(
                "Cards of this parcel have been packed again. If they are still with you, undo "
                "that packing first."
            )
        )
    if not awards:
        raise Refusal(_("This parcel held only second copies, so nothing is owed for it."))
    for card, award in awards.items():
        as_it_left = {"prize_card_id": card.prize_card_id, "packed_at": card.packed_at}
        mark(
            actor,
            [award],
            parcel=found,
            posted_at=found.posted_at,
            tracking=found.tracking,
            **as_it_left,
        )
    cards.delete()
    found.lost_at = None
    found.save(update_fields=["lost_at"])
    owing.update({award.pupil_id for award in awards.values()})
