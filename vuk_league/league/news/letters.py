"""A letter, from its draft to the clubs' pages."""

from datetime import datetime

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.hungarian.text import fold
from vuk_league.league import access, mail
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Club, Letter, Mailbox, Season, User
from vuk_league.league.news import composing, deliveries, groups, mailboxes, wording
from vuk_league.league.news.groups import Audience
from vuk_league.league.news.wording import ChangedMeanwhile, NamesPupils
from vuk_league.league.refusals import Refusal


def written() -> QuerySet[Letter]:
    """By an organiser, as opposed to reminders."""
    return Letter.objects.filter(is_reminder=False)


def of_clubs(*clubs: Club) -> QuerySet[Letter]:
    shown = written().filter(clubs__in=clubs, withdrawn_at=None)
    return shown.distinct().order_by("-sent_at", "-pk")


def version_of(letter: Letter | None) -> str:
    if letter is None:
        return ""
    whom = str(letter.group), letter.season_id, letter.county, letter.clubs_only
    return wording.digest(_words(letter), whom)


def is_tried(letter: Letter) -> bool:
    return letter.tried_as == _words(letter)


def _words(letter: Letter) -> str:
    return wording.digest(letter.subject, letter.text)


def audience_of(letter: Letter) -> Audience:
    clubs = groups.clubs_in(letter.group, letter.season, letter.county)
    return groups.audience(clubs.filter(is_household=False) if letter.clubs_only else clubs)


def fingerprint(letter: Letter, audience: Audience) -> str:
    """What an organiser has seen before she sends: the words, the clubs and the addresses."""
    return wording.digest(
        version_of(letter),
        [club.pk for club in audience.clubs],
        sorted((each.reader.email, bool(each.opted_out_at)) for each in audience.addressees),
        settings.MAIL_IS_SET_UP,
    )


def save_letter(
    *,
    actor: Actor,
    public_id: str,
    subject: str,
    text: str,
    group: str,
    season: Season | None,
    county: str = "",
    clubs_only: bool = False,
    version: str = "",
    names_seen: str = "",
) -> Letter:
    """Keep a draft. It has its id before it is saved, so a form that comes twice makes one.

    A pupil's name is refused, unless `names_seen` says that somebody else is meant.
    """
    access.require_organiser(actor)
    if group not in Letter.Group or (county and county not in COUNTIES):
        raise Refusal(_("Choose whom the letter is for."), field="group")
    letter = Letter(
        public_id=public_id,
        subject=wording.checked_heading(
            subject, field="subject", missing=_("The subject is missing.")
        ),
        text=wording.checked_text(text),
        group=group,
        county=county,
        clubs_only=clubs_only,
        season=season,
        namesakes=names_seen,
    )
    letter.namesakes = _require_no_names(letter)
    with write_lock():
        stored = Letter.objects.filter(public_id=public_id).first()
        if stored and stored.sent_at:
            if version_of(stored) == version_of(letter):
                return stored
            raise Refusal(_("This letter has been sent, so it can no longer be changed."))
        if stored:
            letter.pk, letter.tried_as = stored.pk, stored.tried_as
            if version_of(stored) not in (version, version_of(letter)):
                message = _(
                    "The letter has been changed since you opened it. Your text is below, not yet "
                    "saved. Saving it again replaces the other change."
                )
                raise ChangedMeanwhile(message, version=version_of(stored))
        letter.save()
    return letter


def _require_no_names(letter: Letter) -> str:
    """An organiser may sign her own name, though a pupil has the same."""
    own = set(map(fold, User.objects.filter(is_organiser=True).values_list("name", flat=True)))
    found = wording.pupils_named(letter.subject, letter.text)
    names = [each for each in found if fold(each.name) not in own]
    seen = wording.digest([each.name for each in names]) if names else ""
    if names and letter.namesakes != seen:
        message = _("A letter must not name a pupil, even with consent. This one has: %s.")
        raise NamesPupils(message % ", ".join(each.name for each in names), names, seen=seen)
    return seen


def send_trial(*, actor: User, letter: Letter) -> None:
    """To the organiser herself."""
    access.require_organiser(actor)
    if not settings.MAIL_IS_SET_UP:
        raise Refusal(_("Mail is not set up, so no trial can be sent."))
    _require_no_names(letter)
    with write_lock():
        (mailbox,) = mailboxes.of_readers([mail.Reader(actor.email, actor.language, actor)])
        url = mailboxes.opt_out_url(mailbox)
        trial = composing.letter_mail(
            letter, language=actor.language, opt_out_url=url, is_trial=True
        )
        mail.queue_mail(to=actor.email, subject=trial.subject, body=trial.body)
        Letter.objects.filter(pk=letter.pk).update(tried_as=_words(letter))


def send_letter(*, actor: Actor, letter: Letter, seen: str) -> None:
    """Once, and only as the `fingerprint` that she saw. Slow reading comes before the lock."""
    access.require_organiser(actor)
    _require_draft(letter)
    _require_no_names(letter)
    audience = audience_of(letter)
    with write_lock():
        current = _require_draft(letter)
        if version_of(current) != version_of(letter) or seen != fingerprint(letter, audience):
            raise Refusal(
                _(
                    "The letter or its recipients have changed since you looked, so nothing was "
                    "sent. Look again, and then send it."
                )
            )
        if not audience.clubs:
            raise Refusal(_("No club is in this group."))
        deliveries.dispatch(current, audience, actor=actor)


def _require_draft(letter: Letter) -> Letter:
    """As it is stored now."""
    current = Letter.objects.filter(pk=letter.pk).first()
    if current is None:
        raise Refusal(_("This draft has been deleted."))
    if current.sent_at:
        raise Refusal(_("This letter has been sent already."))
    return current


@write_lock()
def delete_draft(*, actor: Actor, letter: Letter) -> None:
    access.require_organiser(actor)
    _require_draft(letter).delete()


@write_lock()
def withdraw_letter(*, actor: Actor, letter: Letter) -> None:
    """It leaves the clubs' pages, and the mail that still waits stays unsent."""
    access.require_organiser(actor)
    out = Letter.objects.filter(pk=letter.pk, sent_at__isnull=False, withdrawn_at=None)
    out.update(withdrawn_at=timezone.now())
    deliveries.call_off(letter)


def forget_sent_before(moment: datetime) -> None:
    """With the addresses that no other letter went to. Whoever has opted out stays so."""
    old = Letter.objects.filter(sent_at__lt=moment)
    for letter in list(old):
        with write_lock():
            letter.delete()
            Mailbox.objects.filter(deliveries=None, opted_out_at=None).delete()
