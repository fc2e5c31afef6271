"""Reading the leaderboards. No rank is stored, so that one result never rewrites a whole table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, Protocol

from django.db import connection
from django.db.models import QuerySet

from vuk_league.league.chunks import chunks
from vuk_league.league.models import PublicLine, Season, Standing
from vuk_league.league.models.scopes import scope_name
from vuk_league.results.scopes import NATIONAL, Scope
from vuk_league.results.scoring import Criterion


def pupils_with_games(season: Season) -> list[int]:
    """Nobody else's points or cards can depend on the season's rules."""
    played = season.standings.filter(team=None, games__gt=0)
    return list(played.order_by("player__pupil").values_list("player__pupil", flat=True))


_ABOVE_ALL = "9" * 40

# Each merit counts only the stretch of the index up to the merit before it, so the table is
# walked once, however scattered they are. The ORM can only count from the top for each.
_RANKS = """
    WITH asked (merit, ceiling) AS (VALUES {values})
    SELECT
        asked.merit,
        (SELECT COUNT(*) {table} AND merit > asked.merit AND merit <= asked.ceiling),
        (SELECT 1 {table} AND merit = asked.merit LIMIT 1 OFFSET 1),
        below.points, below.wins, below.land_gained, below.opponents
    FROM asked LEFT JOIN {name} AS below
        ON below.id = (SELECT id {table} AND merit < asked.merit ORDER BY merit DESC LIMIT 1)
    ORDER BY asked.merit DESC
"""


@dataclass(frozen=True)
class Ranked:
    rank: int
    standing: Standing
    is_shared: bool
    decided_by: Criterion | None
    """What put it ahead of the next entry, where the two are level on points."""


class Rank(NamedTuple):
    number: int
    is_shared: bool
    decided_by: Criterion | None


class ScopedRank(NamedTuple):
    scope: Scope
    rank: Rank

    @property
    def name(self) -> str:
        return scope_name(self.scope)


class Meriting(Protocol):
    """Also has an attribute for each `Criterion`."""

    @property
    def merit(self) -> str: ...


def table(season: Season, division: str, scope: Scope = NATIONAL) -> QuerySet[Standing]:
    """The best first. Full ties stand by their public names, the one order that tells nothing."""
    return (
        Standing.objects.filter(season=season, division=division, **scope.lookups)
        .select_related("team__club__school", "player__pupil", "player__club__school")
        .order_by("-merit", "line__words", "id")
    )


def ranked(standings: Iterable[Standing], scope: Scope = NATIONAL) -> list[Ranked]:
    """Entries of one table, a page or a filtered few, with their ranks in the whole of it."""
    standings = list(standings)
    if not standings:
        return []
    found = ranks(Standing, standings[0].season_id, standings[0].division, standings, scope=scope)
    return [
        Ranked(rank.number, standing, rank.is_shared, rank.decided_by)
        for standing, rank in zip(standings, found, strict=True)
    ]


def ranks(
    model: type[Standing | PublicLine],
    season_id: int,
    division: str,
    entries: Sequence[Meriting],
    *,
    scope: Scope = NATIONAL,
    ahead: int | None = None,
) -> list[Rank]:
    """The rank of each of these entries in the whole table of this scope.

    `ahead` is how many outrank the best of them. Where it is known, they need not be counted.
    """
    by_merit = {entry.merit: entry for entry in entries}
    merits = sorted(by_merit, reverse=True)
    name = model._meta.db_table
    within: dict[str, int | str] = {"season_id": season_id, "division": division, **scope.lookups}
    source = f"FROM {name} WHERE {' AND '.join(f'{column} = %s' for column in within)}"
    ceilings = [*([_ABOVE_ALL] if ahead is None else merits[:1]), *merits]
    found, ahead = {}, ahead or 0
    with connection.cursor() as cursor:
        for chunk in chunks(list(zip(merits, ceilings, strict=False)), 400):
            cursor.execute(
                _RANKS.format(values=", ".join(["(%s, %s)"] * len(chunk)), table=source, name=name),
                [*(merit for pair in chunk for merit in pair), *[*within.values()] * 3],
            )
            for merit, passed, twin, *below in cursor.fetchall():
                ahead += passed
                found[merit] = Rank(ahead + 1, bool(twin), _tie_break(by_merit[merit], *below))
    return [found[entry.merit] for entry in entries]


def narrower_ranks(entry: Standing | PublicLine) -> list[ScopedRank]:
    """In its age group, its county and both, from its first game on."""
    scopes = Scope(entry.county, entry.age_group).around()[1:]
    return [
        ScopedRank(it, *ranks(type(entry), entry.season_id, entry.division, [entry], scope=it))
        for it in (scopes if entry.division and entry.games else ())
    ]


def _tie_break(entry: Meriting, points: Decimal | float | None, *rest: int) -> Criterion | None:
    if points is None:
        return None
    below = zip(Criterion, (Decimal(str(points)), *rest), strict=True)
    first = next((name for name, figure in below if getattr(entry, name) != figure), None)
    return None if first == Criterion.POINTS else first
