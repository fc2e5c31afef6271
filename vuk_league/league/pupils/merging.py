"""Making one pupil of two."""

from collections import defaultdict
from copy import copy
from datetime import date

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from vuk_league.league import access, namings
from vuk_league.league.access import Actor
from vuk_league.league.effects.previews import Intent
from vuk_league.league.lock import write_lock
from vuk_league.league.models import (
    ADMITTED,
    LOOSE,
    Admission,
    Award,
    Booklet,
    Disqualification,
    EventTable,
    Job,
    Membership,
    Mention,
    Player,
    Pupil,
    Qualifier,
    Role,
    Season,
    Standing,
    Suspicion,
    Transfer,
)
from vuk_league.league.refusals import Refusal
from vuk_league.league.repointing import repoint
from vuk_league.league.standings import awards, repeats, totals
from vuk_league.league.standings.derivation import derive
from vuk_league.league.standings.public_lines import relist

_FURTHEST_LAST = (Admission.REFUSED, Admission.PENDING, Admission.WITHDRAWN, Admission.APPROVED)
_NEAREST_LAST: tuple[str, ...] = (
    Qualifier.State.IN_LINE,
    Qualifier.State.DECLINED,
    Qualifier.State.INVITED,
    Qualifier.State.COMING,
)


@write_lock()
def merge_pupils(*, actor: Actor, keep: Pupil, duplicate: Pupil) -> None:
    """The duplicate stays behind without a name, so that its printed code and token still work."""
    access.require_organiser(actor)
    keep.refresh_from_db()
    duplicate.refresh_from_db()
    check_mergeable(keep, duplicate)
    # An open link would hand over the other record too, and a stored PDF has the old name.
    Transfer.objects.filter(pupil__in=[keep, duplicate]).close()
    Job.objects.filter(file__pupils=duplicate).delete()
    players = Player.objects.filter(pupil__in=[keep, duplicate])
    school_ids = set(players.values_list("club__school", flat=True))
    _note_former_code(keep, duplicate)
    left_teams = _merge_players(actor, keep, duplicate)
    _renumber_loose_rows(actor, keep, duplicate)
    _merge_participants(actor, keep, duplicate)
    _merge_qualifiers(keep, duplicate)
    awards.merge(actor, keep=keep, duplicate=duplicate)
    repoint(actor, duplicate, keep, but=[Award])
    namings.drop_former_name(keep, duplicate.name)
    _retire(duplicate, keep)
    repeats.update(Booklet.objects.filter(player__pupil=keep).values_list("pk", flat=True))
    for season in Season.objects.order_by("starts_on"):
        derive(season, [keep.pk])
        if not season.is_closed:
            totals.update_teams(season, left_teams[season.pk])
    awards.update([keep.pk, duplicate.pk])
    relist(pupil_ids=[keep.pk], school_ids=school_ids)


def merging_pupils(*, actor: Actor, keep: Pupil, duplicate: Pupil) -> Intent[Pupil]:
    """To preview `merge_pupils`, and then to apply it as it was seen. Gives the merged pupil."""

    def make() -> Pupil:
        merge_pupils(actor=actor, keep=copy(keep), duplicate=copy(duplicate))
        return Pupil.objects.select_related("club__school").get(pk=keep.pk)

    return Intent(
        make,
        terms=lambda one: (one.pk, duplicate.pk, one.name, one.club_id, bool(one.consented_at)),
        around=lambda: [keep.pk, duplicate.pk],
    )


def check_mergeable(one: Pupil, other: Pupil) -> None:
    if one.pk == other.pk or one.merged_into_id or other.merged_into_id:
        raise Refusal(_("These two are one pupil already."))
    if one.erased_at or other.erased_at:
        raise Refusal(_("An erased pupil cannot be merged."))
    if _has_met(one, other) or _has_met(other, one) or _share_a_table(one, other):
        raise Refusal(_("These two have played against each other, so they are two children."))
    frozen = Season.objects.exclude(closed_at=None)
    for pupil in (one, other):
        frozen = frozen.filter(players__pupil=pupil, players__admission__in=ADMITTED)
    if season := frozen.first():
        raise Refusal(
            _(
                "Both are in the final tables of %s, which a merge would change. Reopen that "
                "season, merge them, and close it again."
            )
            % season
        )


def _has_met(pupil: Pupil, opponent: Pupil) -> bool:
    codes = Pupil.objects.filter(Q(pk=opponent.pk) | Q(merged_into=opponent)).values("code")
    return Mention.objects.filter(row__pupil=pupil, code__in=codes).exists()


def _share_a_table(one: Pupil, other: Pupil) -> bool:
    tables = EventTable.objects.exclude(state=EventTable.State.REMOVED)
    for pupil in (one, other):
        tables = tables.filter(seats__participant__pupil=pupil)
    return tables.exists()


def _merge_participants(actor: Actor, keep: Pupil, duplicate: Pupil) -> None:
    """Where both were at one event, the games of both become the one's."""
    own = {each.event_id: each for each in keep.participations.all()}
    for goes in duplicate.participations.filter(event__in=own):
        stays = own[goes.event_id]
        # Only a removed game can have seated both.
        goes.event.tables.filter(seats__participant=goes).filter(seats__participant=stays).delete()
        # A bye beside a seat, or beside another bye, would be a second win in one round.
        for one, other in ((goes, stays), (stays, goes)):
            one.byes.filter(
                Q(round__in=other.seats.values("table__round"))
                | Q(round__in=other.byes.values("round"))
            ).delete()
        repoint(actor, goes, stays)
        if stays.has_left and not goes.has_left:  # the host took this record out as the double
            stays.has_left, stays.sits_out = False, goes.sits_out
            stays.save(update_fields=["has_left", "sits_out"])
        goes.delete()


def _merge_qualifiers(keep: Pupil, duplicate: Pupil) -> None:
    """Of two lines on one shortlist, the one that is nearer to the final stays."""
    own = {each.shortlist_id: each for each in keep.qualifiers.all()}
    for other in duplicate.qualifiers.filter(shortlist__in=own):
        both = other, own[other.shortlist_id]
        min(both, key=lambda each: (_NEAREST_LAST.index(each.state), -each.rank)).delete()


def _note_former_code(keep: Pupil, duplicate: Pupil) -> None:
    """The two records stay two sources, so that a game written under both counts once."""
    in_both = duplicate.players.filter(season__in=keep.players.values("season"))
    Booklet.objects.filter(player__in=in_both, former_code=None).update(former_code=duplicate.code)
    duplicate.rows.filter(LOOSE, former_code=None).update(former_code=duplicate.code)


def _merge_players(actor: Actor, keep: Pupil, duplicate: Pupil) -> dict[int, set[int]]:
    """Where both are in a season, the registration that got further takes in the other.

    Returns the teams that the other was in, by season.
    """
    own = {player.season_id: player for player in keep.players.all()}
    left_teams: dict[int, set[int]] = defaultdict(set)
    for player in duplicate.players.filter(season__in=own):
        goes, stays = sorted([player, own[player.season_id]], key=_progress)
        left_teams[goes.season_id].update(goes.memberships.values_list("team", flat=True))
        for membership in goes.memberships.all():
            if goes.admission not in ADMITTED or not _can_take(stays, membership):
                membership.delete()
        Standing.objects.filter(player=goes).delete()
        Suspicion.objects.filter(player=goes).delete()
        repoint(actor, goes, stays)
        goes.delete()
        if goes.is_disqualified and not stays.is_disqualified:
            stays.disqualification_id = goes.disqualification_id
            stays.save(update_fields=["disqualification"])
        Disqualification.objects.unheld().delete()
        left = goes.season.teams.filter(pk__in=left_teams[goes.season_id])
        left.filter(admission=Admission.PENDING, memberships=None).delete()
    return left_teams


def _progress(player: Player) -> tuple[int, bool, bool]:
    """Of two that got as far, a club's beats one that anybody could have entered alone."""
    admission = _FURTHEST_LAST.index(Admission(player.admission))
    return admission, not player.club.is_household, player.role == Role.MEMBER


def _can_take(player: Player, membership: Membership) -> bool:
    """No game may count for two teams."""
    if player.role == Role.INDIVIDUAL or (player.role == Role.RESERVE and not membership.left_on):
        return False
    start, end = membership.joined_on or date.min, membership.left_on or date.max
    return all(
        (own.left_on or date.max) <= start or end <= (own.joined_on or date.min)
        for own in player.memberships.all()
    )


def _renumber_loose_rows(actor: Actor, keep: Pupil, duplicate: Pupil) -> None:
    """Loose rows are numbered within their day, so two sets would collide."""
    last = dict(keep.rows.filter(LOOSE).values_list("played_on").annotate(Max("number")))
    for row in duplicate.rows.filter(LOOSE, played_on__in=last):
        access.save_as(actor, row, pupil=keep, number=last[row.played_on] + row.number)


def _retire(duplicate: Pupil, keep: Pupil) -> None:
    """The child belongs to the club that they last played in, with the consent given there."""
    players = keep.players.exclude(admission=Admission.REFUSED)
    latest = players.order_by("-season__starts_on").first()
    if latest and latest.club_id == duplicate.club_id != keep.club_id:
        keep.club_id, keep.consented_at = duplicate.club_id, duplicate.consented_at
        keep.consent_recorded_by_id = duplicate.consent_recorded_by_id
        keep.save()
    duplicate.name, duplicate.merged_into = "", keep
    duplicate.consented_at = duplicate.consent_recorded_by = None
    duplicate.save()
    keep.duplicates.update(club=keep.club_id)
