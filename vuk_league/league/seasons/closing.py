"""Closing a season, which makes its places final, and reopening it."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, bulk
from vuk_league.league.access import Actor
from vuk_league.league.chunks import chunks
from vuk_league.league.effects import errands
from vuk_league.league.effects.previews import Errand, Intent
from vuk_league.league.lock import write_lock
from vuk_league.league.models import FinalPlace, Job, Season, Standing, User
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons.calendar import require_open
from vuk_league.league.standings import arrears, awards, places, tables
from vuk_league.league.standings.derivation import rebuild
from vuk_league.results.scopes import NATIONAL, Scope


@write_lock()
def close_season(*, actor: Actor, season: Season) -> None:
    """Freeze the tables and grant the cards for placings."""
    access.require_organiser(actor)
    require_open(season)
    arrears.require_none()
    season.closed_at = timezone.now()
    season.save(update_fields=["closed_at"])
    held = places.held_places(season, whole=NATIONAL)
    _keep_places(season, held)
    rules = [rule.rule for rule in places.placing_rules(season)]
    winners = {each.player_id for each in held if any(map(each.finish.meets, rules))}
    for chunk in chunks(sorted(winners)):
        awards.update(list(season.players.filter(pk__in=chunk).values_list("pupil", flat=True)))


def _keep_places(season: Season, held: list[places.HeldPlace]) -> None:
    """A substitute who has scored for two teams of one table has the better one's place."""
    best = {(each.player_id, each.scope): each for each in reversed(held)}
    standings = dict(season.standings.filter(team=None).values_list("player", "pk"))
    national, narrower = [], []
    for player_id, team_id, scope, place in best.values():
        if scope == NATIONAL:
            national.append((player_id, place))
        else:
            narrower.append((standings[player_id], team_id, place, *scope))
    bulk.update(Standing, ["player", "final_place"], national)
    bulk.insert(FinalPlace, ["standing", "team", "place", *Scope._fields], narrower)


def leaders(
    season: Season, division: str, scope: Scope = NATIONAL, *, down_to: int
) -> list[tables.Ranked]:
    """Those who have played, as far as a rank: with all who share it."""
    played = tables.table(season, division, scope).filter(games__gt=0)
    cut = min(played.values_list("merit", flat=True)[:down_to], default=None)
    found = [] if cut is None else tables.ranked(played.filter(merit__gte=cut), scope)
    return [place for place in found if place.rank <= down_to]


@write_lock()
def reopen_season(*, actor: Actor, season: Season) -> None:
    """Let the waiting rows in. Cards for placings are withdrawn until the next close."""
    access.require_organiser(actor)
    season.refresh_from_db()
    if not season.is_closed:
        raise Refusal(_("The %s season is not closed.") % season)
    season.closed_at = None
    season.save(update_fields=["closed_at"])
    season.standings.exclude(final_place=None).update(final_place=None)
    FinalPlace.objects.filter(standing__season=season).delete()
    rebuild(season)


def reopening(*, actor: Actor, season: Season) -> Intent[None]:
    """To preview `reopen_season`, and then to apply it as it was seen."""
    return Intent(
        make=lambda: reopen_season(actor=actor, season=Season.objects.get(pk=season.pk)),
        terms=lambda _result: season.pk,
        rules_of=season,
        errand=errands.if_league_is_large(Errand("reopen_season", {"season": season.pk})),
    )


def run_reopening(job: Job) -> None:
    def intend(actor: User, params: dict[str, Any]) -> Intent[None]:
        return reopening(actor=actor, season=Season.objects.get(pk=params["season"]))

    errands.run(job, intend)
