"""One pupil's or one team's season in full, for their own club."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import QuerySet

from vuk_league.league import codes, visibility
from vuk_league.league.models import Club, Membership, Opponent, Pupil, Season, Team, Verdict
from vuk_league.league.registration import lineups
from vuk_league.league.standings import totals
from vuk_league.results.scoring import points_of


@dataclass(frozen=True)
class NamedOpponent:
    seat: Opponent
    name: str
    """Empty for another club's pupil without consent: beside a code, an alias would be a leak."""


@dataclass(frozen=True)
class OwnGame:
    verdict: Verdict
    opponents: list[NamedOpponent]


@dataclass(frozen=True)
class Share:
    """What one membership has brought its team."""

    membership: Membership
    games: int
    points: Decimal


def verdicts(pupil: Pupil, season: Season) -> QuerySet[Verdict]:
    """The latest first."""
    found = pupil.verdicts.filter(season=season).select_related("row__booklet")
    return found.order_by("-row__played_on", "-row__booklet__serial", "-row__number")


def distinct_games(pupil: Pupil, season: Season) -> QuerySet[Verdict]:
    """As `verdicts`, but a game that was told twice comes once."""
    return verdicts(pupil, season).filter(counted_with=None)


def games(page: Iterable[Verdict], *, club: Club | None = None) -> list[OwnGame]:
    """Opponents are named if they are public, or the `club`'s own."""
    page = list(page)
    known = codes.pupils_by_code(seat.code for it in page for seat in it.row.opponents)
    named = visibility.known_to(club, known.values())
    names = {code: p.name for code, p in known.items() if p in named}
    return [
        OwnGame(it, [NamedOpponent(seat, names.get(seat.code, "")) for seat in it.row.opponents])
        for it in page
    ]


def shares(team: Team) -> list[Share]:
    """The present members first."""
    earned = {part.membership: part for part in totals.contributions(team.season, [team.pk])}
    memberships = lineups.valid_memberships().filter(team=team).select_related("player__pupil")
    found = []
    for membership in memberships.order_by("player__pupil__sort_key", "pk"):
        part = earned.get(membership, totals.Contribution(membership, {}, {}))
        found.append(Share(membership, len(part.games), points_of(part.ranked.values())))
    return sorted(found, key=lambda share: share.membership.left_on is not None)
