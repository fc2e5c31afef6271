"""The scorekeeper. The browser holds the log and sends it with each tap; nothing is kept here."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from vuk_league import engine
from vuk_league.engine import Card, Finding
from vuk_league.engine.cards import MAX_NAME_LENGTH
from vuk_league.engine.messages import WORDS
from vuk_league.hungarian.text import clean
from vuk_league.league.gamelogs.catalogue import current_catalogue, search_cards
from vuk_league.league.gamelogs.checking import rulings_of
from vuk_league.league.gamelogs.scorekeeping import RefusedStep, RunningGame
from vuk_league.league.models import Season
from vuk_league.web.gamelogs import board
from vuk_league.web.gamelogs.choices import Choices
from vuk_league.web.gamelogs.describing import CardDescription
from vuk_league.web.gamelogs.limits import rate_limited

MAX_PLAYER_NAME_LENGTH = 20
_STEPS = ("line", "card", "seat", "attacker", "target", "do")
"""The fields that make up a step which may have to wait for a card's description."""

Context = dict[str, Any]


@require_GET
def home(request: HttpRequest) -> HttpResponse:
    faces = board.faces(search_cards(current_catalogue(), ""))
    return render(request, "gamelogs/home.html", {"cards": faces, **_setup(QueryDict())})


@require_POST
@never_cache
@rate_limited
def tap(request: HttpRequest) -> HttpResponse:
    """Answers with the next screen, which holds the log as it now stands."""
    data = request.POST
    blank = RunningGame(current_catalogue(), rulings_of(Season.objects.current()), board.language())
    try:
        game = blank.resume(log) if (log := data.get("log")) else _start(blank, data)
        game, question = _answer(game, data)
        screen = _screen(game)
    except RefusedStep as refused:
        context = {"refusal": refused.finding.reason(blank.language), **_setup(data)}
        return render(request, "gamelogs/scorekeeper/setup.html", context)
    return render(request, "gamelogs/scorekeeper/screen.html", screen | question)


def _setup(data: QueryDict) -> Context:
    colours = _("Red"), _("Blue"), _("Green"), _("Yellow"), _("Purple"), _("Orange")
    seats = [
        {"picture": board.picture_of(seat), "colour": colour, "name": data.get(f"name{seat}", "")}
        for seat, colour in enumerate(colours)
    ]
    return {"seats": seats, "players": data.get("players", "2"), "longest": MAX_PLAYER_NAME_LENGTH}


def _start(blank: RunningGame, data: QueryDict) -> RunningGame:
    seats = _setup(data)["seats"][: _number(data.get("players"), below=7)]
    return blank.start([clean(it["name"])[:MAX_PLAYER_NAME_LENGTH] or it["colour"] for it in seats])


def _answer(game: RunningGame, data: QueryDict) -> tuple[RunningGame, Context]:
    """The game after the tap, and what there is to ask or explain."""
    if "describe" in data:
        return game, _description(game, data.get("describe", ""), [])
    waiting = [(name, value) for name in _STEPS for value in data.getlist(name)]
    if "described" in data:
        game, form = _declare(game, data)
        if form.errors:
            return game, {"description": form, "waiting": waiting, "wanted": data.get("wanted")}
    try:
        return _step(game, data)
    except engine.Refusal as refusal:
        return game, _objection(game, refusal.finding(), data, waiting)
    except RefusedStep as refused:
        return game, _objection(game, refused.finding, data, waiting)


def _declare(game: RunningGame, data: QueryDict) -> tuple[RunningGame, CardDescription]:
    """An answer to the engine's own question adds to a description; any other replaces it."""
    adds = "wanted" in data
    cards = game.position.catalogue if adds else game.catalogue
    form = CardDescription(data, known=cards.find(data.get("name", "")))
    if form.is_valid():
        card = form.cleaned_data["card"]
        earlier = game.declaration_of(card.name) if adds else None
        try:
            game = game.declare(earlier.completed_by(card) if earlier else card)
        except RefusedStep as refused:
            form.add_error(None, refused.finding.reason(game.language))
    return game, form


def _step(game: RunningGame, data: QueryDict) -> tuple[RunningGame, Context]:
    seat = _number(data.get("seat", "0"), below=len(game.names))
    if game.fault and "do" not in data:
        return game, {}
    if "line" in data:
        return game.then_written(data.get("line", "")), {}
    if "card" in data:
        # A card that was described on the way may have had its name mended there.
        return _play(game, seat, data.get("card", "") or data.get("name", ""))
    if "target" in data:
        team = [_number(piece) for piece in data.getlist("attacker")]
        attack = Choices(game.position).attack(team, _number(data.get("target", "")))
        return game.then(attack) if attack else game, {}
    match data.get("do", "").split():
        case ["undo"]:
            game = game.undo()
        case ["close"]:
            game = game.close_attack()
        case ["end"]:
            game = game.end()
        case ["concede"]:
            game = game.concede(seat)
        case ["by-hand"]:
            game = game.go_on_by_hand()
        case [("land" | "ap") as counter, ("-5" | "-1" | "+1" | "+5") as change]:
            game = game.count(seat, **{counter: int(change)})
    return game, {}


def _play(game: RunningGame, seat: int, name: str) -> tuple[RunningGame, Context]:
    actions = engine.card_actions(game.position, seat, name[:MAX_NAME_LENGTH])
    if len(actions) == 1:
        return game.then(actions[0]), {}
    choices = Choices(game.position)
    ways = [choices.choice(action) for action in actions]
    return game, {"ways": ways, "card": actions[0].cards[0].name}


def _objection(
    game: RunningGame, why: Finding, data: QueryDict, waiting: list[tuple[str, str]]
) -> Context:
    if why.code == "missing_fact" and not game.fault:
        wanted = _("To go on, I need to know its %s.") % WORDS[why.params["fact"]].text(
            game.language
        )
        card = game.position.catalogue.find(why.params["card"])
        form = CardDescription(initial={"name": why.params["card"]}, known=card)
        return {"description": form, "waiting": waiting, "wanted": wanted}
    if why.code == "unknown_card" and "card" in data:
        steps = [(name, "" if name == "card" else value) for name, value in waiting]
        return _description(game, data.get("card", ""), steps)
    if why.code == "manual_effect":
        return {"beyond": True}
    if why.code == "bad_target" and "card" in data:
        return {"refusal": _("There is nothing on the table that this card could be played on.")}
    return {"refusal": why.reason(game.language), "rulebook_page": why.page}


def _description(game: RunningGame, name: str, waiting: list[tuple[str, str]]) -> Context:
    known = game.catalogue.find(name)
    said = game.declaration_of(name) or Card((known.name if known else name)[:MAX_NAME_LENGTH])
    return {"description": CardDescription.of(said, known=known), "waiting": waiting}


def _screen(game: RunningGame) -> Context:
    scores = [
        board.Side(seat, name, score.land, score.ap, score.conceded)
        for seat, (name, score) in enumerate(zip(game.names, game.scores, strict=True))
    ]
    context = {"game": game, "scores": scores}
    if game.finished:
        return context | {"winners": [scores[seat] for seat in game.winners]}
    if game.by_hand:
        return context | {"news": _("You do the counting now.")}
    state = game.position
    if game.fault:
        return context | {"fault": game.fault.reason(game.language)}
    keys = [*(card.key for card in game.declared), *(k for it in state.players for k in it.played)]
    return context | {
        "state": state,
        "choices": Choices(state),
        "events": [event.message(game.language) for event in game.events],
        "news": board.told(game.actions[-1], state.names),
        "seen": board.faces(card for card in state.catalogue if card.key in keys),
    }


def _number(text: str | None, *, below: int = 10**6) -> int:
    if not (text and text.isdecimal() and len(text) < 7 and int(text) < below):
        raise BadRequest
    return int(text)
