"""What a child sees of their own season."""

from dataclasses import dataclass

from vuk_league.league.models import (
    ADMITTED,
    Award,
    Player,
    Pupil,
    Season,
    Standing,
    Team,
)
from vuk_league.league.standings import next_card, tables


@dataclass(frozen=True)
class Progress:
    player: Player
    standing: Standing | None
    team: Team | None
    place: tables.Ranked | None
    """The team's, for a member; a reserve has none."""
    goals: list[next_card.Goal]


def seasons_of(pupil: Pupil) -> list[Season]:
    """The latest first."""
    return list(Season.objects.filter(players__pupil=pupil, players__admission__in=ADMITTED))


def progress(pupil: Pupil, season: Season) -> Progress:
    player = pupil.players.get(season=season)
    standing = Standing.objects.filter(player=player).first()
    team = Team.objects.filter(memberships__player=player, memberships__left_on=None).first()
    ranked = Standing.objects.filter(team=team).first() if team else standing
    place = tables.ranked([ranked])[0] if ranked and ranked.division else None
    goals = [] if season.is_closed else next_card.next_cards(season, [pupil.pk])[pupil.pk]
    return Progress(player, standing, team, place, goals)


def cards_earned(pupil: Pupil) -> list[Award]:
    return list(pupil.awards.granted().select_related("season"))
