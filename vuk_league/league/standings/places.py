"""The top places of every table of a season: national, by age group, by county, and by both."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vuk_league.league.chunks import chunks
from vuk_league.league.models import AwardRule, Division, Season
from vuk_league.league.standings import totals
from vuk_league.results.entitlements import PLACINGS, Basis, Finish
from vuk_league.results.scopes import Scope

PODIUM = 3
BASIS_OF = {Division.TEAMS: Basis.TEAM_PLACE, Division.INDIVIDUALS: Basis.INDIVIDUAL_PLACE}


class HeldPlace(NamedTuple):
    """A player's place in one table: their own, or that of a team that they scored for."""

    player_id: int
    team_id: int | None
    scope: Scope
    place: int

    @property
    def finish(self) -> Finish:
        basis = Basis.TEAM_PLACE if self.team_id else Basis.INDIVIDUAL_PLACE
        return Finish(basis, self.scope, self.place)


class EntryPlace(NamedTuple):
    entry_id: int
    """Of the team, or of the individual player."""
    scope: Scope
    place: int


def placing_rules(season: Season) -> list[AwardRule]:
    return list(season.award_rules.filter(basis__in=PLACINGS))


def last_honoured(rules: Iterable[AwardRule], scope: Scope) -> int:
    """The podium, and any further places of this table for which there is a card."""
    return max([PODIUM, *(rule.threshold for rule in rules if rule.scope.names(scope))])


def entry_places(season: Season, division: Division) -> Iterator[EntryPlace]:
    """Every place in every table, in one walk. Nobody places without a game."""
    played = season.standings.filter(division=division, games__gt=0).order_by("-merit")
    entry = "team" if division == Division.TEAMS else "player"
    sizes: Counter[Scope] = Counter()
    last: dict[Scope, tuple[str, int]] = defaultdict(lambda: ("", 0))
    for entry_id, merit, *own in played.values_list(entry, "merit", *Scope._fields):
        for scope in Scope(*own).around():
            sizes[scope] += 1
            if last[scope][0] != merit:
                last[scope] = merit, sizes[scope]
            yield EntryPlace(entry_id, scope, last[scope][1])


def held_places(season: Season, *, whole: Scope | None = None) -> list[HeldPlace]:
    """Those that earn a card or a certificate, and every place of the `whole` table, best first.

    Nobody places through a team without scoring for it.
    """
    rules = placing_rules(season)
    depths: dict[Scope, int] = {}

    def wanted(division: Division) -> Iterator[EntryPlace]:
        for each in entry_places(season, division):
            if each.scope not in depths:
                depths[each.scope] = last_honoured(rules, each.scope)
            if each.scope == whole or each.place <= depths[each.scope]:
                yield each

    held = [HeldPlace(it.entry_id, None, it.scope, it.place) for it in wanted(Division.INDIVIDUALS)]
    teams = defaultdict(list)
    for each in wanted(Division.TEAMS):
        teams[each.entry_id].append(each)
    for chunk in chunks(teams, 150):
        held += {
            HeldPlace(part.membership.player_id, *each)
            for part in totals.contributions(season, chunk)
            if part.has_scored
            for each in teams[part.membership.team_id]
        }
    return sorted(held, key=lambda each: (each.place, each.player_id, each.team_id))


def prize_winners(season: Season) -> dict[AwardRule, set[int]]:
    """For each rule on placings, the players who would get its card if the season closed now."""
    held = held_places(season)
    return {
        rule: {each.player_id for each in held if each.finish.meets(rule.rule)}
        for rule in placing_rules(season)
    }
