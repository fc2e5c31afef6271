"""Closing a season, which makes its places final, and reopening it."""

from collections import defaultdict

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.chunks import chunks
from vuk_league.league.effects.previews import Intent
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Division, Season, Standing
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons.calendar import require_open
from vuk_league.league.standings import awards, tables, totals
from vuk_league.league.standings.derivation import rebuild
from vuk_league.results.entitlements import PLACINGS


@write_lock()
def close_season(*, actor: Actor, season: Season) -> None:
    """Freeze the tables and grant the cards for placings."""
    access.require_organiser(actor)
    require_open(season)
    season.closed_at = timezone.now()
    season.save(update_fields=["closed_at"])
    by_place = defaultdict(list)
    for player_id, place in final_places(season).items():
        by_place[place].append(player_id)
    for place, player_ids in by_place.items():
        for chunk in chunks(player_ids):
            Standing.objects.filter(player__in=chunk).update(final_place=place)
    placed = season.players.filter(standing__final_place__lte=last_awarded_place(season))
    for pupil_ids in chunks(list(placed.values_list("pupil", flat=True))):
        awards.update(pupil_ids)


def last_awarded_place(season: Season) -> int:
    rules = season.award_rules.filter(basis__in=PLACINGS)
    return max(rules.values_list("threshold", flat=True), default=0)


def leaders(season: Season, division: str, *, down_to: int | None = None) -> list[tables.Ranked]:
    """Those who have played, as far as a rank: with all who share it."""
    played = tables.table(season, division).filter(games__gt=0)
    if down_to is None:
        return tables.ranked(played.select_related(None))
    cut = min(played.values_list("merit", flat=True)[:down_to], default=None)
    places = [] if cut is None else tables.ranked(played.filter(merit__gte=cut))
    return [place for place in places if place.rank <= down_to]


def final_places(season: Season, *, down_to: int | None = None) -> dict[int | None, int]:
    """By player. Nobody places without a game, or through a team without scoring for it."""
    individuals = leaders(season, Division.INDIVIDUALS, down_to=down_to)
    places = {place.standing.player_id: place.rank for place in individuals}
    teams = {
        place.standing.team_id: place.rank
        for place in leaders(season, Division.TEAMS, down_to=down_to)
        if place.standing.team_id
    }
    for chunk in chunks(teams, 150):
        for membership, games in totals.contributions(season, chunk):
            if any(game.points for game in games):
                rank = teams[membership.team_id]
                places[membership.player_id] = min(rank, places.get(membership.player_id, rank))
    return places


@write_lock()
def reopen_season(*, actor: Actor, season: Season) -> None:
    """Let the waiting rows in. Cards for placings are withdrawn until the next close."""
    access.require_organiser(actor)
    season.refresh_from_db()
    if not season.is_closed:
        raise Refusal(_("The %s season is not closed.") % season)
    season.closed_at = None
    season.save(update_fields=["closed_at"])
    season.standings.update(final_place=None)
    rebuild(season)


def reopening(*, actor: Actor, season: Season) -> Intent[None]:
    """To preview `reopen_season`, and then to apply it as it was seen."""
    return Intent(
        make=lambda: reopen_season(actor=actor, season=Season.objects.get(pk=season.pk)),
        terms=lambda _result: season.pk,
        rules_of=season,
    )
