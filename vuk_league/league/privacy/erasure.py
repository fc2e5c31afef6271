"""Erasing a pupil. Their games stay, under the alias, so no table and no opponent's score moves."""

from collections.abc import Collection

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, jobs
from vuk_league.league.access import Actor
from vuk_league.league.chunks import chunks
from vuk_league.league.entry.scans import expiry
from vuk_league.league.events import qualifying
from vuk_league.league.gamelogs.declarations import rename_cards_called
from vuk_league.league.lock import sqlite_waiting, write_lock
from vuk_league.league.models import (
    Disqualification,
    Gift,
    Inquiry,
    Job,
    Naming,
    Pupil,
    SavedDeck,
    Shortlist,
    Transfer,
)
from vuk_league.league.models.fields import new_token
from vuk_league.league.privacy import homes, traces
from vuk_league.league.standings.public_lines import relist

_CLEARED = ["name", "folded", "sort_key", "token", "consented_at", "consent_recorded_by"]


@write_lock()
def erase_pupils(*, actor: Actor, pupils: Collection[Pupil]) -> None:
    """It cannot be undone. Whoever has been erased before is passed over."""
    for chunk in chunks({pupil.pk for pupil in pupils}, 200):
        access.require_pupils(actor, chunk)
        erasing = list(
            Pupil.objects.filter(Q(pk__in=chunk) | Q(merged_into__in=chunk), erased_at=None)
        )
        Job.objects.filter(file__pupils__in=erasing).delete()
        Transfer.objects.filter(pupil__in=erasing).delete()
        expiry.forget(erasing)
        SavedDeck.objects.filter(pupil__in=erasing).delete()
        Inquiry.objects.filter(player__pupil__in=erasing).delete()
        Disqualification.objects.filter(players__pupil__in=erasing, teams=None).update(reason="")
        Naming.objects.filter(pupil__in=erasing).delete()
        Gift.objects.filter(award__pupil__in=erasing).update(reason="")
        rename_cards_called(erasing)
        traces.remove(erasing)
        for pupil in erasing:
            pupil.name, pupil.token, pupil.erased_at = "", new_token(), timezone.now()
            pupil.consented_at = pupil.consent_recorded_by = None
            pupil.save(update_fields=[*_CLEARED, "erased_at"])
        relist(pupil_ids=chunk)
        homes.forget(erasing)
        for shortlist in Shortlist.objects.filter(qualifiers__pupil__in=erasing).distinct():
            qualifying.fill_places(shortlist)
    if connection.vendor == "sqlite":
        transaction.on_commit(_checkpoint_now_or_later, robust=True)


def _checkpoint_now_or_later() -> None:
    if not _empty_write_ahead_log():
        jobs.enqueue("checkpoint", {})


def run_checkpoint(job: Job) -> None:
    if connection.vendor == "sqlite" and not _empty_write_ahead_log():
        raise jobs.TryLater(_("A long read, such as a backup, still sees the erased names."))


def _empty_write_ahead_log() -> bool:
    """Until then the disk holds earlier versions of the pages, with the names in them.

    It keeps writers out while it waits for readers, so it waits only a moment.
    """
    with sqlite_waiting(0.2), connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        was_blocked, *_pages = cursor.fetchone()
    return not was_blocked
