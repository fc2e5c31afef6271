"""A pupil's choice among the prize cards that an award offers."""

from dataclasses import replace
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor, Child
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Award, PrizeCard, Pupil
from vuk_league.league.models.prize_cards import pictured
from vuk_league.league.refusals import Refusal
from vuk_league.league.standings import dealing
from vuk_league.results.dealing import can_be


class OwnCard(NamedTuple):
    award: Award
    can_choose: bool


class CardOption(NamedTuple):
    card: PrizeCard
    is_open: bool
    """Not if another award of the same season has to be this card."""
    other: Award | None
    """By which the pupil has this card too, or is to get it."""


def own_cards(pupil: Pupil) -> list[OwnCard]:
    """The latest season first."""
    copies = dealing.second_copies([pupil.pk]).values_list("pk", flat=True)
    awards = (
        Award.objects.filter(Q(pupil=pupil) | Q(pk__in=list(copies)))
        .granted()
        .select_related("season", "parcel")
        .prefetch_related(pictured("prize_card"))
        .order_by("-season__starts_on", "kind", "key")
    )
    offered = dealing.offers()
    return [OwnCard(award, len(dealing.offer_of(award, offered)) > 1) for award in awards]


def award_of(pupil: Pupil, public_id: str) -> Award:
    """A merge may have taken it since the link was shown."""
    found = pupil.awards.filter(public_id=public_id).first()
    if found is None:
        raise _not_owed()
    return found


def options(award: Award) -> list[CardOption]:
    """Refuses where there is nothing to choose."""
    offered = dealing.offers()
    _require_choice(award, offered)
    held = list(dealing.holdings([award.pupil_id]).defer(None))
    picks = {
        pick.award: replace(pick, choice=None)
        for pick in dealing.picks_of(held, offered)
        if pick.season == award.season_id
    }
    pick, among = picks[award.pk], list(picks.values())
    held += dealing.second_copies([award.pupil_id])
    others = {each.prize_card_id: each for each in reversed(held) if each != award}
    return [
        CardOption(card, can_be(pick, card.pk, among=among), others.get(card.pk))
        for card in PrizeCard.objects.pictured().filter(pk__in=pick.offer)
    ]


@write_lock()
def choose_card(*, actor: Actor | Child, award: Award, card: PrizeCard) -> None:
    """The latest choice wins: another award of the season gives way, if it can be another card."""
    found = Award.objects.filter(pk=award.pk).first()
    if found is None:
        raise _not_owed()
    access.require_pupil(actor, found.holder)
    option = next((each for each in options(found) if each.card == card), None)
    if option is None:
        raise Refusal(_("That card is no longer on offer. Choose another one."))
    if not option.is_open:
        raise Refusal(_("Another award of this season is “%s” already.") % card)
    rivals = found.pupil.awards.filter(season=found.season_id, packed_at=None)
    Award.objects.filter(pk=found.pk).update(chosen=card)
    dealing.update([found.pupil_id])
    # The fewest other choices give way: first one for the same card, and only then any.
    for in_the_way in (rivals.filter(chosen=card), rivals):
        if not rivals.filter(pk=found.pk, prize_card=card).exists():
            in_the_way.exclude(pk=found.pk).update(chosen=None)
            dealing.update([found.pupil_id])
    rivals.filter(chosen=card).exclude(prize_card=card).update(chosen=None)


def _require_choice(award: Award, offered: dealing.Offers) -> None:
    if not award.entitled or award.pupil.erased_at:
        raise _not_owed()
    if award.packed_at:
        raise Refusal(_("“%s” is packed already, so it can no longer be changed.") % award.face)
    if len(dealing.offer_of(award, offered)) < 2:
        raise Refusal(_("There is nothing to choose for “%s”.") % award.card)


def _not_owed() -> Refusal:
    return Refusal(_("This card is no longer owed."))
