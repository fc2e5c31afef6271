"""The difference between two surveys. It knows no rule of the league, and so follows them all."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from vuk_league.hungarian.alphabet import sort_key
from vuk_league.league.effects.surveys import (
    CompetitorKind,
    HeldCard,
    Position,
    Survey,
    Surveyed,
)

TOP_PLACES = 10
"""Lower down, those who are merely passed by others are counted, and not listed."""
MAX_KEPT_LINES = 2500
"""Of each table of a long preview: fifty pages."""

_NOWHERE = Position(Decimal(0), 0, "", "")


class Fate(StrEnum):
    GRANTED = "granted"
    RENAMED = "renamed"
    EXCHANGED = "exchanged"
    """It is not packed yet, and becomes another prize card."""
    JUSTIFIED = "justified"
    """It was posted without ground, and is earned again."""
    WITHDRAWN = "withdrawn"
    TO_UNPACK = "to_unpack"
    """Withdrawn while it lies in a parcel."""
    WITHOUT_GROUND = "without_ground"
    """No longer earned, but posted already."""
    AWAITS_CLOSE = "awaits_close"
    """Posted for a placing, in a season that is reopened."""


class CardEffect(NamedTuple):
    card: str
    fate: Fate

    @property
    def is_loss(self) -> bool:
        return self.fate in (Fate.WITHDRAWN, Fate.TO_UNPACK, Fate.WITHOUT_GROUND)


@dataclass(frozen=True)
class Shift:
    """What happens to one player, team or school. A position is None outside the tables."""

    competitor: Surveyed
    before: Position | None
    after: Position | None
    cards: list[CardEffect]

    @property
    def gain(self) -> Decimal:
        return (self.after or _NOWHERE).points - (self.before or _NOWHERE).points

    @property
    def is_loss(self) -> bool:
        return self.gain < 0 or any(card.is_loss for card in self.cards)

    @property
    def essence(self) -> tuple[object, ...]:
        """What other games, typed in meanwhile, do not alter: so neither totals nor ranks."""
        old, new = self.before or _NOWHERE, self.after or _NOWHERE
        line_up = old.team_id, new.team_id, old.members, new.members
        return self.competitor, f"{self.gain:.2f}", new.games - old.games, line_up, self.cards


class RankedShift(NamedTuple):
    shift: Shift
    rank_before: int | None
    rank_after: int | None


class TableEffect(NamedTuple):
    season_id: int
    kind: CompetitorKind
    lines: list[RankedShift]
    """Those who lose something first, and then from the top."""
    passed: int
    """How many more have another rank, only because these move past them."""
    new_ranks: int
    new_points: int
    unlisted: int = 0
    """How many lines are cut off the end."""

    @classmethod
    def of(
        cls, season_id: int, kind: CompetitorKind, lines: list[RankedShift], passed: int
    ) -> "TableEffect":
        new_ranks = passed + sum(line.rank_before != line.rank_after for line in lines)
        new_points = sum(bool(line.shift.gain) for line in lines)
        return cls(season_id, kind, sorted(lines, key=_urgency), passed, new_ranks, new_points)


class AbridgedEffect(NamedTuple):
    """What a page shows of an `Effect`, small enough to be kept between its pages."""

    cards: dict[str, dict[Fate, int]]
    tables: list[TableEffect]


@dataclass(frozen=True)
class Effect:
    before: Survey
    after: Survey

    @cached_property
    def shifts(self) -> list[Shift]:
        """Everybody whose own figures, team or cards change."""
        cards = defaultdict(list)
        for holder, effect in _card_effects(self.before.cards, self.after.cards):
            cards[holder].append(effect)
        old, new = self.before.positions, self.after.positions
        changed = {each for each in old.keys() | new.keys() if old.get(each) != new.get(each)}
        return [
            Shift(each, old.get(each), new.get(each), sorted(cards.get(each, ())))
            for each in sorted(changed | cards.keys())
        ]

    @cached_property
    def cards(self) -> dict[str, dict[Fate, int]]:
        """For each card, how many meet each fate."""
        counts = Counter(card for shift in self.shifts for card in shift.cards)
        return {
            name: {fate: counts[name, fate] for fate in Fate if counts[name, fate]}  # type: ignore[index]
            for name in sorted({card.card for card in counts}, key=sort_key)
        }

    @cached_property
    def tables(self) -> list[TableEffect]:
        old, new = self.before.ranks, self.after.ranks
        listed = {shift.competitor: shift for shift in self.shifts}
        passed: Counter[tuple[int, CompetitorKind]] = Counter()
        for each in (old.keys() & new.keys()) - listed.keys():
            if old[each] == new[each]:
                continue
            if min(old[each], new[each]) <= TOP_PLACES:
                position = self.after.positions[each]
                listed[each] = Shift(each, position, position, [])
            else:
                passed[each.season_id, each.kind] += 1
        lines = defaultdict(list)
        for each, shift in sorted(listed.items()):
            lines[each.season_id, each.kind].append(
                RankedShift(shift, old.get(each), new.get(each))
            )
        return [
            TableEffect.of(season_id, kind, found, passed[season_id, kind])
            for season_id in sorted({season_id for season_id, _kind in lines})
            for kind in CompetitorKind
            if (found := lines.get((season_id, kind)))
        ]

    def abridged(self) -> AbridgedEffect:
        cut = MAX_KEPT_LINES
        tables = [
            table._replace(lines=table.lines[:cut], unlisted=len(table.lines[cut:]))
            for table in self.tables
        ]
        return AbridgedEffect(self.cards, tables)


def _urgency(line: RankedShift) -> tuple[bool, float]:
    return not line.shift.is_loss, line.rank_after or line.rank_before or float("inf")


def _card_effects(
    before: dict[int, HeldCard], after: dict[int, HeldCard]
) -> Iterator[tuple[Surveyed, CardEffect]]:
    for pk in before.keys() | after.keys():
        old = before.get(pk) or after[pk]._replace(entitled=False)
        new = after.get(pk) or old._replace(entitled=False)
        if fate := _fate(old, new):
            yield new.holder, CardEffect(new.title, fate)


def _fate(old: HeldCard, new: HeldCard) -> Fate | None:
    if old.entitled and new.entitled and old.prize_card != new.prize_card:
        return Fate.EXCHANGED
    if old.entitled == new.entitled:
        return Fate.RENAMED if new.entitled and old.name != new.name else None
    if new.entitled:
        return Fate.JUSTIFIED if new.posted else Fate.GRANTED
    if new.posted:
        return Fate.WITHOUT_GROUND if new.groundless else Fate.AWAITS_CLOSE
    return Fate.TO_UNPACK if new.packed else Fate.WITHDRAWN
