"""Getting a letter's mail out, and the record of what became of each.

One job sends a few dozen, and leaves the rest to another behind whatever else is queued. What a
failure means is for `mail.send` to say: a `Refusal` is final, and `TryLater` is not.
"""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Case, Count, F, Q, QuerySet, Value, When
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, jobs, mail
from vuk_league.league.access import Actor
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Club, Delivery, Job, Letter
from vuk_league.league.news import composing, mailboxes
from vuk_league.league.news.groups import Audience
from vuk_league.league.refusals import Refusal

State = Delivery.State

MAX_MAILS_A_JOB = 50
MAX_POSTPONED_IN_A_ROW = 3
"""After so many it is the server that has trouble, not the addresses."""
TROUBLE_IS_NEWS_FOR = timedelta(days=7)
_UNSETTLED = [State.WAITING, State.SENDING]


def dispatch(letter: Letter, audience: Audience, *, actor: Actor) -> None:
    """Put the letter on the clubs' pages, and queue its mail."""
    assert_locked()
    letter.sent_at, letter.sent_by = timezone.now(), access.user_of(actor)
    letter.is_mailed = settings.MAIL_IS_SET_UP
    letter.save()
    present = set(Club.objects.values_list("pk", flat=True))
    letter.clubs.add(*(club.pk for club in audience.clubs if club.pk in present))
    # With no mail set up a reminder is printed to the console, like all mail about one's own club.
    if not letter.is_mailed and not letter.is_reminder:
        return
    addressees = audience.addressees
    boxes = mailboxes.of_readers([addressee.reader for addressee in addressees])
    deliveries = Delivery.objects.bulk_create(
        Delivery(
            letter=letter,
            mailbox=mailbox,
            language=each.reader.language,
            state=State.OPTED_OUT
            if each.opted_out_at and not letter.is_reminder
            else State.WAITING,
        )
        for each, mailbox in zip(addressees, boxes, strict=True)
    )
    link = Delivery.clubs.through
    link.objects.bulk_create(
        link(delivery_id=delivery.pk, club_id=club.pk)
        for delivery, addressee in zip(deliveries, addressees, strict=True)
        for club in addressee.clubs
        if club.pk in present
    )
    _enqueue(letter)


def _enqueue(letter: Letter) -> None:
    jobs.enqueue("letter", {"letter_id": letter.pk})


def run(job: Job) -> None:
    letter = Letter.objects.select_related("season").filter(pk=job.params["letter_id"]).first()
    if letter is None:
        return
    if letter.is_mailed and not settings.MAIL_IS_SET_UP:
        raise jobs.TryLater(_("Mail is not set up"))
    waiting = letter.deliveries.filter(state=State.WAITING)
    in_turn = waiting.select_related("mailbox").order_by(F("tried_at").asc(nulls_first=True), "pk")
    turn = list(in_turn[:MAX_MAILS_A_JOB])
    postponed: list[jobs.TryLater] = []
    in_a_row = 0
    for delivery in turn:
        try:
            _deliver(letter, delivery)
            in_a_row = 0
        except jobs.TryLater as reason:
            postponed.append(reason)
            in_a_row += 1
            if in_a_row == MAX_POSTPONED_IN_A_ROW:
                raise
    if waiting.count() > len(postponed):
        _enqueue(letter)
    elif postponed:
        raise postponed[-1]


def _deliver(letter: Letter, delivery: Delivery) -> None:
    """It is claimed first, so a worker that dies here leaves it unsent or sent once, not twice."""
    record = Delivery.objects.filter(pk=delivery.pk)
    if not record.filter(state=State.WAITING).update(state=State.SENDING, tried_at=timezone.now()):
        return
    try:
        state = _send(letter, delivery)
    except Refusal as refusal:
        record.update(state=State.FAILED, error=refusal.message)
    except jobs.TryLater as reason:
        record.update(state=State.WAITING, error=str(reason))
        raise
    else:
        record.update(state=state, error="")


def _send(letter: Letter, delivery: Delivery) -> State:
    to, language = delivery.mailbox.email, delivery.language
    clubs = list(delivery.clubs.select_related("school").order_by("school__sort_key", "pk"))
    if Letter.objects.filter(pk=letter.pk, withdrawn_at__isnull=False).exists():
        return State.DROPPED
    if letter.is_reminder:
        message = letter.season and composing.reminder_mail(letter.season, clubs, language=language)
        if not message:
            return State.DROPPED
        mail.send(to=to, subject=message.subject, body=message.body)
    elif mailboxes.has_opted_out(to):
        return State.OPTED_OUT
    else:
        url = mailboxes.opt_out_url(delivery.mailbox)
        message = composing.letter_mail(letter, language=language, opt_out_url=url)
        one_click = {  # RFC 8058
            "List-Unsubscribe": f"<{url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }
        mail.send(to=to, subject=message.subject, body=message.body, headers=one_click)
    return State.TAKEN


def records() -> QuerySet[Any]:
    """Of mail that went to a mail server, each with its `outcome`, which is a state.

    What no job will try any more has failed: it was postponed for days, or a backup was restored.
    """
    running = Job.objects.filter(kind="letter", state__in=[Job.State.QUEUED, Job.State.RUNNING])
    under_way = [params["letter_id"] for params in running.values_list("params", flat=True)]
    outcome = Case(
        When(state__in=_UNSETTLED, letter__in=under_way, then=Value(State.WAITING)),
        When(state__in=_UNSETTLED, then=Value(State.FAILED)),
        default="state",
    )
    return Delivery.objects.filter(letter__is_mailed=True).annotate(outcome=outcome)


def tally(letters: list[Letter]) -> dict[int, dict[str, int]]:
    """By the letter's key, how many mails have each outcome."""
    counts: dict[int, dict[str, int]] = {letter.pk: {} for letter in letters}
    found = records().filter(letter__in=letters).values_list("letter", "outcome")
    for letter, outcome, count in found.annotate(Count("pk")):
        counts[letter][outcome] = count
    return counts


def in_trouble() -> QuerySet[Delivery]:
    """Recent mail that has failed, or that the server has put off."""
    return records().filter(
        Q(outcome=State.FAILED) | (Q(outcome=State.WAITING) & ~Q(error="")),
        letter__sent_at__gt=timezone.now() - TROUBLE_IS_NEWS_FOR,
        letter__withdrawn_at=None,
    )


@write_lock()
def retry_failed(*, actor: Actor, letter: Letter) -> int:
    """To the same addresses. Returns how many."""
    access.require_organiser(actor)
    letter.refresh_from_db()
    if letter.withdrawn_at:
        raise Refusal(_("This letter has been withdrawn."))
    failed = records().filter(letter=letter, outcome=State.FAILED)
    count = failed.update(state=State.WAITING, error="")
    if count:
        _enqueue(letter)
    return count


def call_off(letter: Letter) -> None:
    assert_locked()
    letter.deliveries.filter(state=State.WAITING).update(state=State.DROPPED, error="")
