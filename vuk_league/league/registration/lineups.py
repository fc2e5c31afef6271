"""Who is in a team, and from when. Games stay with the child who played them."""

from collections.abc import Collection
from datetime import date

from django.db.models import Q, QuerySet
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from vuk_league.hungarian.names_in_text import Names
from vuk_league.hungarian.text import fold
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import (
    ADMITTED,
    TEAM_SIZE,
    Admission,
    Club,
    Membership,
    Player,
    Role,
    Season,
    Team,
)
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import enrolment, team_names, window
from vuk_league.league.registration.enrolment import Enrolment
from vuk_league.league.registration.recognition import (
    Entrant,
    Recognition,
    name_for,
    recognise,
    renaming,
)
from vuk_league.league.seasons import calendar
from vuk_league.league.standings.derivation import derive

_IN_PLAY = (Admission.PENDING, Admission.APPROVED)
_REFUSED_SUBSTITUTE = Q(player__admission=Admission.REFUSED) & ~Q(team__admission=Admission.REFUSED)


class SameChildQuestion(Refusal):
    """To be sent again with one of the recognition's answers."""

    def __init__(self, recognition: Recognition) -> None:
        super().__init__(_("Is this the same child? Choose one."), field="answer")
        self.recognition = recognition


def valid_memberships() -> QuerySet[Membership]:
    """A substitute whom the organiser has refused takes up no place."""
    return Membership.objects.exclude(_REFUSED_SUBSTITUTE)


def filled_places() -> QuerySet[Membership]:
    """An erased member's place is vacant, though their games go on counting for the team."""
    return valid_memberships().filter(left_on=None, player__pupil__erased_at=None)


def members(team: Team) -> QuerySet[Player]:
    return _listed(Player.objects.filter(memberships__in=filled_places().filter(team=team)))


def name_in(team: Team, player: Player) -> str:
    """What the team's club may call somebody who has played in it."""
    if player.pupil.club_id == team.club_id:
        return player.pupil.private_name
    return _("A pupil who has changed school")


def reserves(club: Club, season: Season) -> QuerySet[Player]:
    found = access.players_of(club).filter(club=club, season=season, role=Role.RESERVE)
    free = found.filter(admission__in=_IN_PLAY, disqualification=None)
    return _listed(free.filter(pupil__erased_at=None))


def _listed(players: QuerySet[Player]) -> QuerySet[Player]:
    return players.select_related("pupil").order_by("pupil__sort_key", "pk")


def require_changeable(actor: Actor, entry: Player | Team) -> None:
    """Reads the registration again."""
    assert_locked()
    try:
        entry.refresh_from_db()
    except (Player.DoesNotExist, Team.DoesNotExist):
        raise Refusal(_("This registration has been taken back meanwhile.")) from None
    access.require_club(actor, entry.club)
    if isinstance(entry, Player):
        access.require_pupil(actor, entry.pupil)
    calendar.require_open(entry.season)


def require_playing(actor: Actor, team: Team) -> None:
    require_changeable(actor, team)
    if team.admission == Admission.WITHDRAWN:
        raise Refusal(_("This team has withdrawn."))
    require_not_disqualified(team)


def require_not_disqualified(entry: Player | Team) -> None:
    """So that lifting the disqualification brings back just what there was."""
    if entry.is_disqualified:
        raise Refusal(_("This cannot be changed until an organiser lifts the disqualification."))


def team_has_changed() -> Refusal:
    return Refusal(_("The team has changed meanwhile, so nothing was done. Look at it again."))


def free_team_name(name: str, club: Club, season: Season, *, team: Team | None = None) -> str:
    """The name, cleaned, if no team of the club but `team` has it."""
    name = team_names.check(name, Names(club.pupil_names()))
    namesakes = enrolment.standing_teams(club, season).filter(folded=fold(name))
    if any(other != team for other in namesakes):
        raise enrolment.team_name_taken(name)
    return name


def nearest_day(season: Season) -> date:
    """Today, or else the season's first or last day."""
    return min(max(timezone.localdate(), season.starts_on), season.ends_on)


def checked_day(season: Season, day: date) -> date:
    """A change that is made before the season begins holds from its first day."""
    if timezone.localdate() <= day < season.starts_on:
        return season.starts_on
    if not season.starts_on <= day <= season.ends_on:
        first, last = (formats.date_format(end) for end in season.span)
        raise Refusal(
            _("Choose a day of the %(season)s season (%(first)s – %(last)s).")
            % {"season": season, "first": first, "last": last},
            field="on",
        )
    return day


@write_lock()
def substitute(
    *, actor: Actor, team: Team, leaving: Player | None, joining: Player | Entrant, on: date
) -> Player:
    """Put a reserve or a newcomer in a member's place, or in a vacant one, from the day `on`.

    The member becomes a reserve. A newcomer waits for approval, also once registration has
    closed. In a team that has not been approved yet, the day plays no part.
    """
    require_playing(actor, team)
    since = checked_day(team.season, on) if team.admission == Admission.APPROVED else None
    for membership in team.memberships.filter(_REFUSED_SUBSTITUTE, left_on=None):
        bench(membership.player, on=None)
    if leaving:
        if leaving not in members(team):
            raise Refusal(_("That pupil is no longer in this team."), field="leaving")
        leaving.refresh_from_db()
        require_joined_by(leaving, since)
        bench(leaving, on=since)
    elif not has_vacancy(team, since):
        _bench_one_erased(team, since)
    _require_vacancy(team, since)
    if isinstance(joining, Entrant):
        joining = _recognised(team.club, team.season, joining)
    player = _reserve(team.club, team.season, joining)
    if since and player.memberships.filter(left_on__gt=since).exists():
        raise Refusal(
            _("%s was still in a team on that day. Choose a later one.") % player.pupil.name,
            field="on",
        )
    _seat(player, team, since)
    derive_team(team)
    return player


@write_lock()
def form_team(
    *, actor: Actor, club: Club, season: Season, name: str, players: Collection[Player]
) -> Team:
    """Register four reserves as a team."""
    window.require_may_register(actor, club, season)
    name = free_team_name(name, club, season)
    enrolment.check_team_size(name, len(set(players)))
    team = Team.objects.create(season=season, club=club, name=name)
    for player in players:
        if player.memberships.exists():
            raise Refusal(
                _("%s has played in another team this season, so can join only as a substitute.")
                % player.pupil.name,
                field="pupils",
            )
        _seat(_reserve(club, season, player), team, None)
    return team


def bench(player: Player, *, on: date | None) -> None:
    """Make a player a reserve from that day. With none, they have never been in their team."""
    membership = player.memberships.filter(left_on=None).select_related("team").first()
    if membership:
        has_played = player.admission not in (Admission.PENDING, Admission.REFUSED)
        if on and has_played and on >= (membership.joined_on or date.min):
            membership.left_on = on
            membership.save(update_fields=["left_on"])
        else:
            membership.delete()
            # Nothing leads from the player to the team any more.
            derive_team(membership.team)
    player.role = Role.RESERVE
    player.save(update_fields=["role"])


def require_joined_by(player: Player, day: date | None) -> None:
    """Or leaving on that day would wipe out their time in the team, beyond undoing."""
    place = player.memberships.filter(left_on=None).first()
    joined_on = place and place.joined_on
    if day and joined_on and day < joined_on and player.admission in ADMITTED:
        raise Refusal(
            _(
                "The pupil was not in the team yet. Choose a later day, or correct on the team's "
                "page the day when they joined: %s"
            )
            % formats.date_format(joined_on),
            field="on",
        )


def has_joined_since(place: Membership) -> bool:
    """Whether the player has been in a team after this time in one."""
    return place.player.memberships.filter(Q(pk__gt=place.pk) | Q(left_on=None)).exists()


def restore_place(place: Membership) -> None:
    """As if the player had never left."""
    place.left_on, place.player.role = None, Role.MEMBER
    place.save(update_fields=["left_on"])
    place.player.save(update_fields=["role"])


def derive_team(team: Team) -> None:
    derive(team.season, list(team.memberships.values_list("player__pupil", flat=True)))


def has_vacancy(team: Team, since: date | None) -> bool:
    """Whether the team is short on every day from `since` on."""
    return first_day_with(team, TEAM_SIZE, since) is None


def first_day_with(team: Team, size: int, since: date | None = None) -> date | None:
    """When the team first has at least so many players."""
    memberships = list(valid_memberships().filter(team=team))
    first = since or date.min
    days = {first, *(m.joined_on for m in memberships if m.joined_on and m.joined_on > first)}
    return min((d for d in days if sum(m.covers(d) for m in memberships) >= size), default=None)


def _bench_one_erased(team: Team, on: date | None) -> None:
    erased = team.memberships.filter(left_on=None).exclude(player__pupil__erased_at=None)
    if place := erased.order_by("player__pupil__erased_at", "pk").first():
        require_joined_by(place.player, on)
        bench(place.player, on=on)


def _require_vacancy(team: Team, since: date | None) -> None:
    if members(team).count() >= TEAM_SIZE:
        raise Refusal(_("The team has four players. Choose who leaves it."), field="leaving")
    if not has_vacancy(team, since):
        raise Refusal(
            _(
                "The team still had four players on that day. Choose a later one, or correct the "
                "earlier change on the team's page."
            ),
            field="on",
        )


def _reserve(club: Club, season: Season, player: Player) -> Player:
    reserve = reserves(club, season).filter(pk=player.pk).first()
    if reserve is None:
        raise Refusal(_("That pupil is not one of the club's reserves."), field="joining")
    return reserve


def _recognised(club: Club, season: Season, entrant: Entrant) -> Player:
    """The reserve whom the entrant names, or else a new player."""
    name, school_class = enrolment.check_entrant(entrant, Role.MEMBER)
    (found,) = recognise(access.pupils_of(club), season, [entrant])
    if found.is_open:
        raise SameChildQuestion(found)
    known = found.known
    if known and known.is_registered:
        if reserve := reserves(club, season).filter(pupil=known.pupil).first():
            return reserve
        raise Refusal(_("%s is registered for this season already.") % name, field="name")
    pupil = known.pupil if known else None
    if pupil and not entrant.answer and renaming(pupil, entrant):
        raise SameChildQuestion(found)  # there is no preview to show the change
    name = name_for(pupil, entrant) if pupil else name
    newcomer = Enrolment(name, school_class, Role.RESERVE, club, pupil=pupil)
    return enrolment.enrol(season, [newcomer])[0]


def _seat(player: Player, team: Team, since: date | None) -> None:
    Membership.objects.create(team=team, player=player, joined_on=since)
    player.role = Role.MEMBER
    if (team.admission, player.admission) == (Admission.REFUSED, Admission.PENDING):
        # Or they would wait in the organiser's queue for a team that is not in it.
        player.admission = Admission.REFUSED
    player.save(update_fields=["role", "admission"])
