"""Which cards a pupil's seasons have earned."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from vuk_league.results.scopes import NATIONAL, Scope


class Basis(StrEnum):
    CAREER_POINTS = "career_points"
    SEASON_GAMES = "season_games"
    INDIVIDUAL_PLACE = "individual_place"
    TEAM_PLACE = "team_place"


PLACINGS = (Basis.INDIVIDUAL_PLACE, Basis.TEAM_PLACE)


@dataclass(frozen=True, slots=True)
class Rule:
    """`key` names the physical card, in every season and however its name is spelt."""

    key: str
    basis: Basis
    threshold: int
    card: str
    scope: Scope = NATIONAL
    """For a placing, the tables in which it is won."""

    @property
    def for_life(self) -> bool:
        return self.basis == Basis.CAREER_POINTS


class Finish(NamedTuple):
    basis: Basis
    scope: Scope
    place: int

    def meets(self, rule: Rule) -> bool:
        is_its_table = rule.basis == self.basis and rule.scope.names(self.scope)
        return is_its_table and self.place <= rule.threshold


@dataclass(frozen=True, slots=True)
class SeasonRecord:
    """One pupil's season. The finishes are known once it is closed."""

    season: int
    rules: Sequence[Rule]
    points: Decimal
    games: int
    finishes: Sequence[Finish] = ()


def entitlements(career: Iterable[SeasonRecord]) -> Iterator[tuple[int, Rule]]:
    """Each card earned, with its season. `career` runs from the first season to the last."""
    career_points = Decimal(0)
    held_for_life: set[str] = set()
    for record in career:
        career_points += record.points
        for rule in record.rules:
            if record.games and rule.key not in held_for_life and _met(rule, record, career_points):
                if rule.for_life:
                    held_for_life.add(rule.key)
                yield record.season, rule


def _met(rule: Rule, record: SeasonRecord, career_points: Decimal) -> bool:
    match rule.basis:
        case Basis.CAREER_POINTS:
            return career_points >= rule.threshold
        case Basis.SEASON_GAMES:
            return record.games >= rule.threshold
        case Basis.INDIVIDUAL_PLACE | Basis.TEAM_PLACE:
            return any(finish.meets(rule) for finish in record.finishes)
