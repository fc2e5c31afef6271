"""A mail that an organiser sends herself, to see what the mail server answers."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, jobs, mail
from vuk_league.league.models import Job, User
from vuk_league.league.refusals import Refusal


def trials_of(user: User) -> QuerySet[Job]:
    return Job.objects.filter(kind="trial_mail", owner=user).order_by("-pk")


@transaction.atomic
def send_trial(*, actor: User) -> None:
    """It does not queue behind the waiting mail. While one is on its way, no other is sent."""
    access.require_organiser(actor)
    if not settings.MAIL_IS_SET_UP:
        raise Refusal(_("This site sends no mail yet."))
    latest = trials_of(actor).first()
    if latest is None or latest.has_ended:
        jobs.enqueue("trial_mail", {}, owner=actor)


def run(job: Job) -> None:
    if job.owner is None:
        return
    subject, body = mail.compose(language=job.language, template="trial", context={})
    try:
        answer = mail.send(to=job.owner.email, subject=subject, body=body)
    except jobs.TryLater as error:
        raise Refusal(str(error)) from error
    Job.objects.filter(pk=job.pk).update(params={"answer": answer})
    # The server works, so what was waiting for it need not sit out its pause.
    waiting = Job.objects.filter(kind__in=jobs.MAIL_KINDS, state=Job.State.QUEUED)
    waiting.update(due_at=timezone.now())
