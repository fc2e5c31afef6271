"""One mail before each return deadline, to the clubs that still have booklets out."""

from datetime import time, timedelta

from django.db.models import Count, QuerySet
from django.utils import timezone

from vuk_league.league import mail
from vuk_league.league.lock import write_lock
from vuk_league.league.models import ADMITTED, Booklet, Club, Job, ReturnDeadline

NOTICE = timedelta(days=7)
NOT_BEFORE = time(7)


def run(job: Job) -> None:
    if timezone.localtime().time() >= NOT_BEFORE and _due().exists():
        _remind()


def _due() -> QuerySet[ReturnDeadline]:
    today = timezone.localdate()
    return ReturnDeadline.objects.filter(
        reminded_at=None, season__closed_at=None, due_on__range=(today, today + NOTICE)
    )


@write_lock()
def _remind() -> None:
    for deadline in list(_due()):
        clubs = Club.objects.filter(
            pupils__players__season=deadline.season_id,
            pupils__players__admission__in=ADMITTED,
            pupils__erased_at=None,
            pupils__players__booklets__state=Booklet.State.ISSUED,
        ).annotate(out=Count("pupils__players__booklets"))
        for club in clubs.select_related("school"):
            context = {"deadline": deadline, "out": club.out}
            mail.mail_club(club, template="return_reminder", context=context)
        deadline.reminded_at = timezone.now()
        deadline.save(update_fields=["reminded_at"])
