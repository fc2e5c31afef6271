"""A tournament of three. Its round is seated by hand, since a draw differs every time."""

from vuk_league.api.examples.records import BENCE, CSENGE, DORKA, IN_CLUB, Json

_BENCE, _CSENGE, _DORKA = (pupil["code"] for pupil in (BENCE, CSENGE, DORKA))

NEW_EVENT: Json = {
    **IN_CLUB,
    "name": "Téli kupa",
    "played_on": "2026-12-01",
    "format": "swiss",
    "table_size": 2,
    "players": [_BENCE, _CSENGE],
}
EVENT: Json = {"id": "v6nd3q8h2xtk", **NEW_EVENT}
LATECOMER: Json = {"code": _DORKA, "attendance": "plays"}
FULL_EVENT = EVENT | {"players": [_BENCE, _CSENGE, _DORKA]}

SEATING: Json = {"tables": [[_BENCE, _CSENGE]], "byes": [_DORKA], "draft": True}
_OPEN: Json = {
    "number": 1,
    "state": "open",
    "version": 0,
    "seats": [{"code": code, "land": None, "conceded": False} for code in (_BENCE, _CSENGE)],
}
DRAFT: Json = {"number": 1, "draft": True, "byes": [_DORKA], "tables": [_OPEN]}
ROUND = DRAFT | {"draft": False}

RESULT: Json = {"seats": [{"code": _BENCE, "land": 32}, {"code": _CSENGE, "land": 18}]}
PLAYED: Json = {
    "number": 1,
    "state": "counted",
    "version": 1,
    "seats": [seat | {"conceded": False} for seat in RESULT["seats"]],
}
STANDINGS: list[Json] = [
    dict(
        zip(
            ("rank", "code", "points", "opponents_points", "land_gained", "games", "wins"),
            line,
            strict=True,
        )
    )
    for line in (
        (1, _BENCE, "3.00", "1.00", 7, 1, 1),
        (2, _DORKA, "3.00", "0.00", 0, 0, 0),
        (3, _CSENGE, "1.00", "3.00", -7, 1, 0),
    )
]
