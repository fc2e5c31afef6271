"""What a phone keeps between taps, to and from JSON. The server stores none of it."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from django.core.exceptions import BadRequest

from vuk_league import engine
from vuk_league.engine import Card, Rulings
from vuk_league.league.gamelogs.scorekeeping import RunningGame
from vuk_league.web.gamelogs import board


def with_kept(blank: RunningGame, kept: str) -> RunningGame:
    """Under the cards and rulings that the game has had so far, if the phone has kept them."""
    if not kept:
        return blank
    if len(kept) > engine.MAX_BYTES:
        raise BadRequest
    try:
        fields = json.loads(kept)
        cards = tuple(
            engine.read_card(name, phrases, None if number is None else int(number))
            for name, phrases, number in fields["cards"]
        )
        return replace(blank, kept=cards, rulings=Rulings.of(fields["rulings"]))
    except (ValueError, TypeError, LookupError, AttributeError, engine.Refusal) as error:
        raise BadRequest from error


def of_game(game: RunningGame) -> str:
    cards = [(card.name, engine.write_phrases(card), card.number) for card in game.to_keep]
    named = list(zip(game.names, game.scores, strict=True))
    return json.dumps(
        {
            "log": game.text,
            "kept": json.dumps({"cards": cards, "rulings": asdict(game.rulings)}),
            "table": {
                "turn": game.turn,
                "players": [{"name": name, **score._asdict()} for name, score in named],
            },
            "counting": game.by_hand,
            "result": game.finished and " · ".join(f"{name} {it.land}" for name, it in named),
        }
    )


def of_card(card: Card) -> dict[str, Any]:
    """As the script lists it, and sends it back when it is played."""
    return {
        "name": card.name,
        "key": card.key,
        "kind": card.kind or "",
        "phrases": engine.write_phrases(card, "en"),
        "shown": board.face(card).known,
    }


def of_cards(cards: Iterable[Card]) -> str:
    return json.dumps([of_card(card) for card in cards])


def of_mend(old: Card, new: Card) -> str:
    return json.dumps({"from": old.key, "to": of_card(new)})


def of_entries(entries: Iterable[tuple[Card, int]]) -> list[dict[str, Any]]:
    """A deck's cards."""
    return [of_card(card) | {"count": count} for card, count in entries]
