"""An organiser looks at a club's batch, and accepts or returns it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, mail
from vuk_league.league.access import Actor
from vuk_league.league.entry import saving
from vuk_league.league.entry.proposals import ProposedChange, changes_of, proposed_lines
from vuk_league.league.entry.rows import Line, RowChanges
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Award, Batch, Booklet, Player, Proposal, Row, Standing, Verdict
from vuk_league.league.refusals import LineRefusals, Refusal, required_text
from vuk_league.league.seasons import calendar


@dataclass(frozen=True)
class BookletPreview:
    proposal: Proposal
    rows: list[tuple[ProposedChange, Verdict | None]]
    """Each change, with what the row would then be worth."""


@dataclass(frozen=True)
class PlayerEffect:
    """On one player, who may be an opponent from another club."""

    player: Player
    points_before: Decimal
    points_after: Decimal
    cards_gained: list[str]
    cards_lost: list[str]


@dataclass(frozen=True)
class BatchPreview:
    booklets: list[BookletPreview]
    effects: list[PlayerEffect]
    codes: set[int]
    """Of the opponents in the changed rows."""


@write_lock()
def preview_batch(*, actor: Actor, batch: Batch) -> BatchPreview:
    """Accepts the batch, looks, and takes it all back."""
    access.require_organiser(actor)
    _require_undecided(batch)
    proposals = _proposals(batch)
    changes = {p: changes_of(p, saving.saved_lines(p.booklet)) for p in proposals}
    named = {
        opponent.code
        for found in changes.values()
        for change in found
        for line in (change.current, change.after)
        for opponent in (line.opponents if line else ())
    }
    owners = {proposal.booklet.player.pupil.code for proposal in proposals}
    players = list(
        batch.season.players.filter(pupil__code__in=named | owners)
        .select_related("pupil", "club__school")
        .order_by("pupil__sort_key")
    )
    points, cards = _fortunes(players)
    _apply(actor, batch, proposals)
    new_points, new_cards = _fortunes(players)
    verdicts = {
        (verdict.row.booklet_id, verdict.row.number): verdict
        for verdict in Verdict.objects.filter(row__booklet__proposal__batch=batch).select_related(
            "row"
        )
    }
    transaction.set_rollback(True)
    return BatchPreview(
        [
            BookletPreview(p, [(c, verdicts.get((p.booklet_id, c.number))) for c in changes[p]])
            for p in proposals
        ],
        [
            PlayerEffect(
                player,
                points[key],
                new_points[key],
                sorted(card for _pk, card in new_cards[key] - cards[key]),
                sorted(card for _pk, card in cards[key] - new_cards[key]),
            )
            for player in players
            for key in [player.pupil_id]
            if (points[key], cards[key]) != (new_points[key], new_cards[key])
        ],
        named,
    )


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
        changes.touch(booklet.player.pupil_id, (line.played_on for line in lines))
    changes.finish()


def _fill(changes: RowChanges, booklet: Booklet, lines: list[Line]) -> None:
    saving.check_lines(booklet, lines)
    if faults := saving.fill_booklet(changes, booklet, lines, whole=True):
        raise LineRefusals(faults)


def _fortunes(
    players: Collection[Player],
) -> tuple[dict[int, Decimal], dict[int, set[tuple[int, str]]]]:
    """Each pupil's points and cards."""
    points: dict[int, Decimal] = defaultdict(Decimal)
    points.update(
        Standing.objects.filter(player__in=players).values_list("player__pupil", "points")
    )
    cards = defaultdict(set)
    for award in Award.objects.filter(pupil__in=[p.pupil_id for p in players], entitled=True):
        cards[award.pupil_id].add((award.pk, award.card))
    return points, cards
