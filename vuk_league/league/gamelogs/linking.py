"""Which row each log tells of, and whether the two agree.

A log that was handed in for a row keeps it, or the row that counts in its place. The others are
matched afresh each time, so the order in which logs and booklets arrive makes no difference.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from django.db.models import QuerySet

from vuk_league.engine import Verdict
from vuk_league.league import codes, jobs
from vuk_league.league.chunks import chunks
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import GameLog, Mention, Pupil, Row
from vuk_league.results.games import Result, Seat
from vuk_league.results.matching import MAX_DAYS_APART

_OWNER = 0
_LINKED = ["row", "status", "played_on", "is_stale", "dismissed_at", "dismissed_by"]
Status = GameLog.Status


def relink(pupil_ids: Collection[int]) -> None:
    """Bring these pupils' logs up to date with their rows."""
    assert_locked()
    owners = _owners_of_logs({*pupil_ids, *_opponents_of_merged(pupil_ids)})
    for chunk in chunks(pupil_id for (pupil_id,) in owners):
        logs_of, rows_of = defaultdict(list), defaultdict(list)
        for log in GameLog.objects.filter(pupil__in=chunk).defer("text", "findings"):
            logs_of[log.pupil_id].append(log)
        rows = Row.objects.filter(pupil__in=logs_of).select_related("booklet", "verdict")
        for row in sorted(rows, key=_place):
            rows_of[row.pupil_id].append(row)
        written = {code for logs in logs_of.values() for log in logs for code in log.opponents}
        written |= {opponent.code for row in rows for opponent in row.opponents}
        known = codes.pupil_ids_by_code(written)
        # A code that belongs to nobody still tells one opponent from another.
        who = {code: known.get(code, -1 - code) for code in written}
        changed: list[GameLog] = []
        for pupil_id, logs in logs_of.items():
            found = _match(logs, rows_of[pupil_id], who)
            changed += (log for log in logs if _link(log, found.get(log), who))
        GameLog.objects.bulk_update(changed, _LINKED, 200)
        if any(log.is_stale for log in changed):
            jobs.enqueue("recheck", {})


def _opponents_of_merged(pupil_ids: Collection[int]) -> Iterator[int]:
    """An opponent's log may have one of a merged pupil's codes, and their row the other."""
    for pair in _merged_codes(pupil_ids):
        yield from Mention.objects.filter(code__in=pair).values_list("row__pupil", flat=True)


@compiled
def _merged_codes(pupil_ids: Ids) -> QuerySet[Pupil, Any]:
    merged = Pupil.objects.filter(merged_into__among=pupil_ids).order_by()
    return merged.values_list("code", "merged_into__code")


@compiled
def _owners_of_logs(pupil_ids: Ids) -> QuerySet[GameLog, Any]:
    return GameLog.objects.filter(pupil__among=pupil_ids).order_by().values_list("pupil").distinct()


def _place(row: Row) -> tuple[int, int, int]:
    return row.played_on.toordinal(), row.booklet.serial if row.booklet else 0, row.number


def _match(logs: list[GameLog], rows: list[Row], who: Mapping[int, int]) -> dict[GameLog, Row]:
    """At most one log a row: equal results first, and only on the same date unequal ones."""
    by_id = {row.pk: row for row in rows}
    found = {log: by_id[log.chosen_row_id] for log in logs if log.chosen_row_id in by_id}
    for log, row in found.items():
        lead = by_id.get(_counted_with(row) or row.pk)
        if lead and lead not in found.values():
            found[log] = lead
    against = defaultdict(list)
    for row in rows:
        if not _counted_with(row):
            against[frozenset(who[opponent.code] for opponent in row.opponents)].append(row)
    pairs = []
    for log in logs:
        for row in against[frozenset(who[code] for code in log.opponents)]:
            days = abs((row.played_on - log.played_on).days)
            agree = days <= MAX_DAYS_APART and _agree(log, row, who)
            if agree or days == 0:
                fit = (not agree, log.verdict != Verdict.VALID, days, _land_apart(log, row))
                pairs.append(((*fit, _place(row), log.pk), log, row))
    taken = set(found.values())
    for _fit, log, row in sorted(pairs, key=lambda pair: pair[0]):
        if log not in found and row not in taken:
            found[log] = row
            taken.add(row)
    return found


def _counted_with(row: Row) -> int | None:
    return row.verdict.counted_with_id if hasattr(row, "verdict") else None


def _land_apart(log: GameLog, row: Row) -> int:
    return abs(log.result[log.seat][0] - row.land) if log.result else 0


def _agree(log: GameLog, row: Row, who: Mapping[int, int]) -> bool:
    """The same land for everybody, and the same winners."""
    if len(log.result) != len(row.against) + 1:
        return False
    others = list(log.result)
    own = others.pop(log.seat)
    opponents = list(row.opponents)
    typed = log.opponents
    if log.chosen_row_id:  # nobody was asked which opponent sat where
        others.sort()
        opponents.sort(key=lambda opponent: (opponent.land, opponent.conceded))
        typed = [opponent.code for opponent in opponents]
    seats = (Seat(who[code], *figures) for code, figures in zip(typed, others, strict=True))
    replayed = Result.of([Seat(_OWNER, *own), *seats])
    seats = (Seat(who[it.code], it.land, it.conceded) for it in opponents)
    written = Result.of([Seat(_OWNER, row.land, row.conceded), *seats])
    lands = [[(seat.player, seat.land) for seat in it.seats] for it in (replayed, written)]
    return lands[0] == lands[1] and replayed.winners == written.winners


def _link(log: GameLog, row: Row | None, who: Mapping[int, int]) -> bool:
    """Returns whether that changed anything."""
    before = log.row_id, log.status, log.played_on
    if row and log.chosen_row_id and row.played_on != log.played_on:
        log.played_on, log.is_stale = row.played_on, True  # another season has other rulings
    status = _status(log, row, who)
    if status != log.status:
        log.dismissed_at = log.dismissed_by = None
    log.row, log.status = row, status
    return before != (log.row_id, log.status, log.played_on)


def _status(log: GameLog, row: Row | None, who: Mapping[int, int]) -> Status:
    if log.verdict == Verdict.INVALID:
        return Status.INVALID
    if log.verdict != Verdict.VALID:
        return Status.UNVERIFIED
    if not log.finished:
        return Status.UNFINISHED
    if row is None:
        return Status.WAITING
    return Status.CHECKED if _agree(log, row, who) else Status.CONTRADICTING
