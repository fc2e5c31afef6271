"""What the example calls make and read. Every person and school is invented."""

from typing import Any

Json = dict[str, Any]


def page(*results: Json) -> Json:
    return {"count": len(results), "next": None, "previous": None, "results": list(results)}


NOW = "2026-12-01T10:00:00+01:00"
SEASON_ID = "2026-27"

SCHOOL: Json = {
    "id": "s4hk7d2m9bqt",
    "name": "Minta Általános Iskola",
    "settlement": "Pécs",
    "county": "baranya",
}
CLUB: Json = {
    "id": "k7m2p9q4r8st",
    "school": SCHOOL,
    "recipient": "Minta Mária",
    "address": "7621 Pécs, Iskola utca 1.",
}
IN_CLUB: Json = {"season": SEASON_ID, "club": CLUB["id"]}
_PENDING = IN_CLUB | {"admission": "pending", "refusal_reason": "", "registered_at": NOW}
APPROVED: Json = {"admission": "approved"}

ANNA, BENCE, CSENGE, DORKA, ERNO = (
    dict[str, Any](id=public_id, name=name, code=code, alias=alias)
    for public_id, name, code, alias in (
        ("n3vx8c5fj2wd", "Minta Anna", 572437, "Tarka Hiúz 12"),
        ("b6tz4g9h3kmp", "Példa Bence", 318061, "Tarka Vidra 47"),
        ("c2rq7w5n8xdf", "Próba Csenge", 841926, "Tarka Bagoly 31"),
        ("d9jm3s6v4zbh", "Teszt Dorka", 265702, "Tarka Mókus 58"),
        ("r5fp2k8t7gcn", "Kitalált Ernő", 693155, "Tarka Róka 26"),
    )
)
ANNA_PLAYER = "p8wd4n7c2hvs"
TEAM: Json = {
    "id": "t2gb9x5k6mrj",
    **_PENDING,
    "name": "Sasok",
    "members": [
        {"player": ANNA_PLAYER, "pupil": ANNA, "class_label": "5.a"},
        {"player": "p3kz6f9q5tbm", "pupil": BENCE, "class_label": "5.a"},
        {"player": "p7cs2j4x8ngw", "pupil": CSENGE, "class_label": "5.b"},
        {"player": "p5hr9v3d6qkf", "pupil": DORKA, "class_label": "6.a"},
    ],
}
INDIVIDUAL: Json = {
    "id": "p4mt8b2w7zjc",
    **_PENDING,
    "pupil": ERNO,
    "class_label": "8.a",
    "grade": 8,
    "role": "individual",
    "team": None,
}


def _booklet(serial: int, player: str, pupil: Json) -> Json:
    return {
        "serial": serial,
        **IN_CLUB,
        "player": player,
        "pupil": pupil,
        "state": "issued",
        "issued_at": NOW,
        "printed_at": None,
        "received_at": None,
        "entered_at": None,
    }


ANNAS_BOOKLET = _booklet(10008, ANNA_PLAYER, ANNA)
ERNOS_BOOKLET = _booklet(10043, INDIVIDUAL["id"], ERNO)
FOLLOW_UP = _booklet(10056, ANNA_PLAYER, ANNA)
EMPTY_ROWS: Json = {"version": "0", "finished": False, "rows": []}
ROW_IDS = ("w6nd3r8j5ckx", "w2pv7m4b9sfh", "w9gk5t2z6dqn", "w4xc8h3f7mrb")


def written(opponent: Json, number: int = 1) -> Json:
    """A win, as it is sent."""
    return {
        "number": number,
        "played_on": f"2026-10-{4 + number:02}",
        "land": 26,
        "opponents": [{"code": opponent["code"], "land": 24}],
    }


def stored(row: Json, *, counts: bool = True) -> Json:
    """A `written` row, as it is read back."""
    verdict = {
        "row": ROW_IDS[row["number"] - 1],
        "status": "unwitnessed",
        "reason": None,
        "outcome": "win",
        "points": "3.00",
        "counted_with": None,
        "counts": True,
    }
    return row | {
        "conceded": False,
        "opponents": [seat | {"conceded": False} for seat in row["opponents"]],
        "keep_codes": False,
        "verdict": verdict if counts else None,
    }


JOB: Json = {
    "id": "j8sb5q2n7vtd",
    "state": "queued",
    "done": 0,
    "total": 0,
    "error": "",
    "created_at": NOW,
}
BATCH: Json = {
    "id": "g5wn2c9k4pxz",
    **IN_CLUB,
    "state": "open",
    "note": "",
    "sent_at": None,
    "decided_at": None,
}
AWARD: Json = {
    "id": "v7dq4z8m3jhs",
    **IN_CLUB,
    "pupil": ANNA,
    "card": "1. szintkártya",
    "prize_card": None,
    "kind": "level",
    "state": "earned",
    "earned_at": NOW,
    "packed_at": None,
    "posted_at": None,
    "tracking": "",
    "address_changed": False,
}
LOG_TEXT = """\
Játékosok: Ernő, Anna
1. Ernő: köröl
1. Anna: köröl
2. Ernő: köröl
2. Anna: kijátszik Fazekas-fémlepke; határra Fazekas-fémlepke; foglal Fazekas-fémlepke
Vége: Ernő 24, Anna 26
"""
LOG: Json = {
    "id": "x3bf6s9w2ktq",
    "pupil": ANNA["id"],
    "row": ROW_IDS[0],
    "played_on": "2026-10-05",
    "opponents": [ERNO["code"]],
    "seat": 1,
    "text": LOG_TEXT.replace("Ernő", "P1").replace("Anna", "P2"),
    "status": "checked",
    "explanation": "The log keeps the rules, and ends as the booklet says.",
    "submitted_at": NOW,
}
