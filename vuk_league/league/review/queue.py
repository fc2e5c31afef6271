"""Which cases are open, and which of them matter most.

Only the rows in question are read, so the cost follows the queue's length and not the season's.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from vuk_league.league.chunks import chunks
from vuk_league.league.gamelogs.flags import logs_to_review
from vuk_league.league.models import (
    Award,
    Decision,
    Membership,
    Pin,
    Player,
    Repeat,
    Resolution,
    Row,
    Season,
    Suspicion,
)
from vuk_league.league.review.stakes import OpenRow, Stake, stakes
from vuk_league.results.judging import Reason, Status


class Concern(StrEnum):
    SUSPECT = "suspect"
    SUSPECT_CLUB = "suspect-club"
    DOUBTED = "doubted"
    TWO_OUTCOMES = "two-outcomes"
    HELD = "held"
    WAITING = "waiting"
    ODD_SUM = "odd-sum"
    REPEAT = "repeat"
    LAPSED = "lapsed"
    LOG = "log"


SUSPICIONS = (Concern.SUSPECT, Concern.SUSPECT_CLUB)
CONCERNS = {
    Concern.SUSPECT: _("Suspicious player"),
    Concern.SUSPECT_CLUB: _("Suspicious club"),
    Concern.DOUBTED: _("Doubted"),
    Concern.TWO_OUTCOMES: _("Told twice, differently"),
    Concern.HELD: _("Held"),
    Concern.WAITING: _("Waiting row"),
    Concern.ODD_SUM: _("Odd sum"),
    Concern.REPEAT: _("Repeated booklet"),
    Concern.LAPSED: _("Lapsed decision"),
    Concern.LOG: _("Flagged game log"),
}


class Ticket(NamedTuple):
    """A place in the queue. `subject` is the key of a row, repeat, decision, log or suspicion."""

    concern: Concern
    subject: int
    stake: Stake = Stake.NONE


def tickets(season: Season) -> list[Ticket]:
    """Suspects first; then what could move a top place, then a card; otherwise the oldest first.

    A log is no reason to doubt a game on which the booklets agree, so such a one comes last.
    """
    found = open_cases(season)
    at_stake = stakes(season, {row for rows in found.values() for row in rows})
    agreed = {
        key
        for key, rows in found.items()
        if key[0] is Concern.LOG and any(row.status == Status.CONFIRMED for row in rows)
    }
    weighed = (
        Ticket(*key, max((at_stake[row.pupil_id] for row in rows), default=Stake.NONE))
        for key, rows in found.items()
        if key not in agreed
    )
    ordered = sorted(
        weighed, key=lambda it: (-it.stake, it.concern is Concern.LOG, it.subject, it.concern)
    )
    return [*_suspects(season), *ordered, *(Ticket(*key) for key in sorted(agreed))]


def _suspects(season: Season) -> Iterator[Ticket]:
    """Clubs, and then the players with the most points."""
    by_points = F("player__standing__points").desc(nulls_first=True)
    for key, club_id in open_suspicions(season).order_by(by_points, "pk").values_list("pk", "club"):
        yield Ticket(Concern.SUSPECT_CLUB if club_id else Concern.SUSPECT, key)


def open_cases(season: Season) -> dict[tuple[Concern, int], list[OpenRow]]:
    """Each case with its rows. A game is one case, however many of its rows are in question."""
    cases: dict[tuple[Concern, int], list[OpenRow]] = defaultdict(list)
    verdicts = season.verdicts.all()

    lapsed = verdicts.filter(row__pins__decision__in=lapsed_decisions())
    for decision_id, row in _open_rows(lapsed, "row__pins__decision"):
        cases[Concern.LAPSED, decision_id].append(row)
    taken = {row.id for rows in cases.values() for row in rows}

    games: dict[int, Concern] = {}
    disputed = verdicts.filter(status=Status.RETOLD, reason=Reason.TOLD_OTHERWISE)
    for concern, found in (
        (Concern.DOUBTED, verdicts.filter(status=Status.DOUBTED)),
        (Concern.TWO_OUTCOMES, verdicts.filter(row__in=disputed.values("counted_with"))),
        (Concern.HELD, verdicts.filter(status=Status.HELD)),
        (Concern.WAITING, verdicts.filter(status=Status.WAITING)),
        (Concern.ODD_SUM, verdicts.filter(odd_sum=True)),
    ):
        # A game bears the key of its first row.
        for game, row in _open_rows(found, Coalesce("game", "row", output_field=Row._meta.pk)):
            if row.id not in taken:
                taken.add(row.id)
                cases[games.setdefault(game, concern), game].append(row)

    repeats = dict(open_repeats().filter(second__player__season=season).values_list("pk", "second"))
    for repeat_id, rows in _rows_of_booklets(season, repeats):
        cases[Concern.REPEAT, repeat_id] = rows

    logs = logs_to_review(season)
    cases |= {(Concern.LOG, log_id): [] for log_id in logs.values_list("pk", flat=True)}
    for log_id, row in _open_rows(verdicts.filter(row__logs__in=logs), "row__logs"):
        cases[Concern.LOG, log_id].append(row)
    return cases


def open_suspicions(season: Season) -> QuerySet[Suspicion]:
    """Those of a closed season matter only while a card waits."""
    suspicions = season.suspicions.open()
    if not season.is_closed:
        return suspicions
    held = Award.objects.on_hold().values("pupil")
    clubs = Player.objects.filter(season=season, pupil__in=held).values("club")
    teams = Membership.objects.filter(player__pupil__in=held).values("team")
    members = Membership.objects.filter(team__in=teams).values("player")
    hosts = season.events.filter(participants__pupil__in=held).values("club")
    return suspicions.filter(
        Q(player__pupil__in=held) | Q(player__in=members) | Q(club__in=clubs) | Q(club__in=hosts)
    )


def lapsed_decisions() -> QuerySet[Decision]:
    """Those with a row that has been changed or removed since."""
    moved = Pin.objects.filter(Q(row=None) | Q(row__version__gt=F("row_version")))
    return Decision.objects.filter(Exists(moved.filter(decision=OuterRef("pk"))), undone_at=None)


def open_repeats() -> QuerySet[Repeat]:
    settled = Resolution.objects.filter(
        repeat=OuterRef("pk"), undone_at=None, decision__undone_at=None
    )
    return Repeat.objects.filter(~Exists(settled))


def _rows_of_booklets(
    season: Season, booklets: dict[int, int]
) -> Iterator[tuple[int, list[OpenRow]]]:
    rows = defaultdict(list)
    for chunk in chunks(set(booklets.values())):
        found = season.verdicts.filter(row__booklet__in=chunk)
        for booklet_id, row in _open_rows(found, "row__booklet"):
            rows[booklet_id].append(row)
    return ((key, rows[booklet_id]) for key, booklet_id in booklets.items())


def _open_rows(verdicts: QuerySet, key: str | Coalesce) -> Iterable[tuple[int, OpenRow]]:
    found = verdicts.values_list(key, "row", "pupil", "status", "points", "row__land")
    return ((values[0], OpenRow(*values[1:])) for values in found)
