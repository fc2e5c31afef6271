"""The lessons in their order, and which part of them explains each refusal."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class Lesson(NamedTuple):
    slug: str
    title: Any
    lead: Any
    picture: str


LESSONS = {
    lesson.slug: lesson
    for lesson in (
        Lesson("table", _("The table"), _("What you play for, and where cards go."), "learn/land"),
        Lesson("turn", _("Your turn"), _("Collect, play, move, attack!"), "learn/coins"),
        Lesson("cards", _("The cards"), _("Meet all nine kinds."), "learn/hand"),
        Lesson("fights", _("Attack!"), _("How to win fights, and land."), "learn/termite"),
        Lesson(
            "wild", _("Food, packs, poison"), _("Three secrets of the wild."), "learn/toadstool"
        ),
        Lesson("winning", _("Who wins?"), _("The end, and games of three to six."), "learn/cup"),
    )
}

_PARTS = {
    "table#places": "not_on_table wrong_place",
    "table#passive": "passive",
    "turn#start": "ap_mismatch empty_hand",
    "turn#play": "not_enough_ap",
    "turn#move": "border_full",
    "turn#attack": "after_attack already_used",
    "turn#waiting": "wrong_turn not_your_turn",
    "cards#reading": "card_mismatch missing_fact unknown_card",
    "cards#kinds": "wrong_kind bad_target",
    "cards#plant": "wrong_kind.use",
    "cards#disease": "cannot_attack",
    "cards#location": "extinct",
    "cards#building": "already_used.build already_used.move bad_target.finished",
    "cards#accessory": "does_not_fit duplicate_accessory",
    "cards#master": "not_enough_land",
    "fights#defenders": "defender_in_the_way cannot_destroy",
    "fights#sums": "too_weak",
    "fights#together": "bad_target.group",
    "fights#land": "land_mismatch",
    "fights#traps": "no_attack no_retreat trap_not_laid not_your_turn.trap not_enough_ap.hide",
    "wild#food": "wrong_food",
    "wild#pack": "not_enough_ap.pack",
    "winning#end": "game_over not_your_turn.out",
    "winning#many": "deck_too_small",
}
_PART_OF = {key: part for part, keys in _PARTS.items() for key in keys.split()}
_NOTATION = ("syntax", "unknown_player", "player_count", "ambiguous_target")


def address_of(part: str) -> str:
    """Of `turn#move`."""
    slug, _hash, anchor = part.partition("#")
    return reverse("learn:lesson", args=[slug], fragment=anchor or None)


def explanation_of(key: str) -> str:
    """The address that explains a finding. It is empty if only the engine's limits are at fault."""
    code = key.partition(".")[0]
    if part := _PART_OF.get(key) or _PART_OF.get(code):
        return address_of(part)
    return reverse("logs:notation") if code in _NOTATION else ""
