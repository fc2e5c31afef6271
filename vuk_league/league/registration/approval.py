"""An organiser approves or refuses registrations, one or many at a time."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, mail
from vuk_league.league.access import Actor
from vuk_league.league.booklets import issuing
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Admission, Membership, Player, Role, Season, Team
from vuk_league.league.refusals import required_text
from vuk_league.league.registration import enrolment, waiting
from vuk_league.league.seasons import calendar
from vuk_league.league.standings.derivation import derive


@dataclass
class _Decided:
    players: list[Player] = field(default_factory=list)
    """Those whose own admission has changed."""
    teams: dict[Team, list[Player]] = field(default_factory=dict)
    """With all their members, of whom some may have been approved before, as reserves."""


@write_lock()
def approve(
    *, actor: Actor, teams: Collection[Team] = (), players: Collection[Player] = ()
) -> list[Player]:
    """Admit teams with their members, and single players; each gets a first booklet.

    Whatever is no longer pending is passed over. Returns the players admitted.
    """
    access.require_organiser(actor)
    decided = _decide(actor, teams, players, Admission.APPROVED)
    by_season: dict[int, set[int]] = defaultdict(set)
    for team, members in decided.teams.items():
        enrolment.check_team_size(team.name, len(members))
        by_season[team.season_id].update(member.pupil_id for member in members)
    for player in decided.players:
        by_season[player.season_id].add(player.pupil_id)
    _check_reserves(decided.players)
    issuing.issue(actor, decided.players)
    for season in Season.objects.filter(pk__in=by_season):
        calendar.require_open(season)
        derive(season, by_season[season.pk])
    _tell_clubs(actor, decided, "registration_approved")
    return decided.players


@write_lock()
def refuse(
    *, actor: Actor, reason: str, teams: Collection[Team] = (), players: Collection[Player] = ()
) -> list[Player]:
    access.require_organiser(actor)
    reason = required_text(
        reason, field="reason", limit=500, missing=_("Tell the teacher why you refuse.")
    )
    decided = _decide(actor, teams, players, Admission.REFUSED, reason)
    _tell_clubs(actor, decided, "registration_refused", reason)
    return decided.players


def _decide(
    actor: Actor,
    teams: Collection[Team],
    players: Collection[Player],
    admission: Admission,
    reason: str = "",
) -> _Decided:
    decision = {
        "admission": admission,
        "refusal_reason": reason,
        "decided_at": timezone.now(),
        "decided_by": access.user_of(actor),
    }
    decided = _Decided()
    pending = Player.objects.filter(admission=Admission.PENDING)
    found: set[int] = set()
    for chunk in chunks(team.pk for team in teams):
        deciding = waiting.teams().filter(pk__in=chunk)
        decided.teams |= {team: [] for team in deciding}
        memberships = Membership.objects.filter(
            team__in=deciding, left_on=None, player__pupil__erased_at=None
        )
        for membership in memberships.select_related("team", "player"):
            decided.teams[membership.team].append(membership.player)
        found.update(pending.filter(memberships__in=memberships).values_list("pk", flat=True))
        deciding.update(**decision)
    for chunk in chunks(player.pk for player in players):
        found.update(waiting.single_players().filter(pk__in=chunk).values_list("pk", flat=True))
    for chunk in chunks(sorted(found)):
        Player.objects.filter(pk__in=chunk).update(**decision)
        decided.players += Player.objects.filter(pk__in=chunk).order_by("pk")
    return decided


def _check_reserves(admitted: list[Player]) -> None:
    """Their club's teams may have been refused since they were registered."""
    reserves = {(p.club_id, p.season_id): p for p in admitted if p.role == Role.RESERVE}
    for reserve in reserves.values():
        if not enrolment.may_have_reserves(reserve.club, reserve.season):
            raise enrolment.reserve_needs_team(reserve.pupil.private_name)


def _tell_clubs(actor: Actor, decided: _Decided, template: str, reason: str = "") -> None:
    """One mail a club, which names teams but only counts pupils. A command sends none."""
    if access.user_of(actor) is None:
        return
    founders = {member for members in decided.teams.values() for member in members}
    entries: list[Team | Player] = [*decided.teams]
    entries += [player for player in decided.players if player not in founders]
    groups: dict[tuple[int, int], list[Team | Player]] = defaultdict(list)
    for entry in entries:
        groups[entry.club_id, entry.season_id].append(entry)
    for group in groups.values():
        teams = [entry for entry in group if isinstance(entry, Team)]
        context = {
            "season": group[0].season,
            "teams": [(team, len(decided.teams[team])) for team in teams],
            "singles": Counter(entry.role for entry in group if isinstance(entry, Player)),
            "reason": reason,
        }
        mail.mail_club(group[0].club, template=template, context=context)
