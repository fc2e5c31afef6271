"""Cards for the places of an organiser's tournament. They go through the parcels as any other."""

from itertools import count

from django.utils.translation import gettext as _

from vuk_league.hungarian.text import fold
from vuk_league.league.access import Actor
from vuk_league.league.events import prize_awards, tournaments
from vuk_league.league.events.progress import Progress
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Event, Prize, PrizeCard
from vuk_league.league.models.prize_cards import MAX_CARD_NAME_LENGTH
from vuk_league.league.refusals import Refusal, required_text

MAX_PRIZES = 50


@write_lock()
def add_prize(
    *,
    actor: Actor,
    event: Event,
    card: str,
    first_place: int,
    last_place: int | None = None,
    for_teams: bool = False,
) -> Prize:
    """Once the event's prizes are given, a further one is owed at once."""
    tournaments.require_organisers_own(actor, event)
    card, last_place = _checked(card), last_place or first_place
    if not 1 <= first_place <= last_place <= tournaments.MAX_PARTICIPANTS:
        raise Refusal(_("Give the better place first, as in 1 to 3."), field="last_place")
    if event.prizes.count() >= MAX_PRIZES:
        raise Refusal(_("A tournament has room for %s prizes.") % MAX_PRIZES)
    prize, _is_new = event.prizes.get_or_create(
        key=_key_of(event, card) or _new_key(event),
        for_teams=for_teams,
        first_place=first_place,
        last_place=last_place,
        defaults={"card": card, "is_given": are_given(event)},
    )
    prize.prize_cards.set(PrizeCard.objects.filter(prizes__key=prize.key))
    prize_awards.follow(event)
    return prize


@write_lock()
def rename_prize(*, actor: Actor, prize: Prize, card: str) -> None:
    """It stays the same card, so whoever has been sent it is owed no other."""
    event = prize.event
    tournaments.require_organisers_own(actor, event)
    card = _checked(card)
    if _key_of(event, card) not in (None, prize.key):
        raise Refusal(_("Another prize of this tournament has that name."), field="card")
    event.prizes.filter(key=prize.key).update(card=card)
    prize_awards.follow(event)


@write_lock()
def remove_prize(*, actor: Actor, prize: Prize) -> None:
    tournaments.require_organisers_own(actor, prize.event)
    Prize.objects.filter(pk=prize.pk).delete()
    prize_awards.update(prize.event)


@write_lock()
def give_prizes(*, actor: Actor, event: Event) -> None:
    """Only the host knows that no further round comes. From now on they follow the standings."""
    tournaments.require_organisers_own(actor, event)
    progress = Progress(event)
    if progress.current is None or progress.missing:
        raise Refusal(_("Prizes can be given once every game has its result."))
    if not event.prizes.update(is_given=True):
        raise Refusal(_("Add a prize first."))
    prize_awards.update(event)


@write_lock()
def take_prizes_back(*, actor: Actor, event: Event) -> None:
    tournaments.require_organisers_own(actor, event)
    event.prizes.update(is_given=False)
    prize_awards.update(event)


def are_given(event: Event) -> bool:
    return event.prizes.filter(is_given=True).exists()


def _checked(card: str) -> str:
    return required_text(
        card, field="card", limit=MAX_CARD_NAME_LENGTH, missing=_("Name the card.")
    )


def _key_of(event: Event, card: str) -> str | None:
    """A card that was removed, and is added again after it was packed, is the same card."""
    packed = prize_awards.awards_of(event).exclude(packed_at=None)
    known = [*event.prizes.values_list("card", "key"), *packed.values_list("card", "key")]
    return next((key for name, key in known if fold(name) == fold(card)), None)


def _new_key(event: Event) -> str:
    used = {
        *event.prizes.values_list("key", flat=True),
        *prize_awards.awards_of(event).values_list("key", flat=True),
    }
    keys = (f"{prize_awards.key_stem(event)}{number}" for number in count(1))
    return next(key for key in keys if key not in used)
