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
from vuk_league.league.lock import ledger
from vuk_league.league.models import ADMITTED, Row, Ruling, Season, Settlement
from vuk_league.league.refusals import Refusal
from vuk_league.league.review import decisions
from vuk_league.league.review.cases import Case, Subject, load_case
from vuk_league.league.seasons import calendar


class Choice(StrEnum):
    """Some take a `which`, as said for each."""

    STAND = "stand"
    """The version of the case's row at this index."""
    SEPARATE = "separate"
    VOID = "void"
    VOID_ROW = "void-row"
    """Only the row at this index."""
    VOID_COPY = "void-copy"
    """Of a repeat, the rows of the first booklet (0) or the second (1)."""
    MEND = "mend"
    """Put this code in place of the wrong one."""
    DROP = "drop"
    """The rulings on the rows, which are then judged like any other."""
    PASS = "pass"
    """Of a repeat or a flagged log: the rows stay as they are."""


@ledger()
def settle(
    *,
    actor: Actor,
    season: Season,
    subject: Subject,
    key: int,
    seen: str,
    choice: Choice,
    which: int = 0,
    reason: str = "",
) -> Settlement:
    """`seen` is the case's, from when the organiser looked at it."""
    case = load_case(actor, season, subject, key)
    calendar.require_open(season)
    if not (case.rows or case.log) or case.seen != seen:
        raise Refusal(_("This case has changed since you opened it. Look at it again."))
    settlement = Settlement(
        season=season,
        row=next(iter(case.rows), None),
        repeat=case.repeat,
        log=case.log,
        made_by=access.user_of(actor),
    )

    def rule(kind: Ruling.Kind, rows: Sequence[Row], standing: Row | None = None) -> None:
        settlement.kind = Settlement.Kind.RULED
        settlement.ruling = decisions.rule(
            actor=actor,
            kind=kind,
            rows=rows,
            standing=standing,
            reason=reason or _usual_reason(choice),
        )

    match choice:
        case Choice.STAND if which in range(len(case.rows)):
            settlement.row = case.rows[which]
            rule(Ruling.Kind.VERSION, case.rows, case.rows[which])
        case Choice.SEPARATE:
            rule(Ruling.Kind.SEPARATE, case.rows)
        case Choice.VOID:
            rule(Ruling.Kind.VOID, case.rows)
        case Choice.VOID_ROW if which in range(len(case.rows)):
            settlement.row = case.rows[which]
            rule(Ruling.Kind.VOID, [case.rows[which]])
        case Choice.VOID_COPY if which in range(len(case.copies)):
            settlement.row = case.copies[which][0]
            rule(Ruling.Kind.VOID, case.copies[which])
        case Choice.MEND if case.wrong_code is not None:
            settlement.kind = Settlement.Kind.MENDED
            settlement.old_code, settlement.new_code = case.wrong_code, which
            _mend(actor, season, case, which)
        case Choice.DROP if case.rulings:
            settlement.kind = Settlement.Kind.DROPPED
            for ruling in case.rulings:
                decisions.undo_ruling(actor=actor, ruling=ruling)
        case Choice.PASS if case.repeat or case.log:
            settlement.kind = Settlement.Kind.PASSED
        case _:
            raise Refusal(_("That is not one of this case's choices."))
    if case.log:
        flags.dismiss_log(actor=actor, log=case.log)
    settlement.save()
    before = Ruling.objects.filter(pk__in=[ruling.pk for ruling in case.rulings])
    settlement.replaced.set(before.exclude(undone_at=None))
    return settlement


@ledger()
def undo_settlement(*, actor: Actor, settlement: Settlement) -> None:
    """Back to how it was, with the rulings that the settlement replaced."""
    access.require_organiser(actor)
    settlement.refresh_from_db()
    calendar.require_open(settlement.season)
    if settlement.undone_at:
        raise Refusal(_("This has been undone already."))
    if ruling := settlement.ruling:
        ruling.refresh_from_db()
        if ruling.undone_at:
            raise Refusal(_("A later decision has replaced this one. Undo that first."))
        decisions.undo_ruling(actor=actor, ruling=ruling)
    for replaced in settlement.replaced.all():
        decisions.restore_ruling(actor=actor, ruling=replaced)
    if settlement.old_code is not None and settlement.new_code is not None:
        _swap_code(actor, settlement.row, settlement.new_code, settlement.old_code)
    if settlement.log:
        flags.undo_dismissal(actor=actor, log=settlement.log)
    settlement.undone_at = timezone.now()
    settlement.save()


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
    _swap_code(actor, case.rows[0], case.wrong_code, code)


def _swap_code(actor: Actor, row: Row | None, old: int | None, new: int) -> None:
    row = Row.objects.filter(pk=row.pk).first() if row else None
    if row is None or all(seat.code != old for seat in row.opponents):
        raise Refusal(_("The row has been changed since. Correct it in its booklet."))
    seats = tuple(seat._replace(code=new) if seat.code == old else seat for seat in row.opponents)
    line = replace(Line.of(row), opponents=seats)
    saving.correct_row(actor=actor, row=row, version=row.version, line=line)
