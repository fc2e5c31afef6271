"""What a child sees of their own season."""

from dataclasses import dataclass

from vuk_league.league.models import (
    ADMITTED,
    Player,
    PublicLine,
    Pupil,
    Season,
    Standing,
    Team,
)
from vuk_league.league.standings import next_card, tables
from vuk_league.results.scoring import Criterion


@dataclass(frozen=True)
class OwnRecord:
    player: Player
    standing: Standing | None
    team: Team | None
    place: tables.Ranked | None
    """The team's, for a member; a reserve has none, and nobody has one before the first game."""
    behind_on: Criterion | None
    """What put the place above ahead, where the two are level on points."""
    line: PublicLine | None
    goals: list[next_card.Goal]
    narrower_ranks: list[tables.ScopedRank]
    """The true ones, whether or not the public may know the age group."""


def seasons_of(pupil: Pupil) -> list[Season]:
    """The latest first."""
    return list(Season.objects.filter(players__pupil=pupil, players__admission__in=ADMITTED))


def progress(pupil: Pupil, season: Season) -> OwnRecord:
    player = pupil.players.get(season=season)
    standing = Standing.objects.filter(player=player).first()
    team = Team.objects.filter(memberships__player=player, memberships__left_on=None).first()
    ranked = Standing.objects.filter(team=team).first() if team else standing
    line = PublicLine.objects.filter(standing=ranked).first() if ranked else None
    place, behind_on = _place(ranked) if ranked and line and ranked.games else (None, None)
    is_over = season.is_closed or player.is_disqualified
    goals = [] if is_over else next_card.next_cards(season, [pupil.pk])[pupil.pk]
    narrower = tables.narrower_ranks(ranked) if ranked else []
    return OwnRecord(player, standing, team, place, behind_on, line, goals, narrower)


def _place(standing: Standing) -> tuple[tables.Ranked, Criterion | None]:
    table = Standing.objects.filter(season=standing.season_id, division=standing.division)
    above = table.filter(merit__gt=standing.merit).order_by("merit")[:1]
    place, *higher = tables.ranked([standing, *above])
    return place, higher[0].decided_by if higher else None
