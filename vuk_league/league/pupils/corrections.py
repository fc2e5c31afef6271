"""Mending what was mistyped, and a pupil's link that got into the wrong hands."""

from django.utils.translation import gettext as _

from vuk_league.hungarian.classes import read_class
from vuk_league.league import access, namings
from vuk_league.league.access import Actor
from vuk_league.league.clubs import childrens_links
from vuk_league.league.lock import write_lock
from vuk_league.league.models import LAST_TEAM_GRADE, Player, Pupil, Role, Team
from vuk_league.league.refusals import Refusal, refusing_unreadable
from vuk_league.league.registration import enrolment, lineups
from vuk_league.league.seasons import calendar
from vuk_league.league.standings.derivation import derive
from vuk_league.league.standings.public_lines import relist


def require_present(actor: Actor, pupil: Pupil) -> None:
    """The pupil is the actor's, and has not been erased. Reads the pupil again."""
    access.require_pupil(actor, pupil)
    pupil.refresh_from_db()
    if pupil.erased_at:
        raise Refusal(_("This pupil has been erased."))


@write_lock()
def correct_pupil(
    *, actor: Actor, pupil: Pupil, name: str, player: Player | None = None, class_label: str = ""
) -> None:
    """The name holds for every season, the class for that of `player`."""
    require_present(actor, pupil)
    name = enrolment.check_pupil_name(name, is_by_hand=True)
    if player:
        _correct_class(actor, player, name, class_label)
    if name != pupil.name:
        _require_renamable(actor, pupil)
        former, pupil.name = pupil.name, name
        pupil.save(update_fields=["name", "folded", "sort_key"])
        namings.drop_former_name(pupil, former)
        relist(pupil_ids=[pupil.pk])


def _require_renamable(actor: Actor, pupil: Pupil) -> None:
    """The desk knows a disqualified child by name, if they are registered again as a new pupil."""
    barred = pupil.players.filter(season__closed_at=None).exclude(disqualification=None)
    if not access.is_organiser(actor) and barred.exists():
        raise Refusal(
            _("While the pupil is disqualified, only an organiser can change the name."),
            field="name",
        )


def _correct_class(actor: Actor, player: Player, name: str, label: str) -> None:
    lineups.require_changeable(actor, player)
    with refusing_unreadable(field="class_label"):
        school_class = read_class(label)
    if school_class.grade > LAST_TEAM_GRADE:
        if player.role == Role.MEMBER:
            raise Refusal(
                _("From grade 7, pupils play as individuals. Replace %s in the team first.") % name,
                field="class_label",
            )
        player.role = Role.INDIVIDUAL
    elif player.role == Role.INDIVIDUAL:
        if not enrolment.may_have_reserves(player.club, player.season):
            raise Refusal(enrolment.reserve_needs_team(name).message, field="class_label")
        player.role = Role.RESERVE
    player.class_label, player.grade = school_class.label, school_class.grade
    player.save(update_fields=["class_label", "grade", "role"])
    derive(player.season, [player.pupil_id])


@write_lock()
def rename_team(*, actor: Actor, team: Team, name: str) -> None:
    """In a closed season, only an organiser can, unless the name holds a pupil's."""
    team.refresh_from_db()
    access.require_club(actor, team.club)
    if not access.is_organiser(actor) and not team.neutral_name:
        calendar.require_open(team.season)
    team.rename(lineups.free_team_name(name, team.club, team.season, team=team))
    relist(school_ids=[team.club.school_id])


@write_lock()
def renew_link(*, actor: Actor, pupil: Pupil) -> None:
    """Give the child's own page a new address. Every printed one stops working."""
    require_present(actor, pupil)
    childrens_links.renew(Pupil.objects.filter(pk=pupil.pk))
    pupil.refresh_from_db()
