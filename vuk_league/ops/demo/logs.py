"""The demo's invented cards, and game logs of every verdict for games in its booklets."""

from pathlib import Path
from typing import NamedTuple

from vuk_league.league.gamelogs.card_editing import import_cards
from vuk_league.league.gamelogs.submission import submit_log
from vuk_league.league.models import Row, Season, User
from vuk_league.sheets.reading import read_file

INVENTED_CARDS = Path(__file__).with_name("invented_cards.csv")

_START = 25
_OPENING = """Játékosok: A, B
Lap: Borz = állat, 2 Ap, erő {badger}, emlős, mindenevő, szaglás 4
1. A: kijátszik Veréb; határra Veréb; foglal Veréb
1. B: rejt 1
2. A: kijátszik Fazekas-fémlepke; határra Fazekas-fémlepke; foglal Veréb
(B: felfed Kőomlás)
foglal Fazekas-fémlepke; terület 28 22
2. B: kijátszik Borz
"""
_OPENING_GAIN = 3


class _Slip(NamedTuple):
    """How a log departs from the game that its row tells of."""

    badger: int = 3
    """The strength that it declares for a card that the catalogue lacks."""
    then: str = ""
    """A third turn that stops the replay."""
    short: int = 0
    """Land that its winner fails to take."""


_SLIPS = (
    _Slip(),
    _Slip(badger=4),
    _Slip(then="3. A: kijátszik Medve"),
    _Slip(then="3. A: kijátszik Kaméleon"),
    _Slip(short=2),
    _Slip(),
    _Slip(then="3. A: foglal Veréb; foglal Veréb"),
    _Slip(then="3. A: kézzel"),
)


def fill_catalogue(*, organiser: User) -> None:
    cards = read_file(INVENTED_CARDS.read_bytes())
    import_cards(actor=organiser, workbook=cards, invented=True)


def add_logs(*, organiser: User, season: Season) -> None:
    rows = Row.objects.filter(verdict__season=season, verdict__status="confirmed", conceded=False)
    duels = [row for row in rows.order_by("pupil", "number")[:400] if _is_clear_duel(row)]
    for row, slip in zip(duels[::3], _SLIPS * 2, strict=False):
        seat = int(row.land < _START)
        text = _game(abs(row.land - _START), slip)
        submit_log(actor=organiser, pupil=row.pupil, text=text, seat=seat, row=row)
    if duels:
        row = duels[0]
        submit_log(
            actor=organiser,
            pupil=row.pupil,
            text=_game(12, _Slip()),
            seat=0,
            played_on=season.starts_on,
            opponents=[row.opponents[0].code],
        )


def _is_clear_duel(row: Row) -> bool:
    rival, *others = row.opponents
    is_whole = not others and not rival.conceded and row.land + rival.land == 2 * _START
    return is_whole and abs(row.land - _START) >= 2 * _OPENING_GAIN


def _game(gain: int, slip: _Slip) -> str:
    """A game in which the first player gains this much land."""
    gain -= slip.short
    lines, left, turn = [slip.then], gain - _OPENING_GAIN, 3
    while left and not slip.then:
        takers = {1: ["Fazekas-fémlepke"], 2: ["Veréb"]}.get(left, ["Veréb", "Fazekas-fémlepke"])
        lines.append(f"{turn}. A: " + "; ".join(f"foglal {animal}" for animal in takers))
        left -= min(left, 3)
        lines += [f"{turn}. B: köröl"] if left else []
        turn += 1
    lines.append(f"Vége: A {_START + gain}, B {_START - gain}")
    return _OPENING.format(badger=slip.badger) + "\n".join(filter(None, lines))
