"""When a club may register pupils, and for which season."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import fold
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Admission, Club, Player, Role, Season, Team
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import enrolment
from vuk_league.league.registration.enrolment import (
    Enrolment,
    Entrant,
    may_have_reserves,
    standing_teams,
)
from vuk_league.league.seasons import calendar


@write_lock()
def register_team(
    *, actor: Actor, club: Club, season: Season, name: str, pupils: Sequence[Entrant]
) -> Team:
    require_may_register(actor, club, season)
    name = enrolment.check_team_name(name)
    enrolment.check_team_size(name, len(pupils))
    if standing_teams(club, season).filter(folded=fold(name)).exists():
        raise enrolment.team_name_taken(name)
    team = Team.objects.create(season=season, club=club, name=name)
    _enrol(club, season, pupils, Role.MEMBER, team)
    return team


@write_lock()
def register_individual(*, actor: Actor, club: Club, season: Season, pupil: Entrant) -> Player:
    require_may_register(actor, club, season)
    return _enrol(club, season, [pupil], Role.INDIVIDUAL)[0]


@write_lock()
def register_reserve(*, actor: Actor, club: Club, season: Season, pupil: Entrant) -> Player:
    require_may_register(actor, club, season)
    if not may_have_reserves(club, season):
        raise enrolment.reserve_needs_team(pupil.name)
    return _enrol(club, season, [pupil], Role.RESERVE)[0]


def may_register(actor: Actor, season: Season) -> bool:
    """Organisers may register outside the window, but nobody in a closed season."""
    return not season.is_closed and (season.registration_is_open or access.is_organiser(actor))


def seasons_on_offer(actor: Actor) -> list[Season]:
    """Those that the actor can register for, the likeliest first. Failing any, the nearest one."""
    current = Season.objects.current()
    running = Season.objects.filter(closed_at=None)
    offered = [s for s in running if may_register(actor, s)]
    offered.sort(key=lambda season: (not season.registration_is_open, season != current))
    nearest = running.filter(registration_opens_on__gt=timezone.localdate()).last() or current
    return offered or ([nearest] if nearest else [])


def require_may_register(actor: Actor, club: Club, season: Season) -> None:
    access.require_club(actor, club)
    calendar.require_open(season)
    if may_register(actor, season):
        return
    if timezone.localdate() < season.registration_opens_on:
        message = _("Registration for %(season)s opens on %(date)s.")
        day = season.registration_opens_on
    else:
        message = _("Registration for %(season)s closed on %(date)s. An organiser can still help.")
        day = season.registration_closes_on
    raise Refusal(message % {"season": season, "date": formats.date_format(day).rstrip(".")})


def _enrol(
    club: Club, season: Season, entrants: Sequence[Entrant], role: Role, team: Team | None = None
) -> list[Player]:
    enrolments = []
    seen = set()
    for entrant in entrants:
        name, school_class = enrolment.check_entrant(entrant, role)
        if pupil := entrant.pupil:
            pupil.refresh_from_db()
            if pupil.club_id != club.pk or pupil.erased_at or pupil.merged_into_id:
                raise PermissionDenied
            playing = pupil.players.filter(season=season).exclude(admission=Admission.REFUSED)
            if pupil.pk in seen or playing.exists():
                raise Refusal(_("%s is registered for this season already.") % name, field="name")
            seen.add(pupil.pk)
        enrolments.append(Enrolment(name, school_class, role, club, team, entrant.pupil))
    return enrolment.enrol(season, enrolments)
