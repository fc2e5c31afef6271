"""A guardian's own consent, for a pupil who has entered alone and so cannot record it."""

from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import links, mail
from vuk_league.league.access import SHELL
from vuk_league.league.clubs.founding import checked_email
from vuk_league.league.lock import write_lock
from vuk_league.league.models import GuardianLink, Pupil, User
from vuk_league.league.models.invitations import OfferQuerySet
from vuk_league.league.privacy import consent
from vuk_league.league.pupils.corrections import require_present
from vuk_league.league.refusals import Refusal, required_text

MAX_LINKS_A_DAY = 3
"""For one account. Anybody can sign up, and the site must not send their spam."""


@write_lock()
def ask_guardian(*, actor: User, pupil: Pupil, email: str) -> None:
    """Mails the link, which the pupil never sees. An earlier one that is unanswered ends."""
    require_present(actor, pupil)
    if not settings.MAIL_IS_SET_UP:
        raise Refusal(_("This site sends no mail yet. Please use the paper form."))
    if pupil.consented_at:
        raise Refusal(_("A guardian's consent is on record already."))
    email = checked_email(email, "email")
    if _mailbox(email) in ("", _mailbox(actor.email)):
        raise Refusal(_("Give your guardian's address, which is not your own."), field="email")
    today = GuardianLink.objects.filter(made_at__gt=timezone.now() - timedelta(days=1))
    if today.filter(made_by=actor).count() >= MAX_LINKS_A_DAY:
        raise Refusal(_("You can send %s requests a day. Go on tomorrow.") % MAX_LINKS_A_DAY)
    GuardianLink.objects.filter(pupil=pupil).close()
    link = pupil.guardian_links.create(club=pupil.club, email=email, made_by=actor)
    address = links.absolute(reverse("alone:guardian", args=[link.token]))
    mail.mail_from_template(
        to=email,
        language=actor.language,
        template="guardian_asked",
        context={"link": address, "expires_at": link.expires_at},
    )


def find_link(token: str) -> GuardianLink | None:
    """One that is open, or by which a guardian has consented: that one stays, for withdrawing."""
    usable = _current().open() | _current().exclude(guardian="")
    return usable.select_related("pupil__club__school").filter(token=token).first()


def latest_link(pupil: Pupil) -> GuardianLink | None:
    """Behind the consent on record, or else waiting for an answer."""
    own = _current().filter(pupil=pupil).order_by("pk")
    if pupil.consented_at:
        return own.filter(closed_at=pupil.consented_at).exclude(guardian="").last()
    return own.open().last()


@write_lock()
def give_consent(*, token: str, guardian: str, signed_in: User | None = None) -> None:
    link = _usable(token)
    if signed_in and signed_in.is_pupil:
        raise Refusal(_("A player's own account is signed in here. Only a guardian can consent."))
    link.guardian = required_text(
        guardian, field="guardian", limit=120, missing=_("The name is missing.")
    )
    if consent.record_consent(actor=SHELL, pupils=[link.pupil]):
        link.pupil.refresh_from_db()
        link.closed_at = link.pupil.consented_at
    link.closed_at = link.closed_at or timezone.now()
    link.save(update_fields=["guardian", "closed_at"])


@write_lock()
def refuse_consent(*, token: str) -> None:
    """Before consenting or after."""
    link = _usable(token)
    consent.withdraw_consent(actor=SHELL, pupils=[link.pupil])
    GuardianLink.objects.filter(pk=link.pk).close()


def _usable(token: str) -> GuardianLink:
    link = find_link(token)
    if link is None:
        raise Refusal(_("This link has been used or revoked, or it has expired."))
    return link


def _current() -> OfferQuerySet[GuardianLink]:
    return GuardianLink.objects.filter(pupil__club=F("club"))


def _mailbox(email: str) -> str:
    """Without the dots and the "+tag" by which one mailbox has many addresses."""
    name, at, domain = email.lower().partition("@")
    return name.partition("+")[0].replace(".", "") + at + domain
