"""Handing a game log in, and taking it back."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from vuk_league.engine import Catalogue, Unreadable, anonymise
from vuk_league.engine.cards import card_key
from vuk_league.engine.everyday import card_meant, stems
from vuk_league.engine.reading import Log, read_log
from vuk_league.league import access, codes
from vuk_league.league.access import Actor, Child
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.gamelogs.checking import (
    Replayed,
    cards_named,
    check_and_save,
    replay,
    rulings_on,
)
from vuk_league.league.gamelogs.linking import relink
from vuk_league.league.lock import write_lock
from vuk_league.league.models import ADMITTED, GameLog, Pupil, Row, Season
from vuk_league.league.refusals import LineRefusals, Refusal

MAX_WAITING = 200
"""Logs of one pupil and season that have no row yet: several booklets' worth."""


class WouldReplace(Refusal):
    """The row has a log that is checked or under review, and nobody has agreed to lose it."""

    def __init__(self, log: GameLog) -> None:
        super().__init__(_("This game has a log already."), field="row")
        self.log = log


class PreparedLog(NamedTuple):
    players: int
    nameless: Replayed


def prepare_log(text: str, day: date | None) -> PreparedLog:
    """Reading and replaying, which take long and need no lock."""
    catalogue, rulings = current_catalogue(), rulings_on(day or timezone.localdate())
    players = len(read_for_submission(text, catalogue).names)
    return PreparedLog(players, replay(anonymise(text, catalogue), catalogue, rulings))


def submit_log(
    *,
    actor: Actor | Child,
    pupil: Pupil,
    text: str,
    seat: int,
    row: Row | None = None,
    played_on: date | None = None,
    opponents: Sequence[int] = (),
    may_replace: Collection[str] | None = None,
    prepared: PreparedLog | None = None,
) -> GameLog:
    """Store a log without its names, check it, and find its row.

    `seat` is the pupil's place in the turn order, from 0. The game is either a `row`, whose
    earlier log this one replaces, or a date and the opponents' codes in turn order.
    With `may_replace`, a log that is checked or under review goes only if its public id is there.
    A caller that holds the lock itself has `prepared` the text before taking it.
    """
    access.require_pupil(actor, pupil)
    players, nameless = prepared or prepare_log(text, row.played_on if row else played_on)
    with write_lock():
        access.require_pupil(actor, pupil)
        if not 0 <= seat < players:
            raise Refusal(_("Choose one of the log's players."), field="seat")
        if row:
            row = _own_row(pupil, row, players=players)
            played_on, opponents = row.played_on, [opponent.code for opponent in row.opponents]
        elif played_on is None:
            raise Refusal(_("The date of the game is missing."), field="played_on")
        elif played_on > timezone.localdate():
            raise Refusal(_("That day is still to come."), field="played_on")
        else:
            _check_codes(pupil, opponents, players=players)
        season = _open_season(pupil, played_on)
        told = {"text": nameless.text, "seat": seat, "played_on": played_on}
        for twin in pupil.logs.filter(**told):
            if (twin.row_id == row.pk) if row else (twin.opponents == list(opponents)):
                return twin
        if row:
            _remove(actor, row.logs.all(), agreed=may_replace)
        elif pupil.logs.filter(row=None, played_on__range=season.span).count() >= MAX_WAITING:
            raise Refusal(
                _("%s logs are waiting for the booklet already. It is time to send it in.")
                % MAX_WAITING
            )
        log = GameLog(pupil=pupil, opponents=list(opponents), chosen_row=row, **told)
        log.submitted_by = access.user_of(actor)
        check_and_save(log, current_catalogue(), nameless)
        relink([pupil.pk])
        log.refresh_from_db()
        return log


@write_lock()
def withdraw_log(*, actor: Actor | Child, log: GameLog) -> None:
    access.require_pupil(actor, log.pupil)
    _remove(actor, GameLog.objects.filter(pk=log.pk))
    relink([log.pupil_id])


def read_for_submission(text: str, catalogue: Catalogue) -> Log:
    """Only a log that can be read through can be rid of its names."""
    try:
        read = read_log(text, catalogue)
    except Unreadable as unreadable:
        language = (get_language() or "hu")[:2]
        faults = [(it.line, Refusal(it.message(language))) for it in unreadable.findings]
        raise LineRefusals(faults) from unreadable
    names = {card_key(name) for name in read.names}
    for line, ref in cards_named(read):
        if names.intersection(stems(ref.name)) and not card_meant(read.catalogue, ref.name):
            message = _("“%s” is a player, but stands where a card should.") % ref.name
            raise LineRefusals([(line, Refusal(message))])
    return read


def _own_row(pupil: Pupil, row: Row, *, players: int) -> Row:
    own = pupil.rows.filter(pk=row.pk).first()
    if own is None:
        raise Refusal(_("This game is not in the player's booklet."), field="row")
    if len(own.against) + 1 != players:
        raise Refusal(
            _("The log has %(log)s players, and this game had %(row)s.")
            % {"log": players, "row": len(own.against) + 1},
            field="row",
        )
    return pupil.rows.filter(retellings__row=own).first() or own


def _check_codes(pupil: Pupil, opponents: Sequence[int], *, players: int) -> None:
    """By the check digit alone: the answer must not tell whether a code belongs to anybody."""
    if len(opponents) != players - 1:
        raise Refusal(_("Every opponent's player code is needed."), field="opponents")
    own = {pupil.code, *pupil.duplicates.values_list("code", flat=True)}
    for code in opponents:
        if not codes.is_player_code(code):
            message = _("%s is not a player code. Check it digit by digit on the player card.")
            raise Refusal(message % code, field="opponents")
        if code in own:
            raise Refusal(_("%s is the player's own code.") % code, field="opponents")
        if opponents.count(code) > 1:
            raise Refusal(_("%s stands twice in this game.") % code, field="opponents")


def _open_season(pupil: Pupil, day: date) -> Season:
    season = Season.objects.covering(day)
    if not season or not pupil.players.filter(season=season, admission__in=ADMITTED).exists():
        raise Refusal(_("The player was not in the league on that day."), field="played_on")
    if season.is_closed:
        raise Refusal(_("The %s season has closed, and takes no more logs.") % season)
    return season


def _remove(
    actor: Actor | Child, logs: QuerySet[GameLog], *, agreed: Collection[str] | None = None
) -> None:
    """A card that was left lying about must not cost its owner a check, or hide a case."""
    for log in logs:
        if isinstance(actor, Child) and log.is_under_review:
            raise Refusal(_("An organiser is looking at this game’s log, so it has to stay."))
        if isinstance(actor, Child) and log.is_protected:
            raise Refusal(_("This game has been checked already. A teacher can change its log."))
        if log.is_protected and agreed is not None and log.public_id not in agreed:
            raise WouldReplace(log)
    logs.delete()
