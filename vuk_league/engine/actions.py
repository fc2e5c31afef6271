"""What a log says that a player did, as values."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Verb(StrEnum):
    PASS = "pass"
    PLAY = "play"
    BORDER = "border"
    CENTRE = "centre"
    USE = "use"
    FEED = "feed"
    BUILD = "build"
    ATTACK = "attack"
    CAPTURE = "capture"
    HIDE = "hide"
    REVEAL = "reveal"
    RETREAT = "retreat"
    CONCEDE = "concede"
    AP = "Ap"
    LAND = "land"
    BY_HAND = "by-hand"  # from here on, the players did the counting themselves
    SET_LAND = "set-land"  # these five: what a card does that the engine cannot work out
    SET_AP = "set-Ap"
    STRENGTHEN = "strengthen"
    WEAKEN = "weaken"
    DISCARD = "discard"
    TURN = "turn"  # written `NAME:`
    END = "end"  # written `Vége: A 23, B 27`


HUNGARIAN_VERBS = {
    Verb.PASS: "köröl",
    Verb.PLAY: "kijátszik",
    Verb.BORDER: "határra",
    Verb.CENTRE: "központba",
    Verb.USE: "használ",
    Verb.FEED: "etet",
    Verb.BUILD: "épít",
    Verb.ATTACK: "támad",
    Verb.CAPTURE: "foglal",
    Verb.HIDE: "rejt",
    Verb.REVEAL: "felfed",
    Verb.RETREAT: "visszavonul",
    Verb.CONCEDE: "feladja",
    Verb.AP: "Ap",
    Verb.LAND: "terület",
    Verb.BY_HAND: "kézzel",
    Verb.SET_LAND: "új-terület",
    Verb.SET_AP: "új-Ap",
    Verb.STRENGTHEN: "erősödik",
    Verb.WEAKEN: "gyengül",
    Verb.DISCARD: "gyűjtőbe",
}
HUNGARIAN_HEADS = {"Players": "Játékosok", "Deck": "Pakli", "Card": "Lap", "End": "Vége"}


@dataclass(frozen=True, slots=True)
class Ref:
    """A card as a log names it: `Farkas/2 @Bea`. The owner is a seat."""

    name: str
    copy: int | None = None
    owner: int | None = None


class Action(NamedTuple):
    """Seats count from 0 in turn order. An answer is what a log has in parentheses."""

    verb: Verb
    seat: int
    cards: tuple[Ref, ...] = ()
    target: Ref | None = None
    player: int | None = None
    figures: tuple[int, ...] = ()
    answer: bool = False
