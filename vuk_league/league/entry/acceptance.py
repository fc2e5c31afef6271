"""An organiser looks at a club's batch, and accepts or returns it."""

from typing import Any, NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from simple_history.utils import bulk_update_with_history

from vuk_league.league import access, codes, mail
from vuk_league.league.access import Actor
from vuk_league.league.effects import errands
from vuk_league.league.effects.previews import Errand, Intent
from vuk_league.league.entry import saving
from vuk_league.league.entry.proposals import ProposedChange, changes_of, lines_after
from vuk_league.league.entry.rows import Line, RowChanges
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Batch, Booklet, Job, Proposal, Row, User, Verdict
from vuk_league.league.refusals import LineRefusals, Refusal, required_text
from vuk_league.league.seasons import calendar

MAX_BOOKLETS_AT_ONCE = 50


class BatchOutcome(NamedTuple):
    changes: list[ProposedChange]
    verdicts: dict[tuple[int, int], Verdict]
    """What each row would then be worth, by its booklet's id and its number."""


def accepting(*, actor: Actor, batch: Batch, version: int) -> Intent[BatchOutcome]:
    """To preview `accept_batch`, and then to apply it as it was seen."""

    def make() -> BatchOutcome:
        booklet_ids = list(batch.proposals.values_list("booklet", flat=True))
        changes = accept_batch(actor=actor, batch=Batch.objects.get(pk=batch.pk), version=version)
        judged = Verdict.objects.filter(row__booklet__among=booklet_ids).select_related(
            "counted_with__booklet"
        )
        placed = judged.annotate(booklet=F("row__booklet"), number=F("row__number"))
        return BatchOutcome(changes, {(each.booklet, each.number): each for each in placed})

    def around() -> set[int]:
        proposals = proposals_of(batch)
        lines = (change.after for p in proposals for change in changes_of(p, {}))
        named = (opponent.code for line in lines if line for opponent in line.opponents)
        owners = (proposal.booklet.player.pupil_id for proposal in proposals)
        return {*owners, *codes.pupil_ids_by_code(named).values()}

    is_long = batch.proposals.count() > MAX_BOOKLETS_AT_ONCE
    errand = Errand("accept_batch", {"batch": batch.pk, "version": version}) if is_long else None
    return Intent(make, lambda made: (batch.pk, version, made.changes), around, errand=errand)


def run(job: Job) -> None:
    def intend(actor: User, params: dict[str, Any]) -> Intent[BatchOutcome]:
        if batch := Batch.objects.filter(pk=params["batch"]).first():
            return accepting(actor=actor, batch=batch, version=params["version"])
        raise Refusal(_("The club has changed the batch since you opened it. Look at it again."))

    errands.run(job, intend)


@write_lock()
def accept_batch(*, actor: Actor, batch: Batch, version: int) -> list[ProposedChange]:
    """Make the club's rows count. `version` is the one that the organiser has looked at."""
    access.require_organiser(actor)
    _require_undecided(batch)
    if version != batch.version:
        raise Refusal(_("The club has changed the batch since you opened it. Look at it again."))
    calendar.require_open(batch.season)
    proposals = list(proposals_of(batch).prefetch_related("booklet__rows"))
    changes = RowChanges(actor, Row.Source.TYPED)
    proposed = [(p.booklet, change) for p in proposals for change in _apply(changes, p)]
    booklets, user = [proposal.booklet for proposal in proposals], access.user_of(actor)
    fields = ["state", "entered_at", "version"]
    bulk_update_with_history(booklets, Booklet, fields, 200, default_user=user)
    changes.finish()
    overtaken = [(booklet.serial, each.number) for booklet, each in proposed if each.is_overtaken]
    batch.proposals.all().delete()
    batch.note = ""
    _decide(actor, batch, Batch.State.ACCEPTED)
    context = {"season": batch.season, "count": len(proposals), "overtaken": overtaken}
    mail.mail_club(batch.club, template="batch_accepted", context=context)
    return [change for _booklet, change in proposed]


@write_lock()
def return_batch(*, actor: Actor, batch: Batch, note: str) -> None:
    """Hand it back to the club, with all that they typed."""
    access.require_organiser(actor)
    _require_undecided(batch)
    missing = _("Tell the teacher what to mend.")
    batch.note = required_text(note, field="note", limit=500, missing=missing)
    _decide(actor, batch, Batch.State.RETURNED)
    # The note may name a pupil, so it is shown on the site and not sent.
    mail.mail_club(batch.club, template="batch_returned", context={"season": batch.season})


def _require_undecided(batch: Batch) -> None:
    batch.refresh_from_db()
    if batch.state == Batch.State.ACCEPTED:
        raise Refusal(_("This batch has been accepted already."))


def _decide(actor: Actor, batch: Batch, state: Batch.State) -> None:
    batch.state, batch.decided_at, batch.decided_by = state, timezone.now(), access.user_of(actor)
    batch.save()


def proposals_of(batch: Batch) -> QuerySet[Proposal]:
    proposals = batch.proposals.select_related("booklet__player__pupil", "booklet__player__season")
    return proposals.order_by("booklet__player__pupil__sort_key", "booklet__serial")


def _apply(changes: RowChanges, proposal: Proposal) -> list[ProposedChange]:
    booklet = proposal.booklet
    saved = saving.saved_lines(booklet)
    proposed = changes_of(proposal, saved)
    lines = list(lines_after(proposed, saved).values())
    try:
        _fill(changes, booklet, lines)
    except LineRefusals as refusal:
        message = _("Booklet %(serial)s: %(message)s")
        raise Refusal(message % {"serial": booklet, "message": refusal.message}) from refusal
    # The paper may still be at the school, so this says nothing about its arrival.
    if proposal.finished:
        booklet.state = Booklet.State.ENTERED
        booklet.entered_at = booklet.entered_at or timezone.now()
    booklet.version += 1
    days = [booklet.player.season.starts_on, *(line.played_on for line in lines)]
    changes.touch(booklet.player.pupil_id, days)
    return proposed


def _fill(changes: RowChanges, booklet: Booklet, lines: list[Line]) -> None:
    saving.check_lines(booklet, lines, changes.calendar)
    if faults := saving.fill_booklet(changes, booklet, lines, whole=True):
        raise LineRefusals(faults)
