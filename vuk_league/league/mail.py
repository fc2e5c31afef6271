"""Mail goes out as a job, so that no page waits on a mail server. It never names a pupil."""

from typing import Any, NamedTuple

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template import Context, Engine
from django.utils import translation

from vuk_league.league import jobs, links, smtp
from vuk_league.league.letterhead import put_on_letterhead
from vuk_league.league.models import Club, Job, League, User


class Reader(NamedTuple):
    email: str
    language: str
    user: User | None = None
    """None at a club's contact address."""


class Composed(NamedTuple):
    subject: str
    body: str


def queue_mail(*, to: str, subject: str, body: str) -> None:
    jobs.enqueue("mail", {"to": to, "subject": " ".join(subject.split()), "body": body})


def compose(*, language: str, template: str, context: dict[str, Any]) -> Composed:
    """`templates/mail/<template>.txt` is plain text, and its first line is the subject.

    It also gets `league` and `site_url`. A household gets the one in `mail/alone/`, if any.
    """
    context = context | {"league": League.get(), "site_url": links.absolute("")}
    is_alone = "club" in context and context["club"].is_household
    folders = ["mail/alone", "mail"] if is_alone else ["mail"]
    source = Engine.get_default().select_template([f"{it}/{template}.txt" for it in folders])
    with translation.override(language):
        text = source.render(Context(context, autoescape=False))
    subject, _newline, body = text.strip().partition("\n")
    return Composed(" ".join(subject.split()), body.strip() + "\n")


def mail_from_template(*, to: str, language: str, template: str, context: dict[str, Any]) -> None:
    subject, body = compose(language=language, template=template, context=context)
    queue_mail(to=to, subject=subject, body=body)


def mail_club(club: Club, *, template: str, context: dict[str, Any]) -> None:
    for to, language, _user in readers(club):
        mail_from_template(
            to=to, language=language, template=template, context=context | {"club": club}
        )


def can_tell(club: Club) -> bool:
    """Whether `mail_club` reaches anybody. Ask it before a page says that a club is told."""
    return settings.MAIL_IS_SET_UP and bool(readers(club))


def readers(club: Club) -> list[Reader]:
    """Each manager in their language, or the club's own address while it has none."""
    managers = [Reader(it.email, it.language, it) for it in club.managers.all() if it.is_active]
    return managers or ([Reader(club.contact_email, club.language)] if club.contact_email else [])


def deliver(job: Job) -> None:
    if "body" not in job.params:
        return
    send(to=job.params["to"], subject=job.params["subject"], body=job.params["body"])
    # A body may hold a link that signs its reader in.
    Job.objects.filter(pk=job.pk).update(params={})


def send(*, to: str, subject: str, body: str, headers: dict[str, str] | None = None) -> str:
    """At once, so not for a request. It returns and raises as `smtp.send` does."""
    league = League.get()
    contact = league.contact_email
    message = EmailMultiAlternatives(
        subject=subject,
        body=body,
        to=[to],
        reply_to=[contact] if contact else None,
        headers=headers,
    )
    put_on_letterhead(message, league)
    return smtp.send(message)
