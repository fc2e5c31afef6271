"""Small questions about a table. None holds its answer: the engine plays the move, and we look."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from vuk_league import engine
from vuk_league.engine import Finding, Severity, State
from vuk_league.web.learn.scenes import Scene, state_of

YES, NO = 1, 0


class Solution(NamedTuple):
    answer: int
    refusal: Finding | None
    after: State
    events: list[engine.Event]


@dataclass(frozen=True)
class Puzzle:
    question: Any
    picture: str
    scene: Scene
    move: str
    rule: Any
    part: str
    """Of the lessons."""
    measure: Callable[[State, State], int] | None = None
    """Of the tables before and after. Without one, the question is whether the move is allowed."""
    figures: tuple[int, ...] = ()
    """To choose from. Without any, the choice is yes or no."""

    @property
    def choices(self) -> list[tuple[int, str]]:
        numbers = [(figure, str(figure)) for figure in self.figures]
        return numbers or [(YES, gettext("Yes")), (NO, gettext("No"))]

    def solve(self) -> Solution:
        before, report = self.scene.play(), self.scene.play(self.move)
        after, refusal = state_of(report), report.fault
        if before.fault or (refusal and (self.measure or refusal.severity is not Severity.ERROR)):
            raise ValueError(f"The puzzle cannot be played: {before.fault or refusal}")
        answer = self.measure(state_of(before), after) if self.measure else refusal is None
        events = [it for step in report.steps[len(before.steps) :] for it in step.state.events]
        return Solution(int(answer), refusal, after, events)


def _animals_left(_before: State, after: State) -> int:
    return sum(len(player.table) for player in after.players)


def _strength_of_defender(_before: State, after: State) -> int:
    return engine.figures(after, after.players[1].border[0]).strength or 0


PUZZLES = (
    Puzzle(
        _("Can Bea play the Bear?"),
        "bear",
        Scene("Bea:|András:|Bea:", hand=("bear",)),
        "play {bear}",
        _("The gold coin on a card is its price. You need at least that many Ap."),
        "turn#play",
    ),
    Puzzle(
        _("Bea has just played the Hare. Can it go to the border now?"),
        "hare",
        Scene("Bea: play {hare}"),
        "border {hare}",
        _("A card that lies on its side is still asleep."),
        "table#passive",
    ),
    Puzzle(
        _("Bea has just played the Owl. Can it go to the border now?"),
        "owl",
        Scene("Bea: play {owl}"),
        "border {owl}",
        _("Animals that fly arrive wide awake."),
        "table#passive",
    ),
    Puzzle(
        _("The Fox captures land. How many km² has András left?"),
        "fox",
        Scene("Bea: play {fox}|András: play {hare}|Bea: border {fox}"),
        "capture {fox}",
        _("An animal takes as much land as it is strong."),
        "fights#land",
        lambda _before, after: after.players[1].land,
        (20, 22, 24, 25),
    ),
    Puzzle(
        _("Can the Deer capture land straight away?"),
        "deer",
        Scene(
            "Bea: play {deer}|András: play {hedgehog}|Bea:|András: border {hedgehog}|"
            "Bea: border {deer}"
        ),
        "capture {deer}",
        _("Even the smallest guard on the border has to be fought first."),
        "fights#defenders",
    ),
    Puzzle(
        _("Can the termite attack the butterfly?"),
        "termite",
        Scene(
            "Bea: play {termite}|András: play {butterfly}; border {butterfly}; play {forest}|"
            "Bea: border {termite}"
        ),
        "attack {termite} -> {butterfly}",
        _("Add up the whole defence: the strength, the border, and the location too."),
        "fights#sums",
    ),
    Puzzle(
        _("Can the Hare eat the Clover?"),
        "clover",
        Scene("Bea: play {hare}; play {clover}|András:|Bea: border {hare}"),
        "feed {clover} -> {hare}",
        _("An animal on the border may eat from your centre, if it likes that food."),
        "wild#food",
    ),
    Puzzle(
        _("Can the Hedgehog join the others on the border?"),
        "hedgehog",
        Scene(
            "Bea: play {fox}; play {hare}; play {deer}; play {hedgehog}|András:|"
            "Bea: border {fox}; border {hare}; border {deer}"
        ),
        "border {hedgehog}",
        _("Count the places on the border."),
        "turn#move",
    ),
    Puzzle(
        _("How many Ap does Bea pay for her second Wolf?"),
        "wolf",
        Scene("Bea:|András:|Bea:|András:|Bea: play {wolf}|András:|Bea:", hand=("wolf",)),
        "play {wolf}",
        _("With a pack mate in your centre you pay half, rounded up."),
        "wild#pack",
        lambda before, after: before.players[0].ap - after.players[0].ap,
        (0, 2, 3, 5),
    ),
    Puzzle(
        _("The Owl captures, and András’s trap is the Pit. Does the Owl get away?"),
        "pit",
        Scene("Bea:|András: hide 2|Bea: play {owl}; border {owl}", trap="pit"),
        "capture {owl}|(András: reveal {pit})",
        _("Every trap says who is too clever for it."),
        "fights#traps",
        lambda _before, after: bool(after.players[0].border),
    ),
    Puzzle(
        _("Bea poisons the Bear with the Toadstool. How strong is it when her next turn begins?"),
        "toadstool",
        Scene("Bea: play {toadstool}|András: play {bear}|Bea:|András: border {bear}|Bea:"),
        "use {toadstool} -> {bear}|András:|Bea:",
        _("Poison bites at the start of each turn of the player who gave it."),
        "wild#poison",
        _strength_of_defender,
        (3, 6, 9, 12),
    ),
    Puzzle(
        _("The Wolf and the Deer attack the Bear together. How many of the three are left?"),
        "cup",
        Scene(
            "Bea: play {wolf}; play {deer}|András: play {bear}|Bea: border {wolf}; border {deer}|"
            "András: border {bear}|Bea:"
        ),
        "attack {wolf} + {deer} -> {bear}",
        _("Together they can beat a giant. But if neither could do it alone, they fall too."),
        "fights#together",
        _animals_left,
        (0, 1, 2, 3),
    ),
)
