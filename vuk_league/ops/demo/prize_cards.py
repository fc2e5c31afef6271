"""Invented master cards with the site's own animals on them, and what becomes of them."""

from pathlib import Path

from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.models import Award, Club, Parcel, PrizeCard, Season, StockEntry, User
from vuk_league.league.parcels import choosing, gifts, losses, prize_cards, stock
from vuk_league.results.entitlements import PLACINGS, Basis

_PICTURES = Path(__file__).with_name("card_pictures")
_FOR_GAMES = {
    "Emlősök mestere": "bear",
    "Madarak mestere": "owl",
    "Növényevők mestere": "deer",
    "Ragadozók mestere": "wolf",
}
_FOR_PLACINGS = {"Éjszakai vadászok mestere": "lynx", "Üreglakók mestere": "fox"}
_PRINT_RUN = 100
"""Too few of the first card, which comes to everybody who does not choose."""


def offer(*, organiser: User, season: Season) -> None:
    """For each of the season's master cards."""
    for_games, for_placings = (_cards(organiser, names) for names in (_FOR_GAMES, _FOR_PLACINGS))
    for rule in season.award_rules.exclude(basis=Basis.CAREER_POINTS):
        cards = for_games + for_placings if rule.basis in PLACINGS else for_games
        prize_cards.offer_cards(actor=organiser, by=rule, cards=cards)


def let_some_choose(*, organiser: User, but: Club) -> None:
    """The visitor's own club is left to choose."""
    waiting = Award.objects.to_pack().exclude(prize_card=None).exclude(pupil__club=but)
    for number, award in enumerate(waiting.order_by("pk")[::2]):
        if lacking := [option.card for option in choosing.options(award) if not option.other]:
            choosing.choose_card(actor=organiser, award=award, card=lacking[number % len(lacking)])


def add_mishaps(*, organiser: User, season: Season) -> None:
    """A card by hand, and a lost parcel."""
    card = PrizeCard.objects.get(name=next(iter(_FOR_PLACINGS)))
    player = season.players.filter(standing__games__gt=0, disqualification=None).latest("pk")
    gifts.give_card(actor=organiser, player=player, card=card, reason="Rajzpályázat, első díj.")
    losses.send_again(actor=organiser, parcel=Parcel.objects.posted().latest("pk"))


def _cards(organiser: User, animals: dict[str, str]) -> list[PrizeCard]:
    return [
        PrizeCard.objects.filter(name=name).first() or _add(organiser, name, animal)
        for name, animal in animals.items()
    ]


def _add(organiser: User, name: str, animal: str) -> PrizeCard:
    card = prize_cards.save_prize_card(
        actor=organiser,
        name=name,
        from_catalogue=name if current_catalogue().find(name) else "",
        picture=(_PICTURES / f"{animal}.png").read_bytes(),
    )
    delivered = StockEntry.Cause.DELIVERED
    stock.enter_stock(actor=organiser, card=card, cause=delivered, pieces=_PRINT_RUN)
    return card
