"""Putting a team's past changes right: moving one to another day, or undoing it.

A change is not stored. It is whoever left or joined the team on one day, so a substitution, a
withdrawal and a change of school are all mended here, and the games follow.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations

from django.db.models import Max
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import TEAM_SIZE, Membership, Role, Team
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import admissions, lineups
from vuk_league.league.standings.derivation import derive


@dataclass(frozen=True)
class Crossing:
    """One player's step into a team, or out of it."""

    membership: Membership
    joins: bool

    @property
    def key(self) -> str:
        return f"{'in' if self.joins else 'out'}-{self.membership.pk}"

    @property
    def is_final(self) -> bool:
        """Whoever has changed school, been erased or outgrown teams cannot be brought back."""
        player = self.membership.player
        return not self.joins and bool(
            _has_moved(self.membership) or player.pupil.erased_at or player.role == Role.INDIVIDUAL
        )


def changes(team: Team) -> dict[date, list[Crossing]]:
    """The latest day first, and in it those who left."""
    places = lineups.valid_memberships().filter(team=team).select_related("team", "player__pupil")
    places = places.order_by("player__pupil__sort_key", "pk")
    days = {day for place in places for day in (place.joined_on, place.left_on) if day}
    return {
        day: [Crossing(place, joins=False) for place in places if place.left_on == day]
        + [Crossing(place, joins=True) for place in places if place.joined_on == day]
        for day in sorted(days, reverse=True)
    }


@write_lock()
def move_change(*, actor: Actor, team: Team, day: date, keys: Collection[str], on: date) -> date:
    """These crossings of `day` took place on `on` instead. Returns the day that they now have."""
    crossings = _chosen(actor, team, day, keys)
    on = lineups.checked_day(team.season, on)
    for crossing in crossings:
        place = crossing.membership
        if crossing.joins:
            place.joined_on = on
        else:
            _require_still_at_school(place, on)
            place.left_on = on
    for place in {crossing.membership for crossing in crossings}:
        if place.joined_on and place.left_on and place.left_on < place.joined_on:
            raise Refusal(
                _("%s would leave the team before joining it.")
                % lineups.name_in(team, place.player),
                field="on",
            )
        place.save(update_fields=["joined_on", "left_on"])
    _settle(team, crossings)
    return on


@write_lock()
def undo_change(*, actor: Actor, team: Team, day: date, keys: Collection[str]) -> None:
    """Whoever joined is a reserve again. Whoever left is back, also from a withdrawal."""
    crossings = [each for each in _chosen(actor, team, day, keys) if not each.is_final]
    if not crossings:
        raise Refusal(_("This pupil cannot return to the team. Bring in a substitute instead."))
    joined = [each.membership for each in crossings if each.joins]
    left = [each.membership for each in crossings if not each.joins]
    if any(place.left_on and place not in left for place in joined):
        raise Refusal(_("Whoever joined on that day has left since. Undo the later change first."))
    returning = [place for place in left if place not in joined]
    for place in joined:
        if place.left_on:
            place.delete()
        else:
            lineups.bench(place.player, on=None)
    for place in returning:
        if lineups.has_joined_since(place):
            raise _in_two_places(team, place)
        admissions.readmit(actor, place.player)
        lineups.restore_place(place)
    _settle(team, crossings)


def _chosen(actor: Actor, team: Team, day: date, keys: Collection[str]) -> list[Crossing]:
    lineups.require_playing(actor, team)
    if not keys:
        raise Refusal(_("Tick at least one pupil first."))
    crossings = [each for each in changes(team).get(day, []) if each.key in keys]
    if len(crossings) < len(set(keys)):
        raise lineups.team_has_changed()
    return crossings


def _has_moved(place: Membership) -> bool:
    return {place.player.club_id, place.player.pupil.club_id} != {place.team.club_id}


def _require_still_at_school(place: Membership, left_on: date) -> None:
    """What a child plays at the new school is not the old team's."""
    if place.player.club_id != place.team.club_id:
        moved_at = place.player.pupil.transfers.aggregate(at=Max("closed_at"))["at"]
        last = max(timezone.localdate(moved_at), place.team.season.starts_on)
        if left_on > last:
            raise Refusal(
                _("The pupil has changed school since. The latest possible day is %s")
                % formats.date_format(last),
                field="on",
            )


def _settle(team: Team, crossings: Sequence[Crossing]) -> None:
    """Refuses, and so rolls back, a line-up that could not have been."""
    if crowded := lineups.first_day_with(team, TEAM_SIZE + 1):
        raise Refusal(
            _("The team would have more than four players from this day: %s")
            % formats.date_format(max(crowded, team.season.starts_on)),
            field="on",
        )
    players = {crossing.membership.player for crossing in crossings}
    for player in players:
        for one, other in combinations(player.memberships.all(), 2):
            if one.overlaps(other):
                raise _in_two_places(team, one)
    derive(team.season, [player.pupil_id for player in players])
    lineups.derive_team(team)


def _in_two_places(team: Team, place: Membership) -> Refusal:
    return Refusal(
        _("%s would have two places at once. Correct their other change of team first.")
        % lineups.name_in(team, place.player),
        field="on",
    )
