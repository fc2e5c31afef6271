"""What is wrong with the installation, in words that an organiser can pass on to its host."""

from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from vuk_league.league.health import worker_is_up
from vuk_league.league.models import Job


class Trouble(NamedTuple):
    tone: str
    heading: str
    text: str
    detail: str = ""


def troubles() -> Iterator[Trouble]:
    if not worker_is_up():
        yield Trouble(
            "error",
            _("Background jobs are not being picked up"),
            _(
                "No PDF is being made and no mail is going out. Restart the site, or ask "
                "whoever hosts it to start its worker. The waiting jobs are not lost."
            ),
        )
    yield from _mail_troubles()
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


def _mail_troubles() -> Iterator[Trouble]:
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
            "%s message is waiting, and is tried again for three days. Have EMAIL_URL checked.",
            "%s messages are waiting, and are tried again for three days. Have EMAIL_URL checked.",
            count,
        )
        yield Trouble("error", _("Mail is not going out"), text % count, latest.error)
    if latest := lost.first():
        count = lost.count()
        text = ngettext(
            "%s recent message will not be tried again.",
            "%s recent messages will not be tried again.",
            count,
        )
        yield Trouble("warning", _("Some mail could not be sent"), text % count, latest.error)
