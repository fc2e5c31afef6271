"""A case as the organiser sees it: the rows side by side, and what can be done about them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from hashlib import blake2b

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from vuk_league.league import access, codes
from vuk_league.league.access import Actor
from vuk_league.league.entry.opponents import CodeHolder, identify
from vuk_league.league.entry.scans.strips import strips_of
from vuk_league.league.gamelogs.flags import logs_to_review
from vuk_league.league.gamelogs.players import names_in
from vuk_league.league.models import (
    Decision,
    GameLog,
    Pin,
    Repeat,
    Row,
    ScannedRow,
    Season,
    Verdict,
)
from vuk_league.league.review import guesses
from vuk_league.league.review.queue import CONCERNS, Concern, Ticket, lapsed_decisions, open_repeats
from vuk_league.league.review.stakes import Stake
from vuk_league.league.review.suspects import Suspect, load_suspects
from vuk_league.league.standings import repeats
from vuk_league.results.games import Result, Seat
from vuk_league.results.judging import SCORING_STATUSES, Reason, Status


class CaseSubject(StrEnum):
    """What a case is about. With a key, it names the case."""

    GAME = "game"
    DECISION = "decision"
    REPEAT = "repeat"
    LOG = "log"
    SUSPICION = "suspicion"


_SUBJECTS = {
    Concern.LAPSED: CaseSubject.DECISION,
    Concern.REPEAT: CaseSubject.REPEAT,
    Concern.LOG: CaseSubject.LOG,
    Concern.SUSPECT: CaseSubject.SUSPICION,
    Concern.SUSPECT_CLUB: CaseSubject.SUSPICION,
}


@dataclass(frozen=True)
class Figure:
    land: int
    conceded: bool
    won: bool


@dataclass(frozen=True)
class Testimony:
    row: Row
    figures: list[tuple[CodeHolder, Figure | None]]
    """One for each of the case's `players`."""
    repeats: bool
    """A row above it gives the very same result."""
    scan: ScannedRow | None


@dataclass
class Case:
    subject: CaseSubject
    key: int
    rows: list[Row]
    stake: Stake = Stake.NONE
    decisions: list[Decision] = field(default_factory=list)
    """Those on its rows that nobody has taken back, lapsed or not."""
    repeat: Repeat | None = None
    log: GameLog | None = None
    log_explanation: str = ""
    suspect: Suspect | None = None
    players: list[CodeHolder] = field(default_factory=list)
    testimonies: list[Testimony] = field(default_factory=list)
    wrong_code: int | None = None
    """What holds a held row."""
    guesses: list[CodeHolder] = field(default_factory=list)

    @property
    def concern(self) -> Concern | None:
        """None once nothing about it is in question."""
        if self.suspect:
            return Concern.SUSPECT_CLUB if self.suspect.suspicion.club_id else Concern.SUSPECT
        if self.log:
            return Concern.LOG
        verdicts = [row.verdict for row in self.rows]
        signs = {
            Concern.REPEAT: self.subject == CaseSubject.REPEAT,
            Concern.LAPSED: self.subject == CaseSubject.DECISION,
            Concern.DOUBTED: any(verdict.status == Status.DOUBTED for verdict in verdicts),
            Concern.TWO_OUTCOMES: any(v.reason == Reason.TOLD_OTHERWISE for v in verdicts),
            Concern.HELD: any(verdict.status == Status.HELD for verdict in verdicts),
            Concern.WAITING: any(verdict.status == Status.WAITING for verdict in verdicts),
            Concern.ODD_SUM: any(verdict.odd_sum for verdict in verdicts),
        }
        return next((concern for concern, holds in signs.items() if holds and verdicts), None)

    @property
    def title(self) -> str:
        return str(CONCERNS[self.concern]) if self.concern else ""

    @property
    def reasons(self) -> list[str]:
        reasons = [row.verdict.get_reason_display() for row in self.rows if row.verdict.reason]
        if any(row.verdict.odd_sum for row in self.rows):
            reasons.append(_("The lands add up to more than the game began with."))
        return list(dict.fromkeys(reasons))

    @property
    def seen(self) -> str:
        """Differs once anything that a decision rests on has changed."""
        if self.suspect:
            return self.suspect.seen
        facts = [(row.pk, row.version, row.verdict.status) for row in self.rows]
        state = facts, [decision.pk for decision in self.decisions], self.log and self.log.status
        return blake2b(repr(state).encode(), digest_size=8).hexdigest()

    @property
    def leads(self) -> list[Row]:
        """Its rows, less those that are counted with another."""
        return [row for row in self.rows if row.verdict.status != Status.RETOLD]

    @property
    def is_one_game(self) -> bool:
        """Only then can one of its versions stand."""
        parties = {frozenset([row.pupil.code, *row.verdict.opponents]) for row in self.rows}
        leads = {row.pk for row in self.leads}
        return (
            len(parties) == 1
            and len({row.pupil_id for row in self.rows}) == len(leads)
            and all((row.verdict.counted_with_id or row.pk) in leads for row in self.rows)
            and all(row.verdict.status in SCORING_STATUSES for row in self.leads)
        )

    @property
    def disputed(self) -> Row | None:
        """If the case is that a player's two rows disagree, the one that does not count."""
        rows = (row for row in self.rows if row.verdict.reason == Reason.TOLD_OTHERWISE)
        return next(rows) if self.concern == Concern.TWO_OUTCOMES else None

    @property
    def is_unanimous(self) -> bool:
        return all(testimony.repeats for testimony in self.testimonies[1:])

    @property
    def is_void(self) -> bool:
        return all(row.verdict.status == Status.VOID for row in self.rows)

    @property
    def copies(self) -> list[list[Row]]:
        """Of a repeat: the rows in question, in the first booklet and in the second."""
        sides = (self.repeat.first_id, self.repeat.second_id) if self.repeat else ()
        return [[row for row in self.rows if row.booklet_id == side] for side in sides]


def told_with(row: Row) -> list[Row]:
    """The row, and the same player's others that count once with it."""
    lead = row.verdict.counted_with_id or row.pk
    return list(Row.objects.filter(Q(pk=lead) | Q(verdict__counted_with=lead)))


def cases_for(actor: Actor, season: Season, tickets: Sequence[Ticket]) -> list[Case]:
    cases = [
        Case(_SUBJECTS.get(t.concern, CaseSubject.GAME), t.subject, [], t.stake) for t in tickets
    ]
    _fill(actor, season, cases)
    return [case for case in cases if case.rows or case.log or case.suspect]


def load_case(actor: Actor, season: Season, subject: CaseSubject, key: int) -> Case:
    """Any game is a case, open or not, under the key of any of its rows. It may have no rows."""
    case = Case(subject, key, [])
    _fill(actor, season, [case])
    return case


def _fill(actor: Actor, season: Season, cases: list[Case]) -> None:
    access.require_organiser(actor)
    rows = (
        Row.objects.filter(verdict__isnull=False)  # the others wait in the arrears
        .select_related("verdict__counted_with__booklet", "pupil", "booklet")
        .order_by(F("booklet__serial").asc(nulls_last=True), "number", "pk")
    )
    finders: dict[CaseSubject, Callable[[QuerySet[Row], Collection[Case]], None]] = {
        CaseSubject.GAME: _find_games,
        CaseSubject.DECISION: _find_decisions,
        CaseSubject.REPEAT: _find_repeats,
        CaseSubject.LOG: partial(_find_logs, logs_to_review(season)),
        CaseSubject.SUSPICION: lambda _rows, chosen: _find_suspects(actor, season, chosen),
    }
    for subject, find in finders.items():
        if chosen := [case for case in cases if case.subject == subject]:
            find(rows, chosen)
    for case in cases:
        if case.log:
            names = names_in(case.log, actor) if case.log.fault else ()
            case.log_explanation = case.log.explain(names)
        if case.subject != CaseSubject.REPEAT:
            case.rows = [row for row in case.rows if row.verdict.season_id == season.pk]

    pins = Pin.objects.filter(row__in=[row for case in cases for row in case.rows])
    decisions = defaultdict(set)
    for pin in pins.filter(decision__undone_at=None).select_related("decision__made_by"):
        decisions[pin.row_id].add(pin.decision)
    for case in cases:
        found = {decision for row in case.rows for decision in decisions[row.pk]}
        case.decisions = sorted(found, key=lambda decision: decision.pk)
    _lay_side_by_side(actor, season, [case for case in cases if case.subject != CaseSubject.REPEAT])


def _find_games(rows: QuerySet[Row], cases: Collection[Case]) -> None:
    keys = [case.key for case in cases]
    games = dict(Verdict.objects.filter(row__in=keys).values_list("row", "game"))
    witnesses = Verdict.objects.filter(game__in=games.values()).values_list("row", flat=True)
    found = list(rows.filter(pk__in=[*games, *witnesses]))
    for case in cases:
        game = games.get(case.key)
        case.rows = [r for r in found if r.pk == case.key or (game and r.verdict.game == game)]


def _find_logs(logs: QuerySet[GameLog], rows: QuerySet[Row], cases: Collection[Case]) -> None:
    flagged = logs.select_related("pupil", "row").in_bulk([case.key for case in cases])
    games = {
        key: Case(CaseSubject.GAME, log.row_id, []) for key, log in flagged.items() if log.row_id
    }
    _find_games(rows, games.values())
    for case in cases:
        case.log = flagged.get(case.key)
        case.rows = games[case.key].rows if case.key in games else []


def _find_suspects(actor: Actor, season: Season, cases: Collection[Case]) -> None:
    suspects = load_suspects(actor, season, [case.key for case in cases])
    for case in cases:
        case.suspect = suspects.get(case.key)


def _find_decisions(rows: QuerySet[Row], cases: Collection[Case]) -> None:
    lapsed = lapsed_decisions().filter(pk__in=[case.key for case in cases])
    pins = set(Pin.objects.filter(decision__in=lapsed).values_list("decision", "row"))
    found = list(rows.filter(pk__in=[row_id for _decision, row_id in pins]))
    for case in cases:
        case.rows = [row for row in found if (case.key, row.pk) in pins]


def _find_repeats(rows: QuerySet[Row], cases: Collection[Case]) -> None:
    pairs = open_repeats().in_bulk([case.key for case in cases])
    held: dict[int | None, dict[int, Row]] = defaultdict(dict)
    sides = Q(booklet__in=[r.first_id for r in pairs.values()])
    for row in rows.filter(sides | Q(booklet__in=[r.second_id for r in pairs.values()])):
        held[row.booklet_id][row.number] = row
    for case in cases:
        if repeat := pairs.get(case.key):
            case.repeat = repeat
            first, second = held[repeat.first_id], held[repeat.second_id]
            if first and second:
                case.rows = [*_repeated(first, second), *_repeated(second, first)]


def _repeated(ours: dict[int, Row], theirs: dict[int, Row]) -> Iterator[Row]:
    our_marks, their_marks = (
        {n: row.fingerprint for n, row in side.items()} for side in (ours, theirs)
    )
    we, they = (
        next(repeats.Holder(r.pupil_id, r.booklet.former_code) for r in side.values() if r.booklet)
        for side in (ours, theirs)
    )
    return (ours[n] for n in repeats.repeated_rows(our_marks, their_marks, we, they))


def _lay_side_by_side(actor: Actor, season: Season, cases: list[Case]) -> None:
    rows = [row for case in cases for row in case.rows]
    written = {seat.player for row in rows for seat in _seats(row)}
    pupil_ids = codes.pupil_ids_by_code(written)
    people = identify(actor, season, written)
    owners = season.players.filter(pupil__in=[row.pupil_id for row in rows]).select_related("pupil")
    players = {player.pupil_id: player for player in owners}
    strips = strips_of(row.booklet_id for row in rows)

    def who(code: int) -> int:
        """One pupil may have two codes; a code of nobody stands for itself."""
        return pupil_ids.get(code, -code)

    held = {}
    for case in cases:
        columns = {who(s.player): people[s.player] for row in case.rows for s in _seats(row)}
        case.players = list(columns.values())
        for row in case.rows:
            seats = _seats(row)
            winners = Result.of(seats).winners
            figures = {
                who(s.player): Figure(s.land, s.conceded, s.player in winners) for s in seats
            }
            player = players.get(row.pupil_id)
            told = [(person, figures.get(key)) for key, person in columns.items()]
            is_repeat = any(earlier.figures == told for earlier in case.testimonies)
            scan = strips.get((row.booklet_id, row.number))
            case.testimonies.append(Testimony(row, told, is_repeat, scan))
            is_miswritten = row.verdict.status == Status.HELD and not row.table_id
            if is_miswritten and case.subject == CaseSubject.GAME and player:
                named = [who(seat.player) for seat in seats]
                case.wrong_code = next(
                    (
                        seat.player
                        for place, seat in enumerate(seats)
                        if people[seat.player].holds_row or named[place] in named[:place]
                    ),
                    None,
                )
                if case.wrong_code is not None:
                    held[row] = player, case.wrong_code
    likely = guesses.meant_codes(actor, season, held) if held else {}
    for case in cases:
        case.guesses = [guess for row in case.rows for guess in likely.get(row, ())]


def _seats(row: Row) -> list[Seat]:
    return [Seat(row.pupil.code, row.land, row.conceded), *(Seat(*seat) for seat in row.against)]
