"""The rules on who may play where, and the making of pupils and players."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.hungarian.classes import SchoolClass, read_class
from vuk_league.league import codes
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import (
    LAST_TEAM_GRADE,
    TEAM_SIZE,
    Admission,
    Club,
    Membership,
    Player,
    Pupil,
    Role,
    Season,
    Team,
)
from vuk_league.league.refusals import Refusal, refusing_unreadable, required_text
from vuk_league.league.registration import aliases
from vuk_league.league.registration.recognition import Entrant
from vuk_league.league.standings.neutral_names import cover_teams
from vuk_league.league.standings.public_lines import relist


@dataclass(frozen=True)
class Enrolment:
    """A checked entrant. `team` must be saved by the time it is enrolled."""

    name: str
    school_class: SchoolClass
    role: Role
    club: Club
    team: Team | None = None
    pupil: Pupil | None = None
    code: int | None = None


def check_entrant(entrant: Entrant, role: Role) -> tuple[str, SchoolClass]:
    name = check_pupil_name(entrant.name, is_by_hand=entrant.is_by_hand)
    with refusing_unreadable(field="class_label", about=name):
        school_class = read_class(entrant.class_label)
    about = {"name": name, "grade": school_class.grade}
    if role == Role.INDIVIDUAL and school_class.grade <= LAST_TEAM_GRADE:
        raise Refusal(
            _(
                "%(name)s is in grade %(grade)s. Up to grade 6, pupils play in a team of four, "
                "or as a reserve beside one."
            )
            % about,
            field="class_label",
        )
    if role != Role.INDIVIDUAL and school_class.grade > LAST_TEAM_GRADE:
        raise Refusal(
            _("%(name)s is in grade %(grade)s. From grade 7, pupils play as individuals.") % about,
            field="class_label",
        )
    return name, school_class


def check_pupil_name(name: str, *, is_by_hand: bool = False) -> str:
    """A name that was corrected by hand keeps its letters, however misread they look."""
    missing = _("The name is missing.")
    return required_text(name, field="name", limit=120, missing=missing, verbatim=is_by_hand)


def check_team_size(name: str, size: int) -> None:
    if size != TEAM_SIZE:
        raise Refusal(
            _("A team has exactly four players, but “%(team)s” has %(size)s.")
            % {"team": name, "size": size},
            field="pupils",
        )


def team_name_taken(name: str) -> Refusal:
    return Refusal(_("The club has a team named “%s” already.") % name, field="team")


def reserve_needs_team(name: str) -> Refusal:
    return Refusal(_("%s can be a reserve only in a club that has a team this season.") % name)


def require_place_for(role: str, club: Club) -> None:
    if club.is_household and role != Role.INDIVIDUAL:
        raise Refusal(
            _("Up to grade 6, children play in teams of four, so they enter through a club.")
        )


def enrol(season: Season, enrolments: Sequence[Enrolment]) -> list[Player]:
    """Pending players, in the order given. A known pupil who was refused is registered anew."""
    assert_locked()
    for enrolment in enrolments:
        require_place_for(enrolment.role, enrolment.club)
    pupils = _pupils(enrolments)
    for chunk in chunks(e.pupil for e in enrolments if e.pupil):
        refused = season.players.filter(pupil__in=chunk, admission=Admission.REFUSED)
        left = list(Membership.objects.filter(player__in=refused).values_list("team", flat=True))
        refused.delete()
        season.teams.filter(pk__in=left, admission=Admission.REFUSED, memberships=None).delete()
    now = timezone.now()
    players = Player.objects.bulk_create(
        (
            Player(
                pupil=pupil,
                season=season,
                club=enrolment.club,
                class_label=enrolment.school_class.label,
                grade=enrolment.school_class.grade,
                role=enrolment.role,
                registered_at=now,
            )
            for enrolment, pupil in zip(enrolments, pupils, strict=True)
        ),
        batch_size=1000,
    )
    Membership.objects.bulk_create(
        (
            Membership(team=enrolment.team, player=player)
            for enrolment, player in zip(enrolments, players, strict=True)
            if enrolment.team
        ),
        batch_size=1000,
    )
    relist(school_ids=cover_teams([pupil.pk for pupil in pupils]))
    return players


def _pupils(enrolments: Sequence[Enrolment]) -> list[Pupil]:
    strangers = [enrolment for enrolment in enrolments if enrolment.pupil is None]
    given = [enrolment.code for enrolment in strangers if enrolment.code]
    fresh_codes = iter(codes.new_player_codes(len(strangers) - len(given), reserved=given))
    new = iter(
        Pupil.objects.bulk_create(
            (
                Pupil(name=e.name, club=e.club, code=e.code or next(fresh_codes), alias=alias)
                for e, alias in zip(strangers, aliases.new_aliases(len(strangers)), strict=True)
            ),
            batch_size=1000,
        )
    )
    changed = []
    for enrolment in enrolments:
        known = enrolment.pupil
        if known and (known.name, known.club_id) != (enrolment.name, enrolment.club.pk):
            known.name, known.club = enrolment.name, enrolment.club
            known.save(update_fields=["name", "folded", "sort_key", "club"])
            changed.append(known.pk)
    relist(pupil_ids=changed)
    return [enrolment.pupil or next(new) for enrolment in enrolments]


def standing_teams(club: Club, season: Season) -> QuerySet[Team]:
    """Those whose names are taken."""
    return club.teams.filter(season=season).exclude(admission=Admission.REFUSED)


def may_have_reserves(club: Club, season: Season) -> bool:
    return standing_teams(club, season).exclude(admission=Admission.WITHDRAWN).exists()
