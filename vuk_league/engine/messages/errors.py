"""Why an action breaks the rules."""

from vuk_league.engine.messages.text import Text

ERRORS = {
    "wrong_turn": Text(
        "Most {expected} következik, nem {player}.",
        "It is the turn of {expected}, not {player}.",
        9,
    ),
    "not_your_turn": Text(
        "{player} most nincs soron. Más körében trükköt játszhatsz ki, gyógyíthatsz vagy "
        "feladhatod; ha megtámadtak, csapdázhatsz és etethetsz is.",
        "It is not the turn of {player}. Out of turn you may play a trick, cure or concede; when"
        " attacked, also spring traps and feed.",
        7,
    ),
    "not_your_turn.trap": Text(
        "Csapdát csak az használhat, akit megtámadtak, és ez most nem {player}.",
        "Only the attacked player may use a trap, and that is not {player}.",
        10,
    ),
    "not_your_turn.out": Text(
        "{player} már kiesett, ezért nem léphet.",
        "{player} is out of the game and can do nothing.",
        2,
    ),
    "after_attack": Text(
        "Támadás után ezt már nem lehet. Ilyenkor már csak támadni, foglalni, etetni, gyógyítani "
        "és trükközni szabad.",
        "It is too late for that after an attack. Now you can only attack, capture, feed, cure "
        "and play tricks.",
        9,
    ),
    "game_over": Text(
        "A játszma már véget ért, több lépés nem jöhet.",
        "The game is over, so nothing more can be played.",
        2,
    ),
    "deck_too_small": Text(
        "{player} paklija {size} lapos, pedig legalább 32 lap kell.",
        "{player} has a deck of {size} cards, but needs at least 32.",
        11,
    ),
    "empty_hand": Text(
        "{player} kezében nincs több lap. 5 lappal kezdesz, és körönként egyet húzol, amíg tart "
        "a pakli.",
        "{player} has no card left in hand. You start with 5 and draw one a turn while the deck "
        "lasts.",
        2,
    ),
    "not_enough_ap": Text(
        "{card:A} {cost} Ap-ba kerül, de csak {has:total} van. {player} Ap-ja: {has:sum}.",
        "{card} costs {cost} Ap, but you have only {has:total}. {player} has {has:sum}.",
        3,
    ),
    "not_enough_ap.pack": Text(
        "{card:A} fél áron is {cost} Ap-ba kerül, de csak {has:total} van. A fél árat felfelé "
        "kerekítjük. {player} Ap-ja: {has:sum}.",
        "At half price {card} costs {cost} Ap, but you have only {has:total}. Half a price is "
        "rounded up. {player} has {has:sum}.",
        11,
    ),
    "not_enough_ap.hide": Text(
        "Ez a csapda {cost} Ap-ba kerül, de csak {has:total} van. {player} Ap-ja: {has:sum}.",
        "This trap costs {cost} Ap, but you have only {has:total}. {player} has {has:sum}.",
        10,
    ),
    "not_enough_land": Text(
        "{card:A} {cost} km²-be kerül, de csak {has:total} van. {player} területe: {has:sum}.",
        "{card} costs {cost} km², but you have only {has:total}. {player} has {has:sum}.",
        11,
    ),
    "extinct": Text(
        "{card:A} kihalt állat. Csak akkor játszhatod ki, ha olyan helyszín van kint, amely ezt "
        "megengedi.",
        "{card} is extinct. You can play it only while a location that allows extinct animals is"
        " out.",
        7,
    ),
    "card_mismatch": Text(
        "{card:A} nem olyan, ahogy leírtad. A lapon ez áll: {has:words}, te ezt írtad: "
        "{written:words}. Nézd meg újra a lapot.",
        "{card} is not as you described it. The card says {has:words}, but you wrote "
        "{written:words}. Look at the card again.",
        3,
    ),
    "not_on_table.player": Text(
        "{player} előtt nincs ilyen lap: {card}. Még nem játszotta ki, vagy már a gyűjtőbe került.",
        "{player} has no {card} on the table. It has not been played, or it has been discarded.",
        2,
    ),
    "not_on_table.opponents": Text(
        "Egyik ellenfél előtt sincs ilyen lap: {card}. Még nem játszották ki, vagy már a "
        "gyűjtőbe került.",
        "No opponent has {card} on the table. It has not been played, or it has been discarded.",
        2,
    ),
    "not_on_table.attackers": Text(
        "{card:A} nincs a támadók között. Válassz a támadó állatok közül.",
        "{card} is not among the attackers. Choose one of them.",
        10,
    ),
    "not_on_table.too_few": Text(
        "{card}: ebből csak {count} van előtted, te pedig többet soroltál fel.",
        "{card}: you have only {count} on the table, but you listed more.",
        2,
    ),
    "wrong_kind": Text(
        "{card:A} nem tudja ezt megtenni, mert {kind:word}.",
        "{card} cannot do that: it is the wrong kind of card ({kind:word}).",
        3,
    ),
    "wrong_kind.use": Text(
        "{card:A} nem használható így. Ehhez olyan növény vagy gomba kell, amely gyógyít, mérgez "
        "vagy épít.",
        "{card} cannot be used like that. It takes a plant or fungus that cures, poisons or "
        "builds.",
        6,
    ),
    "bad_target.missing": Text(
        "{card}: írd oda, melyik állatra teszed, így: {card} -> az állat neve",
        "{card}: say which animal it is for, like this: {card} -> the animal's name",
        9,
    ),
    "bad_target.superfluous": Text(
        "{card:A} nem kér célpontot.",
        "{card} takes no target.",
        2,
    ),
    "bad_target.kind": Text(
        "{card:A} nem lehet ennek a célpontja, mert {kind:word}.",
        "{card} cannot be the target: it is the wrong kind of card ({kind:word}).",
        9,
    ),
    "bad_target.player_not_card": Text(
        "{card}: a nyíl után lap neve kell, nem játékosé. Területet a „foglal” szóval szerezhetsz.",
        "{card}: a card goes after the arrow, not a player. To take land, write “capture”.",
        9,
    ),
    "bad_target.needs_player": Text(
        "{card:A} játékosra hat, nem lapra.",
        "{card} acts on a player, not on a card.",
        6,
    ),
    "bad_target.which_player": Text(
        "Több ellenfeled is van.",
        "You have several opponents.",
        9,
    ),
    "bad_target.which_attacker": Text(
        "{card:A} csak egy támadóra hat.",
        "{card} acts on one attacker only.",
        10,
    ),
    "bad_target.not_opponent": Text(
        "{player} nem lehet a célpont. Olyan ellenfelet válassz, aki még játékban van.",
        "{player} cannot be the target. Choose an opponent who is still in the game.",
        9,
    ),
    "bad_target.not_attacker": Text(
        "{card}: a @ után a támadó játékos neve kell.",
        "{card}: the attacking player's name goes after the @.",
        10,
    ),
    "bad_target.not_own": Text(
        "{card}: ehhez a saját lapod kell, de a @ után más neve áll.",
        "{card}: this needs a card of your own, but the name after the @ is somebody else's.",
        9,
    ),
    "bad_target.own": Text(
        "{card}: ehhez egy ellenfél lapja kell, de a @ után a te neved áll.",
        "{card}: this needs an opponent's card, but the name after the @ is yours.",
        9,
    ),
    "bad_target.finished": Text(
        "{card:A} már felépült, nem kell tovább építeni.",
        "{card} is finished and needs no more work.",
        8,
    ),
    "bad_target.group": Text(
        "{card:A} nem állat, ezért egyszerre csak egy állat támadhatja.",
        "{card} is not an animal, so only one animal at a time can attack it.",
        9,
    ),
    "passive": Text(
        "{card:A} még passzív. A gazdája következő körében lesz aktív.",
        "{card} is still passive. It becomes active in its owner's next turn.",
        2,
    ),
    "wrong_place.centre": Text(
        "{card:A} a központban van, ehhez pedig a határon kellene lennie.",
        "{card} is in the centre, but for this it must be on the border.",
        9,
    ),
    "wrong_place.border": Text(
        "{card:A} a határon van, ehhez pedig a központban kellene lennie.",
        "{card} is on the border, but for this it must be in the centre.",
        9,
    ),
    "border_full": Text(
        "A határon csak három hely van. Neked {count} kellene: {cards:list}. Vigyél vissza "
        "valakit a központba.",
        "The border has only three places. You would need {count}: {cards:list}. Move an "
        "animal back to the centre.",
        9,
    ),
    "defender_in_the_way": Text(
        "{player} határát még védi: {card}. Előbb vele kell megküzdened.",
        "{card} still guards the border of {player}. You must fight it first.",
        9,
    ),
    "wrong_food": Text(
        "{card:A} ezt nem eszi meg: {food}. {menu:word}",
        "{card} does not eat {food}. {menu:word}",
        11,
    ),
    "duplicate_accessory": Text(
        "{target:A} már kapott ilyet: {card}. Egyfajta kiegészítőből egy állatra csak egy jut.",
        "{target} already has {card}. An animal can have only one of each accessory.",
        8,
    ),
    "already_used.attack": Text(
        "{card:A} ebben a körben már támadott vagy foglalt.",
        "{card} has already attacked or captured in this turn.",
        9,
    ),
    "already_used.build": Text(
        "{card:A} ebben a körben már épített.", "{card} has already built in this turn.", 8
    ),
    "already_used.move": Text(
        "{card:A} ebben a körben épített, ezért a központban marad.",
        "{card} has built in this turn, so it stays in the centre.",
        9,
    ),
    "already_used.listed_twice": Text(
        "{card:A} kétszer szerepel a felsorolásban.", "{card} is in the list twice.", 9
    ),
    "cannot_attack": Text(
        "{card:A} beteg ({disease}). Amíg meg nem gyógyítod, nem támadhat és nem foglalhat.",
        "{card} is ill ({disease}). It cannot attack or capture until you cure it.",
        6,
    ),
    "cannot_destroy": Text(
        "{card:A} ezt nem veheti le: {target}. Ilyen állat kell hozzá: {only:filter}.",
        "{card} cannot destroy {target}. It takes this sort of animal: {only:filter}.",
        9,
    ),
    "does_not_fit": Text(
        "{card:A} csak ilyen állatra tehető: {only:filter}. {target} nem ilyen.",
        "{card} is only for this sort of animal: {only:filter}. {target} is not one.",
        8,
    ),
    "no_attack": Text(
        "Most nincs támadás, amelyre válaszolni lehetne.",
        "There is no attack to answer.",
        10,
    ),
    "trap_not_laid.none": Text(
        "{player} előtt nincs lefordított csapda.",
        "{player} has no face-down trap.",
        10,
    ),
    "trap_not_laid.cost": Text(
        "{card:A} nem lehet a lefordított csapdád. Az ára {cost}, te pedig ennyit fizettél: "
        "{paid:list}.",
        "{card} cannot be your face-down trap. It costs {cost}, and you paid {paid:list}.",
        10,
    ),
    "no_retreat": Text(
        "{card:A} nem vonulhat vissza. Csak akkor lehet, ha egy csapda megmérgezte vagy "
        "legyengítette.",
        "{card} cannot retreat. It may only after a trap has poisoned or weakened it.",
        10,
    ),
    "no_retreat.not_attacking": Text(
        "{card:A} most nem támad, ezért nem is vonulhat vissza.",
        "{card} is not attacking, so it cannot retreat.",
        10,
    ),
    "too_weak": Text(
        "{target:A} túl erős: {defence:total} a védekezése, a támadás csak {attack:total}. "
        "A támadás: {attack:sum}, a védekezés: {defence:sum}.",
        "{target} is too strong: {defence:total} against your {attack:total}. "
        "The attack is {attack:sum}, and the defence is {defence:sum}.",
        12,
    ),
    "ap_mismatch": Text(
        "{written} Ap-t írtál, de {has:total} van. {player} Ap-ja: {has:sum}.",
        "You wrote {written} Ap, but it is {has:total}. {player} has {has:sum}.",
        9,
    ),
    "land_mismatch": Text(
        "{written} km²-t írtál, de {player} területe {has:total}. Így jön ki: {has:sum}.",
        "You wrote {written} km², but {player} has {has:total}. That is {has:sum}.",
        9,
    ),
}
