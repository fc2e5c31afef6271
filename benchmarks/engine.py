"""Game logs checked, against python-chess reading PGN, in one run.

Both read seeded random legal games that all differ, and both check every move. The engine
also keeps the state after each action. Lines that only open a turn are not counted as actions.
"""

import io
import random
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import chess
import chess.pgn

import vuk_league
from vuk_league import engine
from vuk_league.engine import Action, Catalogue, Verb
from vuk_league.hungarian.text import as_text
from vuk_league.sheets.reading import read_file

GAMES = 40
ROUNDS = 9
TARGET = 1.5
NAMES = ("Bea", "András", "Csaba", "Dóra")
WEIGHTS = {Verb.CONCEDE: 0, Verb.END: 0, Verb.HIDE: 0.1, Verb.CENTRE: 0.3, Verb.TURN: 2}


def invented_cards() -> Catalogue:
    path = Path(vuk_league.__file__).parent / "ops" / "demo" / "invented_cards.csv"
    rows = read_file(path.read_bytes()).rows
    sheet = engine.read_cards((row.line, [as_text(cell) for cell in row.cells]) for row in rows)
    return engine.RULEBOOK_CARDS.with_cards(sheet.cards)


def random_log(dice: random.Random, cards: Catalogue) -> str:
    names = NAMES[: dice.choice((2, 2, 2, 3, 4))]
    state = engine.new_game(names, cards)
    actions: list[Action] = []
    while not state.finished and (len(actions) < 200 or state.moving):
        options = engine.legal_actions(state)
        seat = state.attack.defender if state.attack else state.turn or 0
        for card in dice.sample(list(cards), 5):
            with suppress(engine.Refusal):
                options.append(dice.choice(engine.card_actions(state, seat, card.name)))
        actions += dice.choices(options, [WEIGHTS.get(it.verb, 1) for it in options])
        state = engine.apply(state, actions[-1])
    return engine.write_log(names, actions)


def random_pgn(dice: random.Random) -> str:
    board = chess.Board()
    while not board.is_game_over() and board.ply() < 120:
        board.push(dice.choice(list(board.legal_moves)))
    return str(chess.pgn.Game.from_board(board))


def count_actions(log: str, cards: Catalogue) -> int:
    report = engine.check_log(log, cards)
    if report.fault:
        raise SystemExit(f"A log was refused: {report.fault.message('en')}")
    return sum(bool(step.action and step.action.verb is not Verb.TURN) for step in report.steps)


def count_half_moves(pgn: str) -> int:
    game = chess.pgn.read_game(io.StringIO(pgn))
    return game.end().ply() if game else 0


def best_seconds(*jobs: Callable[[], object]) -> list[float]:
    """The jobs take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for job, taken in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            taken.append(time.process_time() - start)
    return [min(taken) for taken in times]


def long_log(actions: int) -> str:
    """Two sparrows that take the same land from each other again and again."""
    turn = "{}: határra Veréb; foglal Veréb; terület {}\n"
    back = "{}: központba Veréb; köröl\n"
    cycle = (
        turn.format("A", "27 23")
        + "B: köröl\n"
        + back.format("A")
        + turn.format("B", "25 25")
        + "A: köröl\n"
        + back.format("B")
    )
    return "Játékosok: A, B\nA: kijátszik Veréb\nB: kijátszik Veréb\n" + cycle * (actions // 12)


def main() -> None:
    dice, cards = random.Random(1), invented_cards()
    logs = [random_log(dice, cards) for _ in range(GAMES)]
    pgns = [random_pgn(dice) for _ in range(GAMES)]
    ours, theirs = best_seconds(
        lambda: sum(len(engine.check_log(log, cards).steps) for log in logs),
        lambda: sum(bool(chess.pgn.read_game(io.StringIO(pgn))) for pgn in pgns),
    )
    actions = sum(count_actions(log, cards) for log in logs) / ours
    half_moves = sum(map(count_half_moves, pgns)) / theirs
    print(f"engine        {actions:9,.0f} actions a second")
    print(f"python-chess  {half_moves:9,.0f} half-moves a second")
    print(f"ratio         {actions / half_moves:9.2f} (target {TARGET})")

    long_logs = [long_log(size) for size in (500, 1000, 2000, 4990)]
    seconds = best_seconds(*(partial(engine.check_log, log, cards) for log in long_logs))
    for log, taken in zip(long_logs, seconds, strict=True):
        size = count_actions(log, cards)
        print(f"{size:5} actions {taken / size * 1e6:9.1f} µs each")


if __name__ == "__main__":
    main()
