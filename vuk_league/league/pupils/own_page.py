"""What a child sees of their own season."""

from collections.abc import Iterable
from dataclasses import dataclass

from vuk_league.league import codes, visibility
from vuk_league.league.models import (
    ADMITTED,
    Award,
    Opponent,
    Player,
    Pupil,
    Season,
    Standing,
    Team,
    Verdict,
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


@dataclass(frozen=True)
class SeenOpponent:
    seat: Opponent
    name: str
    """Empty without consent. An alias never stands in: beside the code, it would be a leak."""


@dataclass(frozen=True)
class OwnGame:
    verdict: Verdict
    opponents: list[SeenOpponent]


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


def games(verdicts: Iterable[Verdict]) -> list[OwnGame]:
    """Names go only with codes from a typed booklet, never with one that a child sent in."""
    verdicts = list(verdicts)
    known = codes.pupils_by_code(seat.code for it in verdicts for seat in it.row.opponents)
    names = {code: pupil.name for code, pupil in known.items() if visibility.is_public(pupil)}
    return [
        OwnGame(it, [SeenOpponent(seat, names.get(seat.code, "")) for seat in it.row.opponents])
        for it in verdicts
    ]
