"""A pupil changes school, and keeps code, points and cards.

Every opponent knows a code, so it must not fetch a child. The old club or an organiser makes a
link instead, and the new club accepts it.
"""

from datetime import date

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import ADMITTED, Club, Event, Player, Pupil, Role, Season, Transfer
from vuk_league.league.pupils.corrections import require_present
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import admissions, enrolment, lineups
from vuk_league.league.standings.derivation import derive
from vuk_league.league.standings.public_lines import relist


@write_lock()
def offer_pupil(*, actor: Actor, pupil: Pupil) -> Transfer:
    require_present(actor, pupil)
    _require_free_to_go(pupil)
    waiting = Transfer.objects.open().filter(pupil=pupil).first()
    return waiting or Transfer.objects.create(pupil=pupil, made_by=access.user_of(actor))


@write_lock()
def revoke_offer(*, actor: Actor, pupil: Pupil) -> None:
    require_present(actor, pupil)
    Transfer.objects.filter(pupil=pupil).close()


def find_offer(token: str) -> Transfer | None:
    offers = Transfer.objects.open().filter(pupil__erased_at=None, pupil__merged_into=None)
    return offers.select_related("pupil__club__school").filter(token=token).first()


def pupil_behind(token: str, viewer: Actor) -> Pupil | None:
    """The pupil of a link, even a dead one, if the viewer may see them anyway."""
    return access.pupils_of(viewer).filter(transfers__token=token).first()


@write_lock()
def accept_pupil(*, actor: Actor, token: str, club: Club) -> Pupil:
    """A season still in play moves too. A team keeps what its member has earned so far."""
    access.require_club(actor, club)
    offer = find_offer(token)
    if offer is None:
        raise Refusal(_("This link has been used or revoked, or it has expired."))
    pupil, today = offer.pupil, timezone.localdate()
    if pupil.club_id == club.pk:
        raise Refusal(_("The pupil is in this club already."), field="club")
    _require_free_to_go(pupil)
    for player in _still_playing(pupil):
        enrolment.require_place_for(player.role, club)
        if player.role == Role.MEMBER:
            lineups.bench(player, on=today)
        _cancel_days_ahead(player, today)
        player.club, player.refusal_reason = club, ""
        player.save(update_fields=["club", "refusal_reason"])
        if player.admission in ADMITTED:
            derive(player.season, [pupil.pk])
    _move_entries(pupil, club)
    # The guardian's consent named the old school, and the signed form stays there.
    pupil.club, pupil.consented_at, pupil.consent_recorded_by = club, None, None
    pupil.save(update_fields=["club", "consented_at", "consent_recorded_by"])
    pupil.duplicates.update(club=club)
    relist(pupil_ids=[pupil.pk])
    Transfer.objects.filter(pupil=pupil).close()
    return pupil


def _cancel_days_ahead(player: Player, today: date) -> None:
    """A change that the old club dated in the future must not give it the new school's games."""
    for place in player.memberships.filter(left_on__gt=today):
        if place.joined_on and place.joined_on > today:
            place.delete()
            lineups.derive_team(place.team)
        else:
            place.left_on = today
            place.save(update_fields=["left_on"])


def _move_entries(pupil: Pupil, club: Club) -> None:
    """Of the tournaments still to begin, only an individual's place at the organiser's goes along.

    A guest club entered the pupil in its own name, and a team's place stays with the team.
    """
    entries = pupil.participations.filter(event__in=Event.objects.tournaments().ahead())
    alone = pupil.players.filter(role=Role.INDIVIDUAL).values("season")
    entries.filter(event__club=None, event__season__in=alone).update(club=club)
    entries.exclude(club=club).update(has_left=True)


def _still_playing(pupil: Pupil) -> QuerySet[Player]:
    """After the last deadline, a season's results belong to the school where they were won."""
    today = timezone.localdate()
    ahead = Q(registration_closes_on__gte=today) | Q(deadlines__due_on__gte=today)
    return pupil.players.filter(season__in=Season.objects.filter(ahead, closed_at=None))


def _require_free_to_go(pupil: Pupil) -> None:
    if any(admissions.goes_with_team(player) for player in _still_playing(pupil)):
        raise Refusal(
            _("The pupil is in a team that has not been approved. Replace them there first.")
        )
