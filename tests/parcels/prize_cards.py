"""Prize cards for tests, made through the real use cases."""

from io import BytesIO

from PIL import Image

from vuk_league.league.access import SHELL
from vuk_league.league.models import Award, PrizeCard
from vuk_league.league.parcels import choosing, marking, prize_cards, stock


def png(colour="green"):
    output = BytesIO()
    Image.new("RGB", (50, 70), colour).save(output, "png")
    return output.getvalue()


def card(name):
    found = PrizeCard.objects.filter(name=name).first()
    return found or prize_cards.save_prize_card(actor=SHELL, name=name, picture=png())


def offer(season, *names, key="games"):
    rule = season.award_rules.get(key=key)
    return prize_cards.offer_cards(actor=SHELL, by=rule, cards=[card(name) for name in names])


def award(player, key="games"):
    return Award.objects.get(pupil=player.pupil, season=player.season, key=key)


def dealt(player, key="games"):
    return str(award(player, key).face)


def choose(player, name, key="games", actor=SHELL):
    choosing.choose_card(actor=actor, award=award(player, key), card=card(name))


def pack(player):
    marking.pack_awards(actor=SHELL, awards=list(player.pupil.awards.to_pack()))


def deliver(name, pieces, cause="delivered", **more):
    return stock.enter_stock(actor=SHELL, card=card(name), cause=cause, pieces=pieces, **more)


def shelf(name):
    return stock.stock_of([card(name)])[0]
