"""Settling a case, and taking that back."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, codes
from vuk_league.league.access import Actor
from vuk_league.league.codes import wrong_code
from vuk_league.league.entry import saving
from vuk_league.league.entry.rows import Line
from vuk_league.league.gamelogs import flags
from vuk_league.league.lock import write_lock
from vuk_league.league.models import ADMITTED, Decision, Resolution, Row, Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.review import decisions
from vuk_league.league.review.cases import Case, CaseSubject, load_case, told_with
from vuk_league.league.review.suspects import clear_suspicion
from vuk_league.league.seasons import calendar
from vuk_league.league.standings import screening


class Choice(StrEnum):
    """Some take a `which`, as said for each."""

    STAND = "stand"
    """The version of the case's row at this index."""
    SEPARATE = "separate"
    APART = "apart"
    """The row at this index, and those that count once with it, each count."""
    VOID = "void"
    VOID_ROW = "void-row"
    """Only the row at this index, and those that count once with it."""
    VOID_COPY = "void-copy"
    """Of a repeat, the rows of the first booklet (0) or the second (1)."""
    MEND = "mend"
    """Put this code in place of the wrong one."""
    DROP = "drop"
    """The decisions on the rows, which are then judged like any other."""
    PASS = "pass"
    """Of a repeat or a flagged log: the rows stay as they are."""
    CLEAR = "clear"
    """Of a suspicion."""


@write_lock()
def settle(
    *,
    actor: Actor,
    season: Season,
    subject: CaseSubject,
    key: int,
    seen: str,
    choice: Choice,
    which: int = 0,
    reason: str = "",
) -> Resolution:
    """`seen` is the case's, from when the organiser looked at it."""
    if (subject, choice) == (CaseSubject.SUSPICION, Choice.CLEAR):
        return clear_suspicion(actor=actor, season=season, key=key, seen=seen)
    case = load_case(actor, season, subject, key)
    calendar.require_open(season)
    if not (case.rows or case.log) or case.seen != seen:
        raise Refusal(_("This case has changed since you opened it. Look at it again."))
    resolution = Resolution(
        season=season,
        row=next(iter(case.rows), None),
        repeat=case.repeat,
        log=case.log,
        made_by=access.user_of(actor),
    )

    def decide(kind: Decision.Kind, rows: Sequence[Row], standing: Row | None = None) -> None:
        resolution.kind = Resolution.Kind.DECIDED
        resolution.decision = decisions.decide(
            actor=actor,
            kind=kind,
            rows=rows,
            standing=standing,
            reason=reason or _usual_reason(choice),
        )

    match choice:
        case Choice.STAND if which in range(len(case.rows)):
            resolution.row = case.rows[which]
            decide(Decision.Kind.VERSION, case.rows, case.rows[which])
        case Choice.SEPARATE:
            decide(Decision.Kind.SEPARATE, case.leads)
        case Choice.APART if which in range(len(case.rows)):
            resolution.row = case.rows[which]
            decide(Decision.Kind.APART, told_with(case.rows[which]))
        case Choice.VOID:
            decide(Decision.Kind.VOID, case.rows)
        case Choice.VOID_ROW if which in range(len(case.rows)):
            resolution.row = case.rows[which]
            decide(Decision.Kind.VOID, told_with(case.rows[which]))
        case Choice.VOID_COPY if which in range(len(case.copies)):
            resolution.row = case.copies[which][0]
            decide(Decision.Kind.VOID, case.copies[which])
        case Choice.MEND if case.wrong_code is not None:
            resolution.kind = Resolution.Kind.MENDED
            resolution.old_code, resolution.new_code = case.wrong_code, which
            _mend(actor, season, case, which)
        case Choice.DROP if case.decisions:
            resolution.kind = Resolution.Kind.DROPPED
            for decision in case.decisions:
                decisions.undo_decision(actor=actor, decision=decision)
        case Choice.PASS if case.repeat or case.log:
            resolution.kind = Resolution.Kind.PASSED
        case _:
            raise Refusal(_("That is not one of this case's choices."))
    if case.log:
        flags.dismiss_log(actor=actor, log=case.log)
    resolution.save()
    before = Decision.objects.filter(pk__in=[decision.pk for decision in case.decisions])
    resolution.replaced.set(before.exclude(undone_at=None))
    return resolution


@write_lock()
def undo_resolution(*, actor: Actor, resolution: Resolution) -> None:
    """Back to how it was, with the decisions that the resolution replaced."""
    access.require_organiser(actor)
    resolution.refresh_from_db()
    if resolution.kind != Resolution.Kind.CLEARED:
        calendar.require_open(resolution.season)
    if resolution.undone_at:
        raise Refusal(_("This has been undone already."))
    if decision := resolution.decision:
        decision.refresh_from_db()
        if decision.undone_at:
            raise Refusal(_("A later decision has replaced this one. Undo that first."))
        decisions.undo_decision(actor=actor, decision=decision)
    for replaced in resolution.replaced.all():
        decisions.restore_decision(actor=actor, decision=replaced)
    if resolution.old_code is not None and resolution.new_code is not None:
        _unmend(actor, resolution, resolution.old_code, resolution.new_code)
    if resolution.log:
        flags.undo_dismissal(actor=actor, log=resolution.log)
    resolution.undone_at = timezone.now()
    resolution.save()
    screening.follow(resolution)


def _usual_reason(choice: Choice) -> str:
    """So that one key is enough to make a game void."""
    if choice == Choice.VOID_COPY:
        return _("It was typed in twice.")
    return _("The game could not be verified.") if choice in (Choice.VOID, Choice.VOID_ROW) else ""


def _mend(actor: Actor, season: Season, case: Case, code: int) -> None:
    if not codes.is_player_code(code):
        raise Refusal(wrong_code(code), field="code")
    pupil_id = codes.pupil_ids_by_code([code]).get(code, 0)
    if not season.players.filter(pupil=pupil_id, admission__in=ADMITTED).exists():
        message = _("No player of %(season)s has the code %(code)s.")
        raise Refusal(message % {"season": season, "code": code}, field="code")
    for row in case.rows:
        _swap_code(actor, row, case.wrong_code, code)


def _unmend(actor: Actor, resolution: Resolution, old: int, new: int) -> None:
    """The row, and those of its copies that were mended with it."""
    row = resolution.row
    copies = [copy for copy in told_with(row) if copy != row and _had(copy, old)] if row else []
    for mended in (row, *copies):
        _swap_code(actor, mended, new, old)


def _had(row: Row, code: int) -> bool:
    before = row.history.filter(version=row.version - 1).values_list("against", flat=True)
    return any(seat[0] == code for seats in before for seat in seats)


def _swap_code(actor: Actor, row: Row | None, old: int | None, new: int) -> None:
    row = Row.objects.filter(pk=row.pk).first() if row else None
    if row is None or all(seat.code != old for seat in row.opponents):
        raise Refusal(_("The row has been changed since. Correct it in its booklet."))
    seats = tuple(seat._replace(code=new) if seat.code == old else seat for seat in row.opponents)
    line = replace(Line.of(row), opponents=seats)
    saving.correct_row(actor=actor, row=row, version=row.version, line=line)
