"""What anybody may read once the example team has played, and its members have consent."""

from vuk_league.api.examples.records import (
    ANNA,
    ANNA_PLAYER,
    ERNO,
    INDIVIDUAL,
    SCHOOL,
    SEASON_ID,
    TEAM,
    Json,
)

SEASON: Json = {
    "id": SEASON_ID,
    "name": "2026/27",
    "starts_on": "2026-09-01",
    "ends_on": "2027-08-31",
    "registration_opens_on": "2026-09-01",
    "registration_closes_on": "2027-05-31",
    "return_deadlines": ["2027-06-15"],
    "is_current": True,
    "is_closed": False,
    "scoring": {
        "win_points": "3.00",
        "draw_points": "2.00",
        "loss_points": "1.00",
        "points_per_km2": "0.00",
        "opponent_limit": 10,
        "daily_limit": None,
        "best_games": None,
        "needs_witness": False,
    },
    "age_groups": [],
    "award_rules": [
        {"card": card, "kind": kind, "basis": basis, "threshold": threshold}
        | {"county": None, "age_group": None}
        for card, kind, basis, threshold in (
            ("1. szintkártya", "level", "career_points", 10),
            ("2. szintkártya", "level", "career_points", 30),
            ("3. szintkártya", "level", "career_points", 75),
            ("4. szintkártya", "level", "career_points", 150),
            ("5. szintkártya", "level", "career_points", 300),
            ("Egyéni dobogós mesterkártya", "master", "individual_place", 3),
            ("Kitartás mesterkártya", "master", "season_games", 10),
            ("Csapatdobogós mesterkártya", "master", "team_place", 3),
        )
    ],
}

_DAYS = ["2026-10-05", "2026-10-06", "2026-10-07", "2026-10-08"]
_FROM: Json = {
    "county": SCHOOL["county"],
    "school": {name: SCHOOL[name] for name in ("id", "name", "settlement")},
}
_FIRST: Json = {"rank": 1, "is_shared": False, "decided_by": None}
_TOTALS: Json = {"points": "12.00", "games": 4, "wins": 4, "land_gained": 4, "opponents": 1}
_BY_MONTH = [{"day": "2026-10-01", "points": "12.00"}]
_CARDS = [{"name": "1. szintkártya", "kind": "level", "copies": 1}]
_TEAM_NAME: Json = {"id": TEAM["id"], "name": TEAM["name"]}
_TEAM = _TEAM_NAME | _FROM | {"grade": 6, "place": _FIRST, "totals": _TOTALS}
_ANNA: Json = {"id": ANNA_PLAYER, "name": ANNA["name"]}

TEAM_LINE = _TEAM | {
    "is_alias": False,
    "age_group": None,
    "table_rank": 1,
    "table_is_shared": False,
}
PROFILES: dict[str, Json] = {
    "team": {
        **_TEAM,
        "members": [
            {
                "id": member["player"],
                "name": member["pupil"]["name"],
                "points": "12.00" if member["pupil"] is ANNA else "0.00",
                "has_left": False,
            }
            for member in TEAM["members"]
        ],
        "unnamed_members": 0,
        "progress": _BY_MONTH,
        "cards": _CARDS,
    },
    "player": {
        **_ANNA,
        "is_alias": False,
        **_FROM,
        "grade": 5,
        "teams": [_TEAM_NAME],
        "place": None,
        "totals": _TOTALS,
        "progress": [{"day": day, "points": f"{3 * n}.00"} for n, day in enumerate(_DAYS, 1)],
        "cards": _CARDS,
    },
    "school": {
        **SCHOOL,
        "place": _FIRST,
        "totals": _TOTALS | {"opponents": 0},
        "progress": _BY_MONTH,
        "cards": _CARDS,
    },
}
GAMES: list[Json] = [
    {
        "played_on": day,
        "player": _ANNA | {"land": 26},
        "opponents": [{"id": INDIVIDUAL["id"], "name": ERNO["name"], "land": 24}],
        "unnamed_opponents": 0,
        "outcome": "win",
        "status": "unwitnessed",
        "points": "3.00",
        "counts": True,
        "counts_for_rank": True,
    }
    for day in reversed(_DAYS)
]

CARD: Json = {
    "name": "Fazekas-fémlepke",
    "number": None,
    "kind": "animal",
    "phrases": "animal, 2 Ap, strength 1, arthropod, flies, protected, not extinct, ?",
    "is_invented": False,
}
REPORT: Json = {
    "verdict": "valid",
    "finished": True,
    "winners": ["Anna"],
    "players": [
        {"name": "Ernő", "land": 24, "ap": 3, "out": False},
        {"name": "Anna", "land": 26, "ap": 1, "out": False},
    ],
    "findings": [],
    "engine_version": 3,
}
