"""A club types its own booklets, and sends the batch to the organiser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.entry import saving
from vuk_league.league.entry.rows import Line
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Batch, Booklet, Club, Proposal, Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import calendar
from vuk_league.results import retelling
from vuk_league.results.games import Medium, Source, Telling


@dataclass(frozen=True)
class ProposedChange:
    """One provisional row. Without `after`, the row is to be removed."""

    number: int
    current: Line | None
    after: Line | None
    is_overtaken: bool
    """An organiser has changed the row, or typed its game, since the club did. Theirs stays."""
    typed_as: Line | None = None
    """The organiser's row for the same game, if it has another number."""


def changes_of(proposal: Proposal, saved: Mapping[int, Line]) -> list[ProposedChange]:
    """What the proposal would still change in a booklet that holds the `saved` lines."""
    changes = []
    club = {line.number: line for line in map(Line.from_json, proposal.unchanged)}
    desk = dict(saved)
    for pair in proposal.changes:
        before, after = (data and Line.from_json(data) for data in pair)
        number = (before or after).number
        current = saved.get(number)
        if after:
            club[number] = after
        if current != after:
            changes.append(ProposedChange(number, current, after, is_overtaken=current != before))
            if current == before:
                desk.pop(number, None)
    moved = _in_other_rows(club, desk)
    return [
        replace(change, is_overtaken=True, typed_as=moved[change.number])
        if change.number in moved
        else change
        for change in changes
    ]


def _in_other_rows(club: Mapping[int, Line], desk: Mapping[int, Line]) -> dict[int, Line]:
    """By the number of a club's row, the desk's row elsewhere that tells of the same game.

    Two people have typed one paper, so each of them is a source of their own.
    """
    agreed = {number for number, line in club.items() if desk.get(number) == line}
    ours, theirs = (
        {number: line for number, line in side.items() if number not in agreed}
        for side in (club, desk)
    )
    copied = {line.game for line in ours.values()} & {line.game for line in theirs.values()}
    for number in ours.keys() & theirs.keys():
        one, other = ours[number], theirs[number]
        if one.meeting == other.meeting and not {one.game, other.game} & copied:
            del ours[number], theirs[number]
    tellings = [
        Telling(sign * number, 0, line.played_on, 0, number, line.result, Source(medium))
        for side, sign, medium in ((theirs, -1, Medium.BOOKLET), (ours, 1, Medium.IMPORT))
        for number, line in side.items()
    ]
    return {
        found.others[0].number: theirs[found.lead.number]
        for found in retelling.pair(tellings)
        if found.others[0].number != found.lead.number
    }


def proposed_lines(proposal: Proposal | None, saved: Mapping[int, Line]) -> dict[int, Line]:
    """The booklet as it would be if the proposal were accepted."""
    return lines_after(changes_of(proposal, saved) if proposal else (), saved)


def lines_after(changes: Sequence[ProposedChange], saved: Mapping[int, Line]) -> dict[int, Line]:
    lines: dict[int, Line | None] = dict(saved)
    for change in changes:
        if not change.is_overtaken:
            lines[change.number] = change.after
    return {number: line for number, line in sorted(lines.items()) if line}


def proposal_of(booklet: Booklet) -> Proposal | None:
    return Proposal.objects.filter(booklet=booklet).select_related("batch").first()


def version_of(booklet: Booklet, proposal: Proposal | None) -> str:
    """Changes whenever a colleague or an organiser saves the booklet."""
    return f"{booklet.version}.{proposal.version if proposal else 0}"


def is_finished(booklet: Booklet, proposal: Proposal | None) -> bool:
    return booklet.state == Booklet.State.ENTERED or bool(proposal and proposal.finished)


def undecided_batches() -> QuerySet[Batch]:
    return Batch.objects.exclude(state=Batch.State.ACCEPTED)


@write_lock()
def propose_rows(
    *,
    actor: Actor,
    booklet: Booklet,
    version: str,
    lines: Sequence[Line],
    finished: bool,
    pass_warnings: bool = False,
    as_printed: bool = False,
) -> None:
    """As `entry.save_booklet`, but into the club's batch."""
    booklet.refresh_from_db()
    player = booklet.player
    access.require_booklet(actor, booklet)
    calendar.require_open(player.season)
    proposal = proposal_of(booklet)
    saved = saving.saved_lines(booklet)
    passed = proposed_lines(proposal, saved).values()
    if version != version_of(booklet, proposal):
        is_entered = booklet.state == Booklet.State.ENTERED
        is_same = set(lines) == set(passed) and (
            is_entered or finished == is_finished(booklet, proposal)
        )
        raise saving.AlreadySaved if is_same else saving.StaleBooklet
    saving.check_lines(booklet, lines)
    if not pass_warnings and (
        warnings := saving.warnings_for(actor, booklet, lines, passed=passed, as_printed=as_printed)
    ):
        raise saving.Warnings(warnings)

    typed = {line.number: line for line in lines}
    changes = [
        [_json(saved.get(number)), _json(typed.get(number))]
        for number in sorted(saved.keys() | typed.keys())
        if saved.get(number) != typed.get(number)
    ]
    finished = finished and booklet.state != Booklet.State.ENTERED
    batch = _batch_of(player.pupil.club, player.season)
    if proposal:
        _move(proposal, batch)
        proposal.delete()
    batch.version += 1
    if changes or finished:
        batch.proposals.create(
            booklet=booklet,
            changes=changes,
            unchanged=[line.as_json() for line in lines if line == saved.get(line.number)],
            finished=finished,
            version=batch.version,
        )
    elif not batch.proposals.exists():
        batch.state = Batch.State.OPEN
    batch.save()


@write_lock()
def send_batch(*, actor: Actor, club: Club, season: Season) -> None:
    """Ask the organiser to accept it. The club may go on typing into it until they do."""
    access.require_club(actor, club)
    batch = _batch_of(club, season)
    for proposal in to_send(club, season):
        _move(proposal, batch)
    if not batch.proposals.exists():
        raise Refusal(_("There is nothing to send: type a booklet first."))
    if batch.state != Batch.State.SENT:
        batch.state, batch.note = Batch.State.SENT, ""
        batch.sent_at, batch.sent_by = timezone.now(), access.user_of(actor)
    batch.save()


def to_send(club: Club, season: Season) -> QuerySet[Proposal]:
    """What the club has typed, and what a former club typed for its pupils but did not send."""
    return _provisional(club).filter(batch__season=season)


def provisional_by_season(club: Club) -> dict[Season, int]:
    """How many of the club's typed booklets do not count yet, whether sent or not."""
    counts = dict(_provisional(club).values_list("batch__season").annotate(Count("pk")))
    return {season: counts[season.pk] for season in Season.objects.filter(pk__in=counts)}


def _provisional(club: Club) -> QuerySet[Proposal]:
    inherited = Q(booklet__in=access.booklets_of(club)) & ~Q(batch__state=Batch.State.SENT)
    return Proposal.objects.filter(Q(batch__club=club) | inherited)


def _move(proposal: Proposal, batch: Batch) -> None:
    """Out of a former club's batch. The caller saves `batch`."""
    former = proposal.batch
    if former == batch:
        return
    # Past the proposal's too, or a tab opened before the move could pass for current.
    batch.version = max(batch.version, proposal.version) + 1
    proposal.batch = batch
    proposal.save(update_fields=["batch"])
    former.version += 1
    if not former.proposals.exists():
        former.state = Batch.State.OPEN
    former.save()


def _batch_of(club: Club, season: Season) -> Batch:
    return undecided_batches().get_or_create(club=club, season=season)[0]


def _json(line: Line | None) -> dict[str, Any] | None:
    return line.as_json() if line else None
