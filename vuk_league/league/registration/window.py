"""When a club may register pupils, and for which season."""

from django.utils import formats, timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.models import Club, Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import calendar


def may_register(actor: Actor, season: Season) -> bool:
    return not obstacle(actor, season)


def obstacle(actor: Actor, season: Season) -> str:
    """Why the actor cannot register now, if so. Organisers may outside the window."""
    if season.is_closed:
        return _("The %s season is closed.") % season
    if season.registration_is_open or access.is_organiser(actor):
        return ""
    if timezone.localdate() < season.registration_opens_on:
        message = _("Registration for %(season)s opens on %(date)s.")
        day = season.registration_opens_on
    else:
        message = _("Registration for %(season)s closed on %(date)s. An organiser can still help.")
        day = season.registration_closes_on
    return message % {"season": season, "date": formats.date_format(day).rstrip(".")}


def seasons_on_offer(actor: Actor) -> list[Season]:
    return [season for season in Season.objects.all() if may_register(actor, season)]


def usual_season(club: Club) -> Season | None:
    """The season that a club's pages show until its teacher chooses another.

    That is the current one, unless the club has registered for a later one, or is new to the
    league and can register only for a later one.
    """
    current = Season.objects.current()
    if current is None:
        return None
    later = Season.objects.filter(starts_on__gt=current.starts_on)
    players = access.players_of(club)
    if joined := later.filter(players__in=players).first():
        return joined
    if current.registration_is_open or players.filter(season=current).exists():
        return current
    return later.filter(closed_at=None).last() or current


def require_may_register(actor: Actor, club: Club, season: Season) -> None:
    access.require_club(actor, club)
    calendar.require_open(season)
    if reason := obstacle(actor, season):
        raise Refusal(reason)
