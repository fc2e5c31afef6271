"""Making one school of two."""

from copy import copy

from django.db.models import Count
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.effects.previews import Intent
from vuk_league.league.lock import write_lock
from vuk_league.league.models import (
    Player,
    School,
)
from vuk_league.league.refusals import Refusal
from vuk_league.league.repointing import repoint
from vuk_league.league.schools import editing
from vuk_league.league.standings.derivation import derive_schools


@write_lock()
def merge_schools(*, actor: Actor, keep: School, duplicate: School) -> None:
    """The clubs move over, and stay separate clubs: nobody gains sight of another's pupils."""
    access.require_organiser(actor)
    if School.objects.filter(pk__in=[keep.pk, duplicate.pk]).count() != 2:
        raise Refusal(_("Choose two different schools."))
    keep.refresh_from_db()
    duplicate.refresh_from_db()
    keep.county, keep.om_code = keep.county or duplicate.county, keep.om_code or duplicate.om_code
    keep.save(update_fields=["county", "om_code"])
    repoint(actor, duplicate, keep)
    editing.remember_name(of=duplicate, bearer=keep)
    keep.former_ids.create(public_id=duplicate.public_id)
    duplicate.delete()
    derive_schools([keep.pk])


def merging_schools(*, actor: Actor, keep: School, duplicate: School) -> Intent[School]:
    """To preview `merge_schools`, and then to apply it as it was seen. Gives the merged school."""

    def make() -> School:
        merge_schools(actor=actor, keep=copy(keep), duplicate=copy(duplicate))
        return School.objects.annotate(club_count=Count("clubs")).get(pk=keep.pk)

    def around() -> set[int]:
        players = Player.objects.filter(club__school__in=[keep, duplicate])
        return set(players.values_list("pupil", flat=True))

    return Intent(
        make, lambda one: (one.pk, duplicate.pk, str(one), vars(one)["club_count"]), around
    )
