"""An organiser settles a doubt, and can take that back."""

from collections.abc import Collection, Sequence

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Decision, Pin, Row, Season
from vuk_league.league.refusals import Refusal, required_text
from vuk_league.league.review.queue import lapsed_decisions
from vuk_league.league.seasons import calendar
from vuk_league.league.standings import arrears
from vuk_league.league.standings.derivation import derive
from vuk_league.results.judging import SCORING_STATUSES, Status


@write_lock()
def decide(
    *,
    actor: Actor,
    kind: Decision.Kind,
    rows: Sequence[Row],
    standing: Row | None = None,
    reason: str = "",
) -> Decision:
    """Decide on rows at the versions given. It replaces earlier decisions at odds with it.

    `standing` is the row whose version stands. One row alone can be let stand too.
    """
    access.require_organiser(actor)
    current = list(
        Row.objects.filter(pk__in=[row.pk for row in rows]).select_related("verdict", "pupil")
    )
    if not rows or {(r.pk, r.version) for r in current} != {(r.pk, r.version) for r in rows}:
        raise Refusal(_("One of these rows has been changed meanwhile. Look at the case again."))
    if kind == Decision.Kind.VOID or reason:
        missing = _("Say why the game is void.")
        reason = required_text(reason, field="reason", limit=300, missing=missing)

    if not all(hasattr(row, "verdict") for row in current):
        arrears.require_none()
    for replaced in _rivals(kind, current):
        undo_decision(actor=actor, decision=replaced)
    for row in current:
        row.verdict.refresh_from_db()
    if kind == Decision.Kind.APART:
        _require_one_player(current)
    elif kind != Decision.Kind.VOID:
        _require_one_case(kind, current, standing)

    decision = Decision.objects.create(kind=kind, reason=reason, made_by=access.user_of(actor))
    Pin.objects.bulk_create(
        Pin(decision=decision, row=row, row_version=row.version, stands=row == standing)
        for row in current
    )
    derive_rows(current)
    return decision


@write_lock()
def undo_decision(*, actor: Actor, decision: Decision) -> None:
    access.require_organiser(actor)
    decision.refresh_from_db()
    if decision.undone_at is None:
        decision.undone_at, decision.undone_by = timezone.now(), access.user_of(actor)
        decision.save()
        derive_rows(list(Row.objects.filter(pins__decision=decision).select_related("verdict")))


@write_lock()
def restore_decision(*, actor: Actor, decision: Decision) -> None:
    """Bring back a decision that was taken back or replaced."""
    access.require_organiser(actor)
    rows = list(Row.objects.filter(pins__decision=decision).select_related("verdict"))
    if any(rival != decision for rival in _rivals(decision.kind, rows)):
        raise Refusal(_("A later decision has replaced this one. Undo that first."))
    Decision.objects.filter(pk=decision.pk).update(undone_at=None, undone_by=None)
    derive_rows(rows)


def _rivals(kind: str, rows: Sequence[Row]) -> list[Decision]:
    """A row has one decision on what it is worth. That it is a game of its own holds beside it."""
    lapsed = set(lapsed_decisions().filter(pins__row__in=rows))
    earlier = Decision.objects.filter(pins__row__in=rows, undone_at=None)
    return [
        decision
        for decision in earlier.annotate(shared=Count("pins")).order_by("pk")
        if (decision.kind == Decision.Kind.APART) == (kind == Decision.Kind.APART)
        or decision.shared > 1
        or decision in lapsed
    ]


def _require_one_player(rows: Sequence[Row]) -> None:
    if len(rows) == 1 or len({row.pupil_id for row in rows}) > 1:
        raise Refusal(_("This row is not counted with another."))


def _require_one_case(kind: Decision.Kind, rows: Sequence[Row], standing: Row | None) -> None:
    if any(row.verdict.status not in (*SCORING_STATUSES, Status.RETOLD) for row in rows):
        raise Refusal(_("A held or waiting row can only be mended or made void."))
    cases = {
        (row.verdict.season_id, *sorted([row.pupil.code, *row.verdict.opponents])) for row in rows
    }
    if len(cases) > 1:
        raise Refusal(_("These rows are not about the same players in the same season."))
    if kind == Decision.Kind.VERSION and standing not in rows:
        raise Refusal(_("Choose the version that stands."))
    leads = {row.verdict.counted_with_id or row.pk for row in rows}
    if kind == Decision.Kind.VERSION and len({row.pupil_id for row in rows}) < len(leads):
        raise Refusal(_("One game has at most one row from each player."))


def derive_rows(rows: Collection[Row]) -> None:
    for season in Season.objects.filter(pk__in={row.verdict.season_id for row in rows}):
        calendar.require_open(season)
        derive(season, {row.pupil_id for row in rows})
