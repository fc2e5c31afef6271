"""Who a stored log's P1, P2... were, as far as the reader may know."""

import re

from django.utils.translation import gettext as _

from vuk_league import engine
from vuk_league.engine.reading import check_names
from vuk_league.hungarian.text import clean, fold
from vuk_league.league import access, codes, visibility
from vuk_league.league.access import Actor, Child
from vuk_league.league.models import GameLog

_NOTATION_SIGNS = re.compile(r"[#:;,()@>→/+]")


def names_in(log: GameLog, reader: Actor | Child) -> list[str]:
    """In turn order. An opponent who may not be named goes by the code that was written."""
    seated = _seated_codes(log)
    known = codes.pupils_by_code(log.opponents)
    own = set()
    if not isinstance(reader, Child):
        own = set(access.pupils_of(reader).filter(pk__in=[it.pk for it in known.values()]))

    def name(place: int, code: int | None) -> str:
        if code is None:
            return _("Opponent %s") % place
        pupil = known.get(code)
        # Before there is a row, any code could be typed here just to learn whose it is.
        is_named = pupil in own or (pupil and log.row_id and visibility.is_public(pupil))
        return pupil.private_name if pupil and is_named else str(code)

    names = [name(place, code) for place, code in enumerate(seated, 1)]
    names.insert(log.seat, log.pupil.private_name)
    return _fit_for_log(names)


def _seated_codes(log: GameLog) -> list[int | None]:
    """A log for a row came without its opponents' order, which their lands may give away."""
    if not log.chosen_row_id or len(log.opponents) == 1:
        return list(log.opponents)
    lands = [land for seat, (land, _conceded) in enumerate(log.result) if seat != log.seat]
    written = sorted((it.land, it.code) for it in log.row.opponents) if log.row else []
    if not lands or sorted(lands) != [land for land, _code in written]:
        return [None] * len(log.opponents)
    return [dict(written)[land] if lands.count(land) == 1 else None for land in lands]


def _fit_for_log(names: list[str]) -> list[str]:
    names = [clean(_NOTATION_SIGNS.sub(" ", name)) for name in names]
    keys = list(map(fold, names))
    names = [
        name if keys.count(fold(name)) == 1 else f"{name} {seat}"
        for seat, name in enumerate(names, 1)
    ]
    try:
        check_names(tuple(names))
    except engine.Refusal:
        return [f"P{seat}" for seat in range(1, len(names) + 1)]
    return names
