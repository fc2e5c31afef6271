"""The rulebook's example game, played tap by tap on the scorekeeper's own table.

The step is in the address, so the game that the phone keeps is left alone.
"""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from vuk_league import engine
from vuk_league.league.gamelogs.scorekeeping import RunningGame
from vuk_league.web.gamelogs import board, scorekeeper
from vuk_league.web.learn.scenes import PLAYERS, sample_cards

_BUTTERFLY, _TERMITE, _FOREST = "Fazekas-fémlepke", "Harcias termesz", "Gemenci erdő"
_HANDS = (("termite",), ("butterfly", "forest"))
_TAP_FIELDS = ("line", "card", "seat", "attacker", "target", "do")


class Cue(NamedTuple):
    story: Any
    task: Any
    button: str
    """Which one `learn-guided.css` lights up."""
    tap: dict[str, Any]


def _next(story: Any, seat: int) -> Cue:
    return Cue(story, _("Tap “Next turn”."), "next", {"line": f"{PLAYERS[seat]}:"})


def _play(story: Any, task: Any, seat: int, card: str) -> Cue:
    return Cue(story, task, "play", {"seat": seat, "card": card})


def _take(story: Any) -> Cue:
    return Cue(story, _("Tap “Take the land”."), "next", {"do": "close"})


CUES = (
    _next(_("Bea begins. She gets 1 Ap, which is not enough for any of her cards."), 1),
    _next(_("András gets 1 Ap too. He saves it."), 0),
    _play(
        _("In her second turn Bea gets 2 Ap, so now she has 3. Is that enough for a termite?"),
        _("Try it: tap “Play a card”, and choose the termite."),
        0,
        _TERMITE,
    ),
    _next(_("Not yet! Bea goes on saving."), 1),
    _play(
        _("András has 3 Ap as well, and his butterfly costs only 2."),
        _("Play the butterfly."),
        1,
        _BUTTERFLY,
    ),
    Cue(
        _("It flies, so it is awake at once."),
        _("Tap the butterfly, and send it to the border."),
        "move",
        {"line": f"border {_BUTTERFLY}"},
    ),
    Cue(
        _("Nobody guards Bea’s border!"),
        _("Tap the butterfly, and take land."),
        "capture",
        {"line": f"capture {_BUTTERFLY}"},
    ),
    _take(_("Bea could answer with a trap or a trick now, but she has none.")),
    _next(_("The butterfly’s strength is 1, so András has won 1 km²."), 0),
    _play(_("Saving has paid off: Bea has 6 Ap."), _("Play the termite."), 0, _TERMITE),
    _next(_("Termites walk, so this one sleeps until Bea’s next turn."), 1),
    _play(
        _("András has a location: a forest, where protected animals defend better."),
        _("Play the forest."),
        1,
        _FOREST,
    ),
    Cue(
        _("The butterfly’s shield has grown to 3. And the termite is not on guard yet!"),
        _("Tap the butterfly, and take land."),
        "capture",
        {"line": f"capture {_BUTTERFLY}"},
    ),
    _take(_("Bea still has no trap.")),
    _next(_("András leads, 27 to 23."), 0),
    Cue(
        _("The termite is awake, and it has had enough."),
        _("Tap the termite, and send it to the border."),
        "move",
        {"line": f"border {_TERMITE}"},
    ),
    Cue(
        _("The termite’s strength is 2, the butterfly’s only 1. An easy win?"),
        _("Try it: tap the termite, and attack the butterfly."),
        "attack",
        {"line": f"attack {_TERMITE} -> {_BUTTERFLY}"},
    ),
    _next(_("The border and the forest protect the butterfly. But Bea has a guard at last."), 1),
)


@require_safe
def step(request: HttpRequest, *, step: int) -> HttpResponse:
    """The table's forms send their tap in the query. The one that was asked for leads on."""
    if not 1 <= step <= len(CUES) + 1:
        raise Http404
    game = _game_before(step)
    cue = CUES[step - 1] if step <= len(CUES) else None
    tap = {name: request.GET.getlist(name) for name in _TAP_FIELDS if name in request.GET}
    context = scorekeeper.screen_of(game) | {
        "cue": cue,
        "step": step,
        "count": len(CUES) + 1,
        "hand": _hand(game),
    }
    if tap.get("do") == ["undo"]:
        return redirect("learn:step", max(step - 1, 1))
    if tap:
        after, told = _after(game, tap)
        if cue and _outcome(after, told) == _outcome(*_after(game, cue.tap)):
            # A refused tap is passed on, so that the next step opens with the reason.
            query = tap if "refusal" in told else None
            return redirect(reverse("learn:step", args=[step + 1], query=query))
        context |= told if "refusal" in told else {"has_strayed": cue is not None}
    return render(request, "learn/guided.html", context)


def _game_before(step: int) -> RunningGame:
    game = RunningGame(engine.RULEBOOK_CARDS, engine.Rulings(), board.language()).start(PLAYERS)
    for cue in CUES[: step - 1]:
        game = _after(game, cue.tap)[0]
    return game


def _after(game: RunningGame, tap: dict[str, Any]) -> tuple[RunningGame, dict[str, Any]]:
    return scorekeeper.answer_tap(game, QueryDict(urlencode(tap, doseq=True)))


def _outcome(game: RunningGame, told: dict[str, Any]) -> object:
    state = game.position
    return state.players, state.turn, state.attack, state.finished, told.get("refusal")


def _hand(game: RunningGame) -> list[object]:
    """What the story lets us see of the hand of the player who may play a card now."""
    seat = game.position.attack.defender if game.position.attack else game.turn
    played = game.position.players[seat].played
    cards = sample_cards()
    return [cards[word] for word in _HANDS[seat] if cards[word].card.key not in played]
