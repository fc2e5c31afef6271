"""An organiser looks at a club's batch, and accepts or returns it."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, codes, mail
from vuk_league.league.access import Actor
from vuk_league.league.effects.previews import Intent
from vuk_league.league.entry import saving
from vuk_league.league.entry.proposals import ProposedChange, changes_of, proposed_lines
from vuk_league.league.entry.rows import Line, RowChanges
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Batch, Booklet, Proposal, Row, Verdict
from vuk_league.league.refusals import LineRefusals, Refusal, required_text
from vuk_league.league.seasons import calendar


@dataclass(frozen=True)
class BookletPreview:
    proposal: Proposal
    rows: list[tuple[ProposedChange, Verdict | None]]
    """Each change, with what the row would then be worth."""


def accepting(*, actor: Actor, batch: Batch, version: int) -> Intent[list[BookletPreview]]:
    """To preview `accept_batch`, and then to apply it as it was seen."""

    def make() -> list[BookletPreview]:
        changes = {p: changes_of(p, saving.saved_lines(p.booklet)) for p in _proposals(batch)}
        accept_batch(actor=actor, batch=Batch.objects.get(pk=batch.pk), version=version)
        judged = Verdict.objects.filter(
            row__booklet__in=[p.booklet_id for p in changes]
        ).select_related("row", "counted_with__booklet")
        verdicts = {(v.row.booklet_id, v.row.number): v for v in judged}
        return [
            BookletPreview(p, [(c, verdicts.get((p.booklet_id, c.number))) for c in found])
            for p, found in changes.items()
        ]

    def terms(booklets: list[BookletPreview]) -> object:
        return batch.pk, version, [change for each in booklets for change, _verdict in each.rows]

    def around() -> set[int]:
        proposals = _proposals(batch)
        lines = (change.after for p in proposals for change in changes_of(p, {}))
        named = (opponent.code for line in lines if line for opponent in line.opponents)
        owners = (proposal.booklet.player.pupil_id for proposal in proposals)
        return {*owners, *codes.pupil_ids_by_code(named).values()}

    return Intent(make, terms, around)


@write_lock()
def accept_batch(*, actor: Actor, batch: Batch, version: int) -> None:
    """Make the club's rows count. `version` is the one that the organiser has looked at."""
    access.require_organiser(actor)
    _require_undecided(batch)
    if version != batch.version:
        raise Refusal(_("The club has changed the batch since you opened it. Look at it again."))
    proposals = _proposals(batch)
    overtaken = [
        (proposal.booklet.serial, change.number)
        for proposal in proposals
        for change in changes_of(proposal, saving.saved_lines(proposal.booklet))
        if change.is_overtaken
    ]
    _apply(actor, batch, proposals)
    batch.proposals.all().delete()
    batch.note = ""
    _decide(actor, batch, Batch.State.ACCEPTED)
    context = {"season": batch.season, "count": len(proposals), "overtaken": overtaken}
    mail.mail_club(batch.club, template="batch_accepted", context=context)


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


def _proposals(batch: Batch) -> list[Proposal]:
    proposals = batch.proposals.select_related("booklet__player__pupil")
    return list(proposals.order_by("booklet__player__pupil__sort_key", "booklet__serial"))


def _apply(actor: Actor, batch: Batch, proposals: list[Proposal]) -> None:
    calendar.require_open(batch.season)
    changes = RowChanges(actor, Row.Source.TYPED)
    for proposal in proposals:
        booklet = proposal.booklet
        lines = list(proposed_lines(proposal, saving.saved_lines(booklet)).values())
        try:
            _fill(changes, booklet, lines)
        except LineRefusals as refusal:
            message = _("Booklet %(serial)s: %(message)s")
            raise Refusal(message % {"serial": booklet, "message": refusal.message}) from refusal
        changes.write()
        # The paper may still be at the school, so this says nothing about its arrival.
        if proposal.finished:
            booklet.state = Booklet.State.ENTERED
            booklet.entered_at = booklet.entered_at or timezone.now()
        booklet.version += 1
        access.save_as(actor, booklet)
        days = [booklet.player.season.starts_on, *(line.played_on for line in lines)]
        changes.touch(booklet.player.pupil_id, days)
    changes.finish()


def _fill(changes: RowChanges, booklet: Booklet, lines: list[Line]) -> None:
    saving.check_lines(booklet, lines)
    if faults := saving.fill_booklet(changes, booklet, lines, whole=True):
        raise LineRefusals(faults)
