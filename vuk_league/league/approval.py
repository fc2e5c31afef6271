"""An organiser approves or refuses registrations, one or many at a time."""

from collections import Counter, defaultdict
from collections.abc import Collection

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, booklets, enrolment, mail, registration, seasons
from vuk_league.league.access import Actor
from vuk_league.league.batches import batches
from vuk_league.league.derivation import derive
from vuk_league.league.ledger import ledger
from vuk_league.league.models import Admission, Membership, Player, Role, Season, Team
from vuk_league.league.refusals import required_text


@ledger()
def approve(
    *, actor: Actor, teams: Collection[Team] = (), players: Collection[Player] = ()
) -> list[Player]:
    """Admit teams with their members, and single players; each gets a first booklet.

    Whatever is no longer pending is passed over. Returns the players admitted.
    """
    access.require_organiser(actor)
    for batch in batches(team.pk for team in teams):
        pending = Team.objects.filter(pk__in=batch, admission=Admission.PENDING)
        size = Count("memberships", filter=Q(memberships__left_on=None))
        for name, members in pending.annotate(size=size).values_list("name", "size"):
            enrolment.check_team_size(name, members)
    admitted = _decide(actor, teams, players, Admission.APPROVED)
    _check_reserves(admitted)
    booklets.issue(actor, admitted)
    by_season: dict[int, list[int]] = defaultdict(list)
    for player in admitted:
        by_season[player.season_id].append(player.pupil_id)
    for season in Season.objects.filter(pk__in=by_season):
        seasons.require_open(season)
        derive(season, by_season[season.pk])
    _tell_clubs(actor, admitted, "registration_approved")
    return admitted


@ledger()
def refuse(
    *, actor: Actor, reason: str, teams: Collection[Team] = (), players: Collection[Player] = ()
) -> list[Player]:
    access.require_organiser(actor)
    reason = required_text(
        reason, field="reason", limit=500, missing=_("Tell the teacher why you refuse.")
    )
    refused = _decide(actor, teams, players, Admission.REFUSED, reason)
    _tell_clubs(actor, refused, "registration_refused", reason)
    return refused


def _check_reserves(admitted: list[Player]) -> None:
    """Their club's teams may have been refused since they were registered."""
    reserves = {(p.club_id, p.season_id): p for p in admitted if p.role == Role.RESERVE}
    for reserve in reserves.values():
        if not registration.may_have_reserves(reserve.club, reserve.season):
            raise enrolment.reserve_needs_team(reserve.pupil.private_name)


def _tell_clubs(actor: Actor, decided: list[Player], template: str, reason: str = "") -> None:
    """One mail a club, which names teams but only counts pupils. A command sends none."""
    if access.user_of(actor) is None:
        return
    teams: dict[int, Team] = {}
    for batch in batches(decided):
        memberships = Membership.objects.filter(player__in=batch).select_related("team")
        teams |= {membership.player_id: membership.team for membership in memberships}
    groups: dict[tuple[int, int], list[Player]] = defaultdict(list)
    for player in decided:
        groups[player.club_id, player.season_id].append(player)
    for group in groups.values():
        roles = Counter(player.role for player in group)
        sizes = Counter(teams[player.pk] for player in group if player.pk in teams)
        context = {
            "season": group[0].season,
            "teams": sorted(sizes.items(), key=lambda item: item[0].sort_key),
            "individuals": roles[Role.INDIVIDUAL],
            "reserves": roles[Role.RESERVE],
            "reason": reason,
        }
        mail.mail_club(group[0].club, template=template, context=context)


def _decide(
    actor: Actor,
    teams: Collection[Team],
    players: Collection[Player],
    admission: Admission,
    reason: str = "",
) -> list[Player]:
    decision = {
        "admission": admission,
        "refusal_reason": reason,
        "decided_at": timezone.now(),
        "decided_by": access.user_of(actor),
    }
    pending = Player.objects.filter(admission=Admission.PENDING)
    found: set[int] = set()
    for batch in batches(team.pk for team in teams):
        deciding = Team.objects.filter(pk__in=batch, admission=Admission.PENDING)
        found.update(pending.filter(memberships__team__in=deciding).values_list("pk", flat=True))
        deciding.update(**decision)
    for batch in batches(player.pk for player in players):
        # A founder is decided with the team; a substitute's team has been approved before.
        alone = ~Q(role=Role.MEMBER) | Q(memberships__team__admission=Admission.APPROVED)
        found.update(pending.filter(alone, pk__in=batch).values_list("pk", flat=True))
    decided: list[Player] = []
    for batch in batches(sorted(found)):
        Player.objects.filter(pk__in=batch).update(**decision)
        decided += Player.objects.filter(pk__in=batch).order_by("pk")
    return decided
