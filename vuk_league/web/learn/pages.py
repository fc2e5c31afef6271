"""The pages that teach the game. They keep nothing, and need no script."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from vuk_league import engine
from vuk_league.league.gamelogs.checking import rulings_of
from vuk_league.league.models import League, Season
from vuk_league.web.gamelogs import board
from vuk_league.web.gamelogs.remarks import Remark
from vuk_league.web.learn.lessons import LESSONS, address_of
from vuk_league.web.learn.puzzles import PUZZLES, Puzzle
from vuk_league.web.learn.scenes import Scene, sample_cards, tableau_of

_SCENES = {
    "places": Scene(
        "Bea: play {fox}; play {clover}; play {hare}|András: play {owl}; border {owl}; play {bear}|"
        "Bea: border {fox}|András:|Bea:"
    ),
    "guarded": Scene(
        "Bea: play {fox}|András: play {hedgehog}; play {clover}|Bea: border {fox}|"
        "András: border {hedgehog}|Bea:"
    ),
    "captured": Scene("Bea: play {owl}; border {owl}; capture {owl}"),
}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    cards = sample_cards()
    context = {
        "lessons": LESSONS.values(),
        "puzzles": [(puzzle, cards[puzzle.picture].picture) for puzzle in PUZZLES],
        "league": League.get(),
    }
    return render(request, "learn/home.html", context)


@require_safe
def lesson(request: HttpRequest, *, lesson: str) -> HttpResponse:
    if lesson not in LESSONS:
        raise Http404
    number = list(LESSONS).index(lesson) + 1
    context = {
        "lesson": LESSONS[lesson],
        "number": number,
        "count": len(LESSONS),
        "following": next(iter(list(LESSONS.values())[number:]), None),
        "puzzles": [
            (place, puzzle)
            for place, puzzle in enumerate(PUZZLES, 1)
            if puzzle.part.startswith(f"{lesson}#")
        ],
        "cards": sample_cards(),
        "scenes": _SCENES,
        "departures": _departures,
    }
    return render(request, f"learn/lessons/{lesson}.html", context)


@require_safe
def puzzle(request: HttpRequest, *, puzzle: int) -> HttpResponse:
    """`?answer=` has it judged."""
    if not 1 <= puzzle <= len(PUZZLES):
        raise Http404
    asked = PUZZLES[puzzle - 1]
    context = {
        "puzzle": asked,
        "number": puzzle,
        "count": len(PUZZLES),
        "tableau": asked.scene.tableau,
        "explanation": address_of(asked.part),
    }
    if (given := request.GET.get("answer")) in [str(value) for value, _label in asked.choices]:
        context |= _judged(asked, int(given))
    return render(request, "learn/puzzle.html", context)


def _judged(puzzle: Puzzle, given: int) -> dict[str, Any]:
    solution = puzzle.solve()
    if given != solution.answer:
        return {"given": given, "is_wrong": True}
    return {
        "given": given,
        "is_right": True,
        "remark": solution.refusal and Remark.of(solution.refusal, is_written=False),
        "events": [event.message(board.language()) for event in solution.events],
        "after": None if solution.refusal else tableau_of(solution.after),
    }


def _departures() -> list[str]:
    """Where this season's rulings are not the ones that the lessons teach."""
    chosen, taught = rulings_of(Season.objects.current()), engine.Rulings()
    return [
        engine.describe_ruling(name, getattr(chosen, name), board.language())
        for name in engine.RULING_CHOICES
        if getattr(chosen, name) != getattr(taught, name)
    ]
