"""What a change would do to ranks and awards: the change itself, made and rolled back."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

from django.db import transaction

from vuk_league.hungarian.alphabet import sort_key
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Award, Division, Season, Standing

T = TypeVar("T")
SHIFTS_SHOWN = 10


class Position(NamedTuple):
    rank: int
    points: Decimal


class Shift(NamedTuple):
    standing: Standing
    before: Position
    after: Position


@dataclass(frozen=True)
class TableEffect:
    season: Season
    division: Division
    new_ranks: int
    new_points: int
    highest: list[Shift]
    """Of the entries whose rank changes, those nearest the top; or else those whose points do."""


@dataclass
class CardEffect:
    card: str
    granted: int = 0
    withdrawn: int = 0
    to_unpack: int = 0
    """Those of the withdrawn that lie in a parcel."""
    without_ground: int = 0
    """Posted already, so they stay."""
    renamed: int = 0


@dataclass(frozen=True)
class ChangeEffect(Generic[T]):
    tables: list[TableEffect] = field(default_factory=list)
    cards: list[CardEffect] = field(default_factory=list)
    result: T | None = None
    """What the change returned."""


class _Card(NamedTuple):
    name: str
    entitled: bool
    packed: bool
    posted: bool


_Positions = dict[tuple[int, str], dict[int, Position]]


def preview(change: Callable[[], T]) -> ChangeEffect[T]:
    """Objects that the change edits in memory are not put back."""
    with write_lock():
        positions, cards = _positions(), _cards()
        result = change()
        effect = ChangeEffect(
            list(_table_effects(positions, _positions())), _card_effects(cards, _cards()), result
        )
        transaction.set_rollback(True)
    return effect


def _positions() -> _Positions:
    """By season and division, then by standing. Closed tables cannot change."""
    standings = Standing.objects.filter(season__closed_at=None).exclude(division="")
    tables: _Positions = defaultdict(dict)
    ranks: dict[tuple[int, str, str], int] = {}
    for pk, season_id, division, merit, points in standings.order_by("-merit", "pk").values_list(
        "pk", "season", "division", "merit", "points"
    ):
        table = tables[season_id, division]
        table[pk] = Position(ranks.setdefault((season_id, division, merit), len(table) + 1), points)
    return tables


def _table_effects(before: _Positions, after: _Positions) -> Iterator[TableEffect]:
    for (season_id, division), table in sorted(after.items()):
        old = before[season_id, division]
        changed = [pk for pk, position in table.items() if old.get(pk, position) != position]
        if not changed:
            continue
        moved = [pk for pk in changed if old[pk].rank != table[pk].rank]
        by_height = sorted((min(old[pk].rank, table[pk].rank), pk) for pk in moved or changed)
        shown = Standing.objects.filter(pk__in=[pk for _rank, pk in by_height[:SHIFTS_SHOWN]])
        shown = shown.select_related("team", "player__pupil").order_by("-merit", "pk")
        yield TableEffect(
            Season.objects.get(pk=season_id),
            Division(division),
            new_ranks=len(moved),
            new_points=sum(old[pk].points != table[pk].points for pk in changed),
            highest=[Shift(standing, old[standing.pk], table[standing.pk]) for standing in shown],
        )


def _cards() -> dict[int, _Card]:
    awards = Award.objects.order_by().values_list(
        "pk", "card", "entitled", "packed_at", "posted_at"
    )
    return {
        pk: _Card(card, entitled, bool(packed_at), bool(posted_at))
        for pk, card, entitled, packed_at, posted_at in awards.iterator()
    }


def _card_effects(before: dict[int, _Card], after: dict[int, _Card]) -> list[CardEffect]:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for pk, card in after.items():
        for outcome in _outcomes(before.get(pk), card):
            tallies[card.name][outcome] += 1
    return [CardEffect(name, **tallies[name]) for name in sorted(tallies, key=sort_key)]


def _outcomes(old: _Card | None, new: _Card) -> Iterator[str]:
    """Names of `CardEffect`'s counts."""
    was_entitled = old is not None and old.entitled
    if new.entitled and not was_entitled and not new.posted:
        yield "granted"
    elif was_entitled and not new.entitled:
        yield "without_ground" if new.posted else "withdrawn"
        if new.packed and not new.posted:
            yield "to_unpack"
    elif old and old.name != new.name:
        yield "renamed"
