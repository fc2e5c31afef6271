"""The scorekeeper. The browser holds the game and sends it with each tap; nothing is kept here."""

import json
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from vuk_league import engine
from vuk_league.engine import Card, Finding, Kind, Verb
from vuk_league.engine.actions import HUNGARIAN_HEADS, HUNGARIAN_VERBS
from vuk_league.engine.cards import MAX_NAME_LENGTH
from vuk_league.engine.reading import MAX_PLAYERS
from vuk_league.engine.replay import SMALLEST_DECK
from vuk_league.engine.turns import FULL_INCOME
from vuk_league.hungarian.figures import MAX_LAND
from vuk_league.hungarian.text import clean
from vuk_league.league.gamelogs.catalogue import current_catalogue, search_cards
from vuk_league.league.gamelogs.checking import rulings_of
from vuk_league.league.gamelogs.scorekeeping import RefusedStep, RunningGame
from vuk_league.league.models import Season
from vuk_league.web.gamelogs import board, pocket
from vuk_league.web.gamelogs.choices import Choices
from vuk_league.web.gamelogs.describing import CardDescription, FactQuestion
from vuk_league.web.gamelogs.limits import rate_limited
from vuk_league.web.gamelogs.remarks import Remark

MAX_PLAYER_NAME_LENGTH = 20
_STEPS = ("line", "card", "seat", "attacker", "target", "do")
"""The fields that make up a step which may have to wait for a card's description."""

Context = dict[str, Any]


@require_GET
def home(request: HttpRequest) -> HttpResponse:
    faces = board.faces(search_cards(current_catalogue(), ""))
    context = {"cards": faces, "counting": _counting(), **_setup(QueryDict())}
    return render(request, "gamelogs/home.html", context)


@require_POST
@never_cache
@rate_limited
def tap(request: HttpRequest) -> HttpResponse:
    """Answers with the next screen, which holds the game as it now stands."""
    data = request.POST
    blank = RunningGame(current_catalogue(), rulings_of(Season.objects.current()), board.language())
    blank = pocket.with_kept(blank, data.get("kept", ""))
    try:
        game = blank.resume(log) if (log := data.get("log")) else _start(blank, data)
    except RefusedStep as refused:
        context = {"refusal": refused.finding.reason(blank.language), **_setup(data)}
        return render(request, "gamelogs/scorekeeper/setup.html", context)
    game, question = answer_tap(game, data)
    has_nothing_to_ask = question.keys() <= {"renamed"}
    if has_nothing_to_ask and game.fault and game.fault.code == "missing_fact":
        question |= _objection(game, game.fault, QueryDict())
    return render(request, "gamelogs/scorekeeper/screen.html", screen_of(game) | question)


def _setup(data: QueryDict) -> Context:
    colours = _("Red"), _("Blue"), _("Green"), _("Yellow"), _("Purple"), _("Orange")
    seats = [
        {"picture": board.picture_of(seat), "colour": colour, "name": data.get(f"name{seat}", "")}
        for seat, colour in enumerate(colours)
    ]
    return {
        "seats": seats,
        "players": data.get("players", "2"),
        "longest": MAX_PLAYER_NAME_LENGTH,
        "smallest_deck": SMALLEST_DECK,
    }


def _counting() -> Context:
    """The little that the plain counters must know to work without the site."""
    spelt = HUNGARIAN_HEADS | {str(verb): word for verb, word in HUNGARIAN_VERBS.items()}
    words = ("Players", "End", Verb.BY_HAND, Verb.LAND, Verb.CONCEDE)
    sizes = range(2, MAX_PLAYERS + 1)
    return {
        "words": {it: spelt[it] if board.language() == "hu" else it for it in words},
        "heads": [*HUNGARIAN_HEADS, *HUNGARIAN_HEADS.values()],
        "land": {size: engine.new_game([""] * size).players[0].land for size in sizes},
        "fullIncome": FULL_INCOME,
        "most": MAX_LAND,
    }


def _start(blank: RunningGame, data: QueryDict) -> RunningGame:
    seats = _setup(data)["seats"][: _number(data.get("players"), below=MAX_PLAYERS + 1)]
    return blank.start([clean(it["name"])[:MAX_PLAYER_NAME_LENGTH] or it["colour"] for it in seats])


def answer_tap(game: RunningGame, data: QueryDict) -> tuple[RunningGame, Context]:
    """The game after the tap, and what there is to ask or explain."""
    if card := game.cards.find(data.get("describe", "")):
        form = CardDescription.of(card, known=game.listed(card.name))
        return game, {"description": form, "mends": card.name}
    told: Context = {}
    if "described" in data:
        game, told = _declare(game, data)
        if "description" in told:
            return game, told
    informed = game
    try:
        if "fact" in data:
            game = informed = game.declare(_card(data.get("of", ""), f"{data.get('fact')}, ?"))
        elif "known" in data:
            informed = _recalled(game, _card(data.get("card", ""), data.get("known", "")))
        game, question = _step(informed, data)
    except engine.Refusal as refusal:
        question = _objection(informed, refusal.finding(), data)
    except RefusedStep as refused:
        question = _objection(informed, refused.finding, data)
        if refused.action:
            question = {"refusal": _spoilt(game, refused)}
    else:
        return game, told | question
    # A remembered card that could not be played is no part of this game.
    return game if "refusal" in question else informed, told | question


def _card(name: str, phrases: str) -> Card:
    return engine.read_card(name[: MAX_NAME_LENGTH + 1], phrases)


def _recalled(game: RunningGame, card: Card) -> RunningGame:
    """What the phone remembers adds to what the game knows, and overrules none of it."""
    known = game.cards.find(card.name)
    return game if known and known.completed_by(card) == known else game.declare(card)


def _declare(game: RunningGame, data: QueryDict) -> tuple[RunningGame, Context]:
    mends = data.get("mends", "")
    known = game.listed(mends) if mends else game.cards.find(data.get("completes", ""))
    form = CardDescription(data, known=known)
    if form.is_valid():
        card, old = form.cleaned_data["card"], game.declaration_of(mends)
        try:
            game = game.declare(card, mending=mends)
        except RefusedStep as refused:
            form.add_error(None, _spoilt(game, refused))
        else:
            mended = game.cards.find(card.name) or card
            return game, {"renamed": pocket.of_mend(old, mended)} if old else {}
    return game, {"description": form, "mends": mends, "waiting": _waiting(data)}


def _spoilt(game: RunningGame, refused: RefusedStep) -> str:
    return _("Then an earlier step could not have been taken (%(step)s). %(reason)s") % {
        "step": board.told(refused.action, list(game.names)) if refused.action else "",
        "reason": refused.finding.reason(game.language),
    }


def _step(game: RunningGame, data: QueryDict) -> tuple[RunningGame, Context]:
    seat = _number(data.get("seat", "0"), below=len(game.names))
    if data.get("do") == "undo":
        return game.undo(), {}
    if game.fault or game.by_hand:
        return game, {}
    adjusting = {"adjusting": True} if "adjusting" in data else {}
    if "line" in data:
        return _after(game.then_written(data.get("line", "")), adjusting)
    if "card" in data:
        # A card that was described on the way may have had its name mended there.
        return _play(game, seat, data.get("card", "") or data.get("name", ""))
    if "target" in data:
        team = [_number(piece) for piece in data.getlist("attacker")]
        attack = Choices(game.position).attack(team, _number(data.get("target", "")))
        return game.then(attack) if attack else game, {}
    match data.get("do", "").split():
        case ["close"]:
            game = game.close_attack()
        case ["end"]:
            game = game.end()
        case ["concede"]:
            game = game.concede(seat)
        case [("land" | "ap") as counter, ("-5" | "-1" | "+1" | "+5") as change]:
            game = game.adjust(seat, **{counter: int(change)})
    return game, adjusting


def _play(game: RunningGame, seat: int, name: str) -> tuple[RunningGame, Context]:
    actions = engine.card_actions(game.position, seat, clean(name)[:MAX_NAME_LENGTH], hopeful=True)
    if len(actions) == 1:
        line = engine.write_action(actions[0], game.names)
        return _after(game.then_written(line), {})
    choices = Choices(game.position)
    ways = [choices.choice(action) for action in actions]
    return game, {"ways": ways, "card": actions[0].cards[0].name}


def _after(game: RunningGame, question: Context) -> tuple[RunningGame, Context]:
    """A card that the engine cannot work out is carried out by the players, there and then."""
    last = game.actions[-1]
    card = game.cards.find(last.cards[0].name) if last.verb in (Verb.PLAY, Verb.REVEAL) else None
    if card and not card.is_modelled:
        return game, {"adjusting": True, "card": card.name}
    return game, question


def _waiting(data: QueryDict) -> list[tuple[str, str]]:
    return [(name, value) for name in _STEPS for value in data.getlist(name)]


def _objection(game: RunningGame, why: Finding, data: QueryDict) -> Context:
    waiting = _waiting(data)
    if why.code == "missing_fact" and (card := game.cards.find(why.params["card"])):
        # The name that was typed into the form is no longer at hand when the step is tried again.
        waiting = [(name, value or data.get("name", "")) for name, value in waiting]
        fact = why.params["fact"].removeprefix(":fact_")
        if question := FactQuestion.about(card, fact):
            return {"question": question, "waiting": waiting}
        if fact != "cost" or card.cost is None:
            return {"description": CardDescription.of(card, known=card), "waiting": waiting}
    if why.code == "unknown_card" and "card" in data:
        name = clean(data.get("card", ""))[:MAX_NAME_LENGTH]
        kind = Kind.TRAP if game.position.attack else Kind.ANIMAL
        return {
            "description": CardDescription.of(Card(name, kind=kind), known=None),
            "waiting": [(field, "" if field == "card" else value) for field, value in waiting],
        }
    if why.code == "manual_effect":
        return {"beyond": why.reason(game.language)}
    if why.code == "bad_target" and "card" in data:
        return {"refusal": _("There is nothing on the table that this card could be played on.")}
    remark = Remark.of(why, is_written=False)
    return {"refusal": remark.headline, "remark": remark}


def screen_of(game: RunningGame) -> Context:
    scores = [
        board.Side(seat, name, score.land, score.ap, score.conceded)
        for seat, (name, score) in enumerate(zip(game.names, game.scores, strict=True))
    ]
    described = filter(None, (game.cards.find(card.name) for card in game.declared))
    context = {
        "game": game,
        "scores": scores,
        "pocket": pocket.of_game(game),
        "described": pocket.of_cards(described),
    }
    if game.finished:
        shown = [(side, game.played_by(side.seat).items()) for side in scores]
        context["hands"] = [(side, json.dumps(pocket.of_entries(it))) for side, it in shown if it]
        return context | {"winners": [scores[seat] for seat in game.winners]}
    if game.by_hand:
        return context
    if game.fault:
        return context | {"fault": game.fault.reason(game.language)}
    state = game.position
    keys = {card.key for card in (*game.declared, *game.to_keep)}
    return context | {
        "state": state,
        "choices": Choices(state),
        "events": [event.message(game.language) for event in game.events],
        "news": board.told(game.actions[-1], state.names),
        "seen": board.faces(card for card in game.cards if card.key in keys),
    }


def _number(text: str | None, *, below: int = 10**6) -> int:
    if not (text and text.isdecimal() and len(text) < 7 and int(text) < below):
        raise BadRequest
    return int(text)
