"""Removing what entering alone adds to a pupil's data: a home address, an account and requests."""

from collections.abc import Collection
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.hungarian.names_in_text import GAP
from vuk_league.league.clubs import households
from vuk_league.league.lock import accounts_lock, assert_locked, write_lock
from vuk_league.league.models import (
    BookletParcel,
    Club,
    ClubRequest,
    GuardianLink,
    Job,
    Parcel,
    Pupil,
    User,
)
from vuk_league.league.refusals import Refusal

KEPT_FOR = timedelta(days=180)
"""A request, a guardian's link that gave no consent, and a pupil's account with no entry."""


def forget(erased: Collection[Pupil]) -> None:
    """Once their names are gone."""
    assert_locked()
    ClubRequest.objects.filter(pupil__in=erased).delete()
    GuardianLink.objects.filter(pupil__in=erased).delete()
    _delete_accounts(User.objects.filter(pupil__in=erased))
    theirs = households.empty_households().filter(
        Q(pupils__in=erased)
        | Q(players__pupil__in=erased)
        | Q(parcels__awards__pupil__in=erased)
        | Q(booklet_parcels__booklets__player__pupil__in=erased)
    )
    homes = set(theirs.values_list("pk", flat=True))
    Club.objects.filter(pk__in=homes).update(recipient="", address="")
    for parcels in (Parcel.objects, BookletParcel.objects):
        parcels.filter(club__in=homes).exclude(address="").update(recipient=GAP, address="")
    households.clear_empty()


@write_lock()
def close_account(*, actor: User) -> None:
    """A pupil's own, which a parent may have chosen by a slip. Their club, if any, keeps them."""
    if not actor.is_pupil:
        raise PermissionDenied
    if households.pupils_at_home(actor).exists():
        raise Refusal(_("Take the entry back or erase the player first."))
    _delete_accounts(User.objects.filter(pk=actor.pk))
    households.clear_empty()


@write_lock()
def run(job: Job) -> None:
    long_ago = timezone.now() - KEPT_FOR
    ahead = Q(day__gte=timezone.localdate()) | Q(event__played_on__gte=timezone.localdate())
    ClubRequest.objects.filter(asked_at__lt=long_ago).exclude(ahead).delete()
    GuardianLink.objects.filter(made_at__lt=long_ago, guardian="").delete()
    idle = User.objects.filter(enters_as=User.EntersAs.PUPIL, pupil=None, date_joined__lt=long_ago)
    _delete_accounts(idle.exclude(last_login__gte=long_ago))
    households.clear_empty()


@accounts_lock()
def _delete_accounts(accounts: QuerySet[User]) -> None:
    # An organiser may have given the account work at the desk since.
    for account in accounts.filter(is_organiser=False, is_typist=False, is_packer=False):
        Job.objects.filter(Q(owner=account) | Q(params__to=account.email)).delete()
        account.delete()
