"""The publisher's prize cards, and which of them a rule or a tournament's prize offers."""

from collections.abc import Collection

from django.db.models import ProtectedError, QuerySet
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import fold
from vuk_league.league import access, pictures
from vuk_league.league.access import Actor
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Award, AwardRule, Prize, PrizeCard
from vuk_league.league.models.prize_cards import MAX_CARD_NAME_LENGTH
from vuk_league.league.refusals import Refusal, required_text
from vuk_league.league.standings import dealing

MAX_PRIZE_CARDS = 500
MAX_OFFERED = 50
PICTURE_SIDE = 720


@write_lock()
def save_prize_card(
    *,
    actor: Actor,
    card: PrizeCard | None = None,
    name: str = "",
    from_catalogue: str = "",
    picture: bytes | None = None,
    without_picture: bool = False,
) -> PrizeCard:
    """Add a card, or change `card`. Without a name of its own it takes the catalogue's."""
    access.require_organiser(actor)
    if card is None and PrizeCard.objects.count() >= MAX_PRIZE_CARDS:
        raise Refusal(_("There is room for %s prize cards.") % MAX_PRIZE_CARDS)
    card = current_card(card) if card else PrizeCard()
    listed = current_catalogue().find(from_catalogue) if from_catalogue else None
    if from_catalogue and listed is None:
        missing = _("The catalogue has no card called “%s”.") % from_catalogue
        raise Refusal(missing, field="from_catalogue")
    was_called = card.name
    card.name = _free_name(name or (listed.name if listed else ""), card)
    card.catalogue_key = listed.key if listed else ""
    if picture is not None:
        card.picture = pictures.store_picture(picture, side=PICTURE_SIDE)
    elif without_picture:
        card.picture = None
    card.save()
    pictures.drop_unused()
    if was_called and was_called != card.name:  # its place in the lists goes by its name
        _deal_again(Award.objects.filter(key__in=_keys_offering(card)))
    return card


@write_lock()
def remove_prize_card(*, actor: Actor, card: PrizeCard) -> None:
    """With its ledger. A card that anybody has had, or that is on offer, stays."""
    access.require_organiser(actor)
    card = current_card(card)
    if _keys_offering(card):
        raise Refusal(_("A rule or a prize still offers “%s”. Take it off that list first.") % card)
    card.awards.filter(entitled=False, packed_at=None).update(prize_card=None)
    try:
        card.delete()
    except ProtectedError as error:
        raise Refusal(_("“%s” has been given to a pupil, so it stays.") % card) from error
    pictures.drop_unused()


@write_lock()
def offer_cards(*, actor: Actor, by: AwardRule | Prize, cards: Collection[PrizeCard]) -> int:
    """Make these the cards on offer. Returns how many awards have become another card.

    A closed season allows it too, since a card can run out while its parcels are being packed.
    """
    access.require_organiser(actor)
    if len(cards) > MAX_OFFERED:
        raise Refusal(_("A child can be offered %s cards at most.") % MAX_OFFERED, field="cards")
    cards = [current_card(card) for card in cards]
    sources: Collection[AwardRule | Prize]
    if isinstance(by, Prize):
        season_id, sources = by.event.season_id, Prize.objects.filter(key=by.key)
    else:
        season_id, sources = by.season_id, by.season.award_rules.filter(key=by.key)
    if not sources:
        raise Refusal(_("Somebody has removed this rule meanwhile. Open the page again."))
    for source in sources:
        source.prize_cards.set(cards)
    return _deal_again(Award.objects.filter(season=season_id, key=by.key))


def current_card(card: PrizeCard) -> PrizeCard:
    found = PrizeCard.objects.filter(pk=card.pk).first()
    if found is None:
        raise Refusal(_("Somebody has removed “%s” meanwhile.") % card)
    return found


def _free_name(name: str, card: PrizeCard) -> str:
    missing = _("The card needs a name.")
    name = required_text(name, field="name", limit=MAX_CARD_NAME_LENGTH, missing=missing)
    if namesake := PrizeCard.objects.filter(folded=fold(name)).exclude(pk=card.pk).first():
        raise Refusal(_("There is a prize card called “%s” already.") % namesake, field="name")
    return name


def _keys_offering(card: PrizeCard) -> set[str]:
    return {key for (_season, key), cards in dealing.offers().items() if card.pk in cards}


def _deal_again(awards: QuerySet[Award]) -> int:
    return dealing.update(set(awards.filter(packed_at=None).values_list("pupil", flat=True)))
