"""What a change of the catalogue would do to the stored logs, before it is made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from vuk_league import engine
from vuk_league.engine import Card, Report, Verdict
from vuk_league.league.chunks import chunks
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.gamelogs.checking import judge, rulings_on
from vuk_league.league.gamelogs.rechecking import logs_naming
from vuk_league.league.models import GameLog

MAX_TRIED = 1000
"""Each log is replayed twice while the organiser waits."""


@dataclass(frozen=True)
class LogImpact:
    naming: int = 0
    """The logs that name one of the cards."""
    tried: int = 0
    """The latest of them, which were replayed."""
    becoming: Counter[str] = field(default_factory=Counter)
    """Those that would get another verdict, by the new one."""
    ending_otherwise: int = 0
    """Those that would stay valid, but with other lands."""

    @property
    def changed(self) -> int:
        return self.becoming.total() + self.ending_otherwise


def impact_of(*, saved: Sequence[Card] = (), removed: Sequence[Card] = ()) -> LogImpact:
    """`removed` are the cards that go, or that the `saved` take the place of."""
    before = current_catalogue()
    gone = {card.key for card in removed}
    kept = engine.RULEBOOK_CARDS.with_cards(card for card in before if card.key not in gone)
    after = kept.with_cards(saved)
    naming = sorted(logs_naming([*saved, *removed]), reverse=True)
    rulings = cache(rulings_on)
    becoming: Counter[str] = Counter()
    ending_otherwise = 0
    for chunk in chunks(naming[:MAX_TRIED]):
        for text, day in GameLog.objects.filter(pk__in=chunk).values_list("text", "played_on"):
            old, new = (judge(text, cards, rulings(day)) for cards in (before, after))
            if new.verdict is not old.verdict:
                becoming[new.verdict.value] += 1
            elif new.verdict is Verdict.VALID and _lands(new) != _lands(old):
                ending_otherwise += 1
    return LogImpact(len(naming), min(len(naming), MAX_TRIED), becoming, ending_otherwise)


def _lands(report: Report) -> list[int]:
    return [player.land for player in report.state.players] if report.state else []
