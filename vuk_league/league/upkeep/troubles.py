"""What is wrong with the installation, in words that an organiser can pass on to its host."""

from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from vuk_league.league.models import Job
from vuk_league.league.upkeep import health


class Trouble(NamedTuple):
    tone: str
    heading: str
    text: str
    detail: str = ""
    is_of_mail: bool = False


def alarms() -> dict[str, Trouble]:
    """Those that the organisers are mailed about, by a lasting key."""
    found, vitals = {}, health.vitals()
    if not health.worker_is_up():
        found["worker"] = Trouble(
            "error",
            _("Background jobs are not being picked up"),
            _(
                "No PDF is being made, no mail is going out, and large changes wait. Restart the "
                "site, or ask whoever hosts it to start its worker. The waiting jobs are not lost."
            ),
        )
    if health.disk_is_low(vitals):
        found["disk"] = Trouble(
            "error",
            _("The server's disk is nearly full"),
            _("Only %s is free. Once it is full, nothing can be saved. Have more room made.")
            % filesizeformat(vitals.free_bytes),
        )
    if health.backup_is_failing(vitals):
        latest = health.failed_jobs().filter(kind="backup").first()
        found["backup"] = Trouble(
            "error",
            _("The daily backup is failing"),
            _("It is tried again every ten minutes. Until it works, download one each day."),
            latest.error if latest else "",
        )
    if vitals.offsite_problem:
        found["offsite"] = Trouble(
            "error",
            _("The backups are not being copied off the server"),
            _("If the server were lost, they would be too. Until it works, download one each day."),
            vitals.offsite_problem,
        )
    failed = health.failed_jobs().exclude(kind__in=["backup", "mail"])
    if latest := failed.first():
        count = failed.count()
        text = ngettext(
            "%s job has failed in the last three days. The server's log has the details.",
            "%s jobs have failed in the last three days. The server's log has the details.",
            count,
        )
        when = f"{timezone.localtime(latest.created_at):%Y-%m-%d %H:%M}"
        detail = f"{when} {latest.kind}: {latest.error}"
        found[f"job {latest.kind}"] = Trouble(
            "error", _("Background work has failed"), text % count, detail
        )
    return found


def troubles() -> Iterator[Trouble]:
    yield from alarms().values()
    yield from mail_troubles()
    if not settings.SITE_URL:
        yield Trouble(
            "warning",
            _("The site has no public address"),
            _(
                "QR codes in booklets and links in mail lead to %s, which only this computer "
                "can open. Have SITE_URL set before real booklets are printed."
            )
            % settings.LOCAL_URL,
        )


def mail_troubles() -> Iterator[Trouble]:
    if not settings.MAIL_IS_SET_UP:
        yield Trouble(
            "warning",
            _("Mail is not set up"),
            _(
                "Teachers get no notices or password mail, but everything else works, and you "
                "can hand out password links under Settings. To send mail, have EMAIL_URL set."
            ),
        )
    failing = Job.objects.filter(kind="mail").exclude(error="").order_by("-pk")
    retried, lost = failing.exclude(state=Job.State.FAILED), failing.filter(state=Job.State.FAILED)
    if latest := retried.first():
        count = retried.count()
        text = ngettext(
            "%s message is waiting, and is tried again for three days. Have EMAIL_URL and "
            "EMAIL_FROM checked.",
            "%s messages are waiting, and are tried again for three days. Have EMAIL_URL and "
            "EMAIL_FROM checked.",
            count,
        )
        yield Trouble(
            "error", _("Mail is not going out"), text % count, latest.error, is_of_mail=True
        )
    if latest := lost.first():
        count = lost.count()
        text = ngettext(
            "%s recent message will not be tried again.",
            "%s recent messages will not be tried again.",
            count,
        )
        yield Trouble(
            "warning", _("Some mail could not be sent"), text % count, latest.error, is_of_mail=True
        )
