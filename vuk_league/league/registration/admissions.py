"""A club's own steps with a registration: take it back, send it again, withdraw, return."""

from contextlib import suppress
from datetime import date

from django.db.models import ProtectedError
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import (
    ADMITTED,
    Admission,
    EventTable,
    Membership,
    Player,
    Pupil,
    Role,
    Team,
)
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import enrolment, lineups, waiting
from vuk_league.league.standings.derivation import derive


def goes_with_team(player: Player) -> bool:
    return Player.objects.filter(waiting.GOES_WITH_TEAM).contains(player)


@write_lock()
def take_back(*, actor: Actor, entry: Player | Team) -> None:
    """Delete a pending or refused registration, and the pupils who have no other."""
    _require(actor, entry, Admission.PENDING, Admission.REFUSED)
    if isinstance(entry, Player):
        _delete(entry)
        return
    for player in Player.objects.filter(memberships__team=entry, memberships__left_on=None):
        if player.admission in ADMITTED:
            lineups.bench(player, on=None)
        else:
            _delete(player)
    entry.delete()


def _delete(player: Player) -> None:
    pupil = player.pupil
    attended = pupil.participations.filter(event__season=player.season_id)
    tables = EventTable.objects.filter(seats__participant__in=attended)
    if seated := tables.exclude(state=EventTable.State.REMOVED).first():
        raise Refusal(
            _("%(name)s is in a game of %(day)s. Remove or correct that first, under Results.")
            % {"name": pupil.private_name, "day": date_format(seated.event.played_on)}
        )
    tables.delete()
    attended.delete()
    player.delete()
    with suppress(ProtectedError):
        pupil.delete()


@write_lock()
def resubmit(*, actor: Actor, entry: Player | Team) -> None:
    """Send a refused registration to the organiser again, also once registration has closed."""
    _require(actor, entry, Admission.REFUSED)
    _require_not_erased(entry)
    again: list[Player | Team] = [entry]
    if isinstance(entry, Team):
        lineups.free_team_name(entry.name, entry.club, entry.season)
        members = lineups.members(entry)
        enrolment.check_team_size(entry.name, len(members))
        again += [player for player in members if player.admission == Admission.REFUSED]
    elif entry.role != Role.INDIVIDUAL:
        if not enrolment.may_have_reserves(entry.club, entry.season):
            raise enrolment.reserve_needs_team(entry.pupil.private_name)
        place = entry.memberships.filter(left_on=None).first()
        if place and not (
            place.team.admission == Admission.APPROVED
            and lineups.has_vacancy(place.team, place.joined_on)
        ):
            lineups.bench(entry, on=None)
    for each in again:
        each.admission, each.refusal_reason = Admission.PENDING, ""
        each.registered_at, each.decided_at, each.decided_by = timezone.now(), None, None
        each.save()


@write_lock()
def withdraw_player(*, actor: Actor, player: Player, on: date) -> None:
    """They keep their games and cards. Their team stays ranked, with their games before `on`."""
    _require(actor, player, Admission.APPROVED)
    _require_not_erased(player)
    _withdraw(actor, player)
    if player.role == Role.MEMBER:
        for place in player.memberships.filter(left_on=None):
            lineups.require_not_disqualified(place.team)
        on = lineups.checked_day(player.season, on)
        lineups.require_joined_by(player, on)
        lineups.bench(player, on=on)
    derive(player.season, [player.pupil_id])


@write_lock()
def withdraw_team(*, actor: Actor, team: Team) -> None:
    """It leaves the table, and its members withdraw with it. They keep their games and cards."""
    _require(actor, team, Admission.APPROVED)
    for player in lineups.members(team):
        if player.admission == Admission.APPROVED:
            _withdraw(actor, player)
        else:
            lineups.bench(player, on=None)
    _withdraw(actor, team)
    lineups.derive_team(team)


@write_lock()
def reinstate(*, actor: Actor, entry: Player | Team) -> None:
    """Undo a withdrawal. A team returns with its members; a member, to their place.

    If the place has been filled, or the team has withdrawn too, the member returns as a reserve.
    """
    _require(actor, entry, Admission.WITHDRAWN)
    _require_not_erased(entry)
    readmit(actor, entry)
    if isinstance(entry, Team):
        for player in lineups.members(entry):
            readmit(actor, player)
        lineups.derive_team(entry)
        return
    if entry.role == Role.MEMBER:
        lineups.bench(entry, on=lineups.nearest_day(entry.season))
    elif place := _place_kept_for(entry):
        lineups.restore_place(place)
    derive(entry.season, [entry.pupil_id])


def readmit(actor: Actor, entry: Player | Team) -> None:
    """Every way back from a withdrawal leads through here."""
    if entry.withdrawn_by_organiser and not access.is_organiser(actor):
        raise Refusal(_("The organiser made this withdrawal, and only an organiser can undo it."))
    entry.admission, entry.withdrawn_by_organiser = Admission.APPROVED, False
    entry.save(update_fields=["admission", "withdrawn_by_organiser"])


def _place_kept_for(player: Player) -> Membership | None:
    place = player.memberships.order_by("pk").last()
    if place is None or player.role != Role.RESERVE:
        return None
    team = place.team
    is_playing = team.club_id == player.club_id and team.admission == Admission.APPROVED
    return place if is_playing and lineups.has_vacancy(team, place.left_on) else None


def _require_not_erased(entry: Player | Team) -> None:
    if isinstance(entry, Player) and Pupil.objects.get(pk=entry.pupil_id).erased_at:
        raise Refusal(_("This pupil has been erased."))


def _require(actor: Actor, entry: Player | Team, *admissions: Admission) -> None:
    lineups.require_changeable(actor, entry)
    lineups.require_not_disqualified(entry)
    if entry.admission not in admissions:
        raise Refusal(
            _("Nothing was changed, because the registration's status is now: %s.")
            % entry.get_admission_display()
        )
    if isinstance(entry, Player) and goes_with_team(entry):
        raise Refusal(
            _("This pupil is registered with a team. Make the change on the team's page.")
        )


def _withdraw(actor: Actor, entry: Player | Team) -> None:
    entry.admission, entry.withdrawn_by_organiser = Admission.WITHDRAWN, access.is_organiser(actor)
    entry.save(update_fields=["admission", "withdrawn_by_organiser"])
