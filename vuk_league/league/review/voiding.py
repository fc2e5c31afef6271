"""Making many of a player's or a team's rows void in one step, and taking that back.

Such a row earns nothing. It still confirms an opponent's row, and contradicts none.
"""

from collections.abc import Collection
from datetime import date

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.effects.previews import Intent
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Player, Pupil, Row, Team, Verdict, Voiding
from vuk_league.league.models.sanctions import MAX_REASON_LENGTH
from vuk_league.league.refusals import Refusal, required_text
from vuk_league.league.review import decisions, trail
from vuk_league.results.judging import Status

MAX_ROWS = 2000


def voidable(
    entry: Player | Team,
    selection: str = "all",
    *,
    first_day: date | None = None,
    last_day: date | None = None,
    opponent: int | None = None,
) -> QuerySet[Verdict]:
    """Each game once: a row that is counted with another goes with that one."""
    found = trail.rows_of(entry, selection).exclude(status__in=[Status.VOID, Status.RETOLD])
    if opponent:
        records = Pupil.objects.filter(Q(code=opponent) | Q(merged_into__code=opponent))
        codes = [opponent, *records.values_list("code", flat=True)]
        found = found.filter(row__in=Row.objects.filter(mentions__code__in=codes))
    return found.filter(row__played_on__range=(first_day or date.min, last_day or date.max))


def voidings_of(entry: Player | Team) -> QuerySet[Voiding]:
    """The latest first, each with its `size`."""
    own = Voiding.objects.filter(rows__in=trail.rows_of(entry).values("row"))
    found = Voiding.objects.filter(pk__in=own).annotate(size=Count("rows"))
    return found.select_related("made_by").order_by("-pk")


@write_lock()
def void_rows(*, actor: Actor, rows: Collection[Row], reason: str) -> Voiding:
    access.require_organiser(actor)
    if not rows:
        raise Refusal(_("Tick at least one row."), field="rows")
    if len(rows) > MAX_ROWS:
        raise Refusal(_("At most %s rows can be made void at once.") % MAX_ROWS, field="rows")
    missing = _("Say why these rows are void.")
    reason = required_text(reason, field="reason", limit=MAX_REASON_LENGTH, missing=missing)
    ids = {row.pk for row in rows}
    current = Row.objects.filter(pk__in=ids).exclude(verdict__status=Status.VOID)
    if current.count() < len(ids):
        raise rows_have_changed()
    voiding = Voiding.objects.create(reason=reason, made_by=access.user_of(actor))
    copies = Verdict.objects.filter(counted_with__in=ids).values_list("row", flat=True)
    voiding.rows.add(*ids, *copies)
    decisions.derive_rows(list(voiding.rows.select_related("verdict")))
    return voiding


def voiding_rows(*, actor: Actor, rows: Collection[Row], reason: str) -> Intent[Voiding]:
    """To preview `void_rows`, and then to apply it as it was seen."""
    return Intent(
        make=lambda: void_rows(actor=actor, rows=rows, reason=reason),
        terms=lambda voiding: list(voiding.rows.order_by("pk").values_list("pk", "version")),
        around=lambda: {row.pupil_id for row in rows},
    )


@write_lock()
def undo_voiding(*, actor: Actor, voiding: Voiding) -> None:
    access.require_organiser(actor)
    rows = list(voiding.rows.select_related("verdict"))
    Voiding.objects.filter(pk=voiding.pk).delete()
    decisions.derive_rows(rows)


def rows_have_changed() -> Refusal:
    return Refusal(
        _("Some of these rows have been made void or removed meanwhile. Look at them again."),
        field="rows",
    )
