"""Erasing pupils some seasons after their last one, if the organiser has chosen so."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from vuk_league.league.access import SHELL
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Job, League, Player, Pupil, Season
from vuk_league.league.news import letters
from vuk_league.league.privacy.erasure import erase_pupils

MAX_SEASONS = 20
_AT_A_TIME = 200


def overdue(seasons_kept: int | None) -> QuerySet[Pupil]:
    """A season counts as a year, so that the time also passes while the league is resting."""
    if seasons_kept is None:
        return Pupil.objects.none()
    today = timezone.localdate()
    kept = [
        season
        for season in Season.objects.all()
        if (season.ends_on.year + seasons_kept, season.ends_on.month, season.ends_on.day)
        >= (today.year, today.month, today.day)
    ]
    recent = Player.objects.filter(pupil=OuterRef("pk"), season__in=kept)
    return Pupil.objects.filter(~Exists(recent), erased_at=None, merged_into=None)


def run(job: Job) -> None:
    while overdue(League.get().retention_seasons).exists():
        _erase_some()
    if seasons_kept := League.get().retention_seasons:
        letters.forget_sent_before(timezone.now() - timedelta(days=365 * seasons_kept))


@write_lock()
def _erase_some() -> None:
    """One club's pupils, so that other writers get their turn, and no name reaches another club."""
    due = overdue(League.get().retention_seasons).order_by("club", "pk")
    if first := due.first():
        erase_pupils(actor=SHELL, pupils=list(due.filter(club=first.club_id)[:_AT_A_TIME]))
