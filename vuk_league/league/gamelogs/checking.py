"""Putting a stored log to the engine, with the league's cards and its season's rulings."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from vuk_league import engine
from vuk_league.engine import Catalogue, Ref, Report, Rulings, Unreadable, Verb, write_phrases
from vuk_league.engine.cards import MAX_NAME_LENGTH, card_key
from vuk_league.engine.everyday import stems
from vuk_league.engine.reading import Log, read_log
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import CardUse, GameLog, Season


def rulings_of(season: Season | None) -> Rulings:
    return Rulings.of(season.rulings) if season else Rulings()


def rulings_on(day: date) -> Rulings:
    return rulings_of(Season.objects.covering(day))


def judge(text: str, catalogue: Catalogue, rulings: Rulings, *, with_steps: bool = False) -> Report:
    """The league's catalogue may have been corrected since the game, so it judges leniently."""
    return engine.check_log(text, catalogue, rulings, with_steps=with_steps, lenient=True)


class Replayed(NamedTuple):
    """A log's text, and what the engine made of it with these cards and rulings."""

    text: str
    catalogue: Catalogue
    rulings: Rulings
    report: Report
    read: Log


def replay(text: str, catalogue: Catalogue, rulings: Rulings) -> Replayed:
    """The slow part of checking, which needs no lock."""
    try:
        read = read_log(text, catalogue)
    except Unreadable:  # by a later version of the engine
        read = Log(catalogue)
    return Replayed(text, catalogue, rulings, judge(text, catalogue, rulings), read)


def check_and_save(log: GameLog, catalogue: Catalogue, ahead: Replayed | None = None) -> None:
    """What was replayed `ahead` serves, unless a card or a ruling has changed since.

    The caller relinks afterwards.
    """
    assert_locked()
    asked = log.text, catalogue, rulings_on(log.played_on)
    *_asked, report, read = ahead if ahead and ahead[:3] == asked else replay(*asked)
    log.engine_version, log.is_stale = engine.VERSION, False
    log.verdict, log.finished = report.verdict, report.finished
    log.findings = [[it.key, dict(it.params), it.line, it.column] for it in report.findings]
    log.described = [card.name for card in report.described]
    log.result = _result(report, read)
    log.save()
    log.cards.all().delete()
    CardUse.objects.bulk_create(_card_uses(log, read))


def cards_named(read: Log) -> Iterator[tuple[int, Ref]]:
    """With the line of each."""
    for line, _column, action in read.entries:
        yield from ((line, ref) for ref in (*action.cards, action.target) if ref)


def _result(report: Report, read: Log) -> list[tuple[int, bool]]:
    if report.state and report.finished:
        return [(it.land, it.out and it.land > 0) for it in report.state.players]
    actions = [action for _line, _column, action in read.entries]
    conceded = {action.seat for action in actions if action.verb is Verb.CONCEDE}
    end = next((action.figures for action in actions if action.verb is Verb.END), ())
    return [(land, seat in conceded) for seat, land in enumerate(end)]


def _card_uses(log: GameLog, read: Log) -> list[CardUse]:
    names = {ref.name[:MAX_NAME_LENGTH] for _line, ref in cards_named(read)}
    keys = set(map(card_key, names))
    # "A Hiúzt" must be found when the Hiúz joins the catalogue.
    keys.update(key for name in names if not read.catalogue.find(name) for key in stems(name))
    uses = {key: CardUse(log=log, key=key) for key in keys}
    for _line, card in read.declarations:
        uses[card.key] = CardUse(log=log, key=card.key, name=card.name, phrases=write_phrases(card))
    return list(uses.values())
