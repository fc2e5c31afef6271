"""Game logs checked, against python-chess reading PGN, in one run.

Both read seeded random legal games that all differ, and both check every move. The logs have no
written Ap or land figures, and opening a turn is not counted as an action.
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
from vuk_league.engine import Action, Catalogue, Verb, forms
from vuk_league.hungarian.text import as_text
from vuk_league.sheets.reading import read_file

CASES = Path(__file__).parent.parent / "tests" / "engine" / "cases"
GAMES = 100
ROUNDS = 15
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
        (action,) = dice.choices(options, [WEIGHTS.get(it.verb, 1) for it in options])
        actions.append(action)
        state = engine.apply(state, action)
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


def check_all(
    logs: list[str], cards: Catalogue, *, read_steps: bool = False, with_steps: bool = False
) -> int:
    # Every round starts cold, or it would find each of its lines already read.
    forms.read_form.cache_clear()
    forms.read_name.cache_clear()
    reports = (engine.check_log(log, cards, with_steps=with_steps) for log in logs)
    return sum(len(report.steps if read_steps else report.findings) for report in reports)


def check_each(logs: list[str], cards: Catalogue) -> int:
    """Each log from a cold start."""
    return sum(check_all([log], cards) for log in logs)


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
    cases = [path.read_text(encoding="utf-8") for path in CASES.glob("long-game-*.txt")] * 50
    jobs = {
        "text to report": (logs, partial(check_all, logs, cards)),
        "with steps": (logs, partial(check_all, logs, cards, read_steps=True, with_steps=True)),
        "steps on first use": (logs, partial(check_all, logs, cards, read_steps=True)),
        "long cases, cold": (cases, partial(check_each, cases, cards)),
        "long cases, again": (cases, partial(check_all, cases, cards)),
    }
    pgn, *times = best_seconds(
        lambda: sum(bool(chess.pgn.read_game(io.StringIO(pgn))) for pgn in pgns),
        *(job for _, job in jobs.values()),
    )
    half_moves = sum(map(count_half_moves, pgns)) / pgn
    print(f"python-chess       {half_moves:9,.0f} half-moves a second")
    for (label, (texts, _)), taken in zip(jobs.items(), times, strict=True):
        rate = sum(count_actions(text, cards) for text in texts) / taken
        print(f"{label:18} {rate:9,.0f} actions a second, {rate / half_moves:.2f} times as many")
    print(f"The target for text to report is {TARGET} times.")

    long_logs = [long_log(size) for size in (500, 1000, 2000, 4990)]
    seconds = best_seconds(*(partial(engine.check_log, log, cards) for log in long_logs))
    for log, taken in zip(long_logs, seconds, strict=True):
        size = count_actions(log, cards)
        print(f"{size:5} actions {taken / size * 1e6:9.1f} µs each")


if __name__ == "__main__":
    main()
