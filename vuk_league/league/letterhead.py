"""The league's name, logo and colour on a mail. While none is set, a mail stays plain text."""

from email.mime.image import MIMEImage
from email.utils import formataddr, parseaddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from vuk_league.league.models import League

_LOGO_ROOM = 200, 56
"""In pixels."""


def sender(league: League) -> tuple[str, str]:
    """A name and an address. The address is the host's, which the mail server has to accept."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    return league.fixed_name if league.has_own_name else name, address


def put_on_letterhead(message: EmailMultiAlternatives, league: League) -> None:
    if league.has_own_name:
        message.from_email = formataddr(sender(league))
    if not (league.logo or league.colour):
        return
    context = {"name": league.fixed_name, "palette": league.palette, "body": message.body}
    if logo := league.logo:
        zoom = min(_LOGO_ROOM[0] / logo.width, _LOGO_ROOM[1] / logo.height)
        context["logo"] = {"width": round(logo.width * zoom), "height": round(logo.height * zoom)}
        # It travels in the mail: fetched from the site, it would tell us who reads what and when.
        part = MIMEImage(bytes(logo.content), logo.content_type.removeprefix("image/"))
        part["Content-ID"], part["Content-Disposition"] = "<logo@league>", "inline"
        message.attach(part)
        message.mixed_subtype = "related"  # type: ignore[attr-defined]
    message.attach_alternative(render_to_string("mail/letterhead.html", context), "text/html")
