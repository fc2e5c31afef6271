"""Cards that an organiser gives by hand. They go through the parcels as any other."""

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import ADMITTED, Award, AwardRule, CardKind, Gift, Player, PrizeCard
from vuk_league.league.models.awards import GIFT_KEY
from vuk_league.league.models.fields import new_public_id
from vuk_league.league.models.prize_cards import MAX_REMARK_LENGTH
from vuk_league.league.parcels.prize_cards import current_card
from vuk_league.league.refusals import Refusal, required_text
from vuk_league.league.standings import awards as owing


@write_lock()
def give_card(
    *, actor: Actor, player: Player, card: PrizeCard | AwardRule, reason: str, once: str = ""
) -> Award | None:
    """On top of what the rules give. A rule stands for its card, where it offers no prize cards.

    Of several requests with the same `once`, a public id, only the first gives anything.
    """
    access.require_organiser(actor)
    key = f"{GIFT_KEY}{once or new_public_id()}"
    if Award.objects.filter(key=key).exists():
        return None
    missing = _("Say why the card is given.")
    reason = required_text(reason, field="reason", limit=MAX_REMARK_LENGTH, missing=missing)
    found = Player.objects.filter(pk=player.pk, admission__in=ADMITTED, pupil__erased_at=None)
    if not (pupil_id := found.values_list("pupil", flat=True).first()):
        raise Refusal(_("Only an approved pupil who has not been erased can be given a card."))
    if found.exclude(disqualification=None).exists():
        raise Refusal(_("%s is disqualified from this season.") % player.pupil.private_name)
    award = Award(pupil_id=pupil_id, season_id=player.season_id, key=key)
    if isinstance(card, PrizeCard):
        award.prize_card = current_card(card)
        award.card, award.kind = award.prize_card.name, _kind_of(card)
    else:
        award.card, award.kind = card.card, card.kind
    access.save_as(actor, award)
    Gift.objects.create(award=award, reason=reason, given_by=access.user_of(actor))
    owing.update([pupil_id])
    return award


@write_lock()
def take_gift_back(*, actor: Actor, award: Award) -> Award:
    """If it is packed, the packer is told to take it out."""
    access.require_organiser(actor)
    gift = Gift.objects.select_related("award").filter(award=award.pk).first()
    if gift is None or gift.taken_back_at:
        raise Refusal(_("This card is no longer owed."))
    if gift.award.posted_at:
        raise Refusal(_("“%s” has been posted, so it cannot be taken back.") % gift.award.face)
    gift.taken_back_at, gift.taken_back_by = timezone.now(), access.user_of(actor)
    gift.save()
    owing.update([gift.award.pupil_id])
    return gift.award


def _kind_of(card: PrizeCard) -> CardKind:
    rules = AwardRule.objects.filter(prize_cards=card)
    return CardKind.LEVEL if {rule.kind for rule in rules} == {CardKind.LEVEL} else CardKind.MASTER
