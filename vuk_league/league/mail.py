"""Mail goes out as a job, so that no page waits on a mail server. It never names a pupil."""

from smtplib import SMTPRecipientsRefused
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.template import Context, Engine
from django.utils import translation
from django.utils.translation import gettext as _

from vuk_league.league import jobs, links
from vuk_league.league.models import Club, Job, League
from vuk_league.league.refusals import Refusal


def queue_mail(*, to: str, subject: str, body: str) -> None:
    jobs.enqueue("mail", {"to": to, "subject": " ".join(subject.split()), "body": body})


def mail_from_template(*, to: str, language: str, template: str, context: dict[str, Any]) -> None:
    """`templates/mail/<template>.txt` is plain text, and its first line is the subject.

    It also gets `league` and `site_url`.
    """
    context = context | {"league": League.get(), "site_url": links.absolute("")}
    source = Engine.get_default().get_template(f"mail/{template}.txt")
    with translation.override(language):
        text = source.render(Context(context, autoescape=False))
    subject, _newline, body = text.strip().partition("\n")
    queue_mail(to=to, subject=subject, body=body.strip() + "\n")


def mail_club(club: Club, *, template: str, context: dict[str, Any]) -> None:
    """To each manager in their language, or to the club's own address while it has none."""
    for to, language in _readers(club):
        mail_from_template(
            to=to, language=language, template=template, context=context | {"club": club}
        )


def can_tell(club: Club) -> bool:
    """Whether `mail_club` reaches anybody. Ask it before a page says that a club is told."""
    return settings.MAIL_IS_SET_UP and bool(_readers(club))


def _readers(club: Club) -> list[tuple[str, str]]:
    managers = [(user.email, user.language) for user in club.managers.all() if user.is_active]
    return managers or ([(club.contact_email, club.language)] if club.contact_email else [])


def deliver(job: Job) -> None:
    if "body" not in job.params:
        return
    contact = League.get().contact_email
    message = EmailMessage(
        subject=job.params["subject"],
        body=job.params["body"],
        to=[job.params["to"]],
        reply_to=[contact] if contact else None,
    )
    try:
        message.send()
    except OSError as error:
        if isinstance(error, SMTPRecipientsRefused) and all(
            code >= 500 for code, _text in error.recipients.values()
        ):
            raise Refusal(_("The mail server refused the address %s.") % job.params["to"]) from None
        raise jobs.TryLater(_("The mail server did not take the mail: %s") % error) from error
    # A body may hold a link that signs its reader in.
    Job.objects.filter(pk=job.pk).update(params={})
