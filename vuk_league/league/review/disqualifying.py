"""Disqualifying a player or a team for one season, and lifting that.

It is a fact beside the registration's admission, so nothing that a club does with a registration
reaches it. The derivation reads it: a player's rows are void, and neither has a rank.
"""

from collections.abc import Collection
from copy import copy
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from vuk_league.league import access, mail
from vuk_league.league.access import Actor
from vuk_league.league.effects.previews import Intent
from vuk_league.league.events import prize_awards, qualifying
from vuk_league.league.lock import write_lock
from vuk_league.league.models import (
    ADMITTED,
    Club,
    Disqualification,
    Event,
    Participant,
    Player,
    Qualifier,
    Season,
    Team,
)
from vuk_league.league.models.sanctions import MAX_REASON_LENGTH
from vuk_league.league.refusals import Refusal, required_text
from vuk_league.league.registration import lineups
from vuk_league.league.standings.derivation import derive


class Invitations(NamedTuple):
    """What a step does to the places at finals that are still to come."""

    lost: list[Qualifier]
    gained: list[Qualifier]


def members_to_judge(team: Team) -> QuerySet[Player]:
    """Whoever has been in the team, and could be disqualified with it."""
    players = Player.objects.filter(
        pk__in=team.memberships.values("player"), admission__in=ADMITTED, disqualification=None
    )
    return players.select_related("pupil").order_by("pupil__sort_key", "pk")


def require_disqualifiable(entry: Player | Team) -> None:
    if entry.is_disqualified:
        raise Refusal(_("This has been done already: the disqualification is in force."))
    if entry.admission not in ADMITTED:
        raise Refusal(_("This registration has not been approved. Refuse it instead."))


@write_lock()
def disqualify(
    *, actor: Actor, entry: Player | Team, reason: str, members: Collection[Player] = ()
) -> Invitations:
    """Of a team, `members` are disqualified with it. The others keep their own games and cards."""
    access.require_organiser(actor)
    lineups.require_changeable(actor, entry)
    require_disqualifiable(entry)
    missing = _("Say why. The club's teachers will read it.")
    reason = required_text(reason, field="reason", limit=MAX_REASON_LENGTH, missing=missing)
    players = Player.objects.filter(pk=entry.pk)
    if isinstance(entry, Team):
        players = members_to_judge(entry).filter(pk__in=[member.pk for member in members])
        if players.count() < len(set(members)):
            raise lineups.team_has_changed()
    entry.disqualification = Disqualification.objects.create(
        club=club_of(entry), reason=reason, made_by=access.user_of(actor)
    )
    entry.save(update_fields=["disqualification"])
    players.update(disqualification=entry.disqualification)
    _tell_club(entry, "disqualified")
    return _follow(entry.season, _pupil_ids(entry))


@write_lock()
def lift(*, actor: Actor, entry: Player | Team) -> Invitations:
    """With a team's, that of the members who were disqualified with it is lifted too."""
    access.require_organiser(actor)
    lineups.require_changeable(actor, entry)
    lifted = entry.disqualification
    if lifted is None:
        raise Refusal(_("This disqualification has been lifted already."))
    pupil_ids = _pupil_ids(entry)
    entry.disqualification = None
    entry.save(update_fields=["disqualification"])
    if isinstance(entry, Team):
        lifted.players.update(disqualification=None)
    Disqualification.objects.unheld().delete()
    _tell_club(entry, "disqualification_lifted")
    return _follow(entry.season, pupil_ids)


def disqualifying(
    *, actor: Actor, entry: Player | Team, reason: str, members: Collection[Player] = ()
) -> Intent[Invitations]:
    """To preview `disqualify`, and then to apply it as it was seen."""
    return Intent(
        make=lambda: disqualify(actor=actor, entry=copy(entry), reason=reason, members=members),
        terms=lambda invitations: (sorted(member.pk for member in members), _terms(invitations)),
        around=lambda: _around(entry),
    )


def lifting(*, actor: Actor, entry: Player | Team) -> Intent[Invitations]:
    """To preview `lift`, and then to apply it as it was seen."""
    return Intent(
        make=lambda: lift(actor=actor, entry=copy(entry)),
        terms=lambda invitations: (entry.disqualification_id, _terms(invitations)),
        around=lambda: _around(entry),
    )


def club_of(entry: Player | Team) -> Club:
    """The one that looks after the entry now."""
    return entry.pupil.club if isinstance(entry, Player) else entry.club


def _tell_club(entry: Player | Team, template: str) -> None:
    context = {"season": entry.season, "entry": entry, "is_team": isinstance(entry, Team)}
    mail.mail_club(club_of(entry), template=template, context=context)


def _follow(season: Season, pupil_ids: Collection[int]) -> Invitations:
    derive(season, pupil_ids)
    for event in _events_with_prizes(season, pupil_ids):
        prize_awards.follow(event)
    lines = Qualifier.objects.filter(shortlist__event__season=season)
    holding = qualifying.whole(lines.filter(state__in=Qualifier.HOLDING))
    before = list(holding.all())
    theirs = Q(pupil__in=pupil_ids) | Q(team__memberships__player__pupil__in=pupil_ids)
    for qualifier in lines.filter(theirs).distinct():
        qualifying.follow_disqualification(qualifier)
    after = list(holding.all())
    return Invitations([q for q in before if q not in after], [q for q in after if q not in before])


def _pupil_ids(entry: Player | Team) -> list[int]:
    if isinstance(entry, Player):
        return [entry.pupil_id]
    players = Q(memberships__team=entry) | Q(disqualification__teams=entry)
    return list(Player.objects.filter(players).values_list("pupil", flat=True))


def _events_with_prizes(season: Season, pupil_ids: Collection[int]) -> QuerySet[Event]:
    attended = season.events.filter(participants__pupil__in=pupil_ids)
    return attended.filter(prizes__is_given=True).distinct()


def _around(entry: Player | Team) -> set[int]:
    """A tournament's prize may pass to anybody who played there."""
    pupil_ids = _pupil_ids(entry)
    rivals = Participant.objects.filter(event__in=_events_with_prizes(entry.season, pupil_ids))
    return {*pupil_ids, *rivals.values_list("pupil", flat=True)}


def _terms(invitations: Invitations) -> list[list[int]]:
    return [[qualifier.pk for qualifier in side] for side in invitations]
