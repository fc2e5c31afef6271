"""The calls, in an order in which they work. A test makes them all, and compares the replies."""

from dataclasses import dataclass, field
from typing import Literal

from vuk_league.api.examples import public, records, tournament
from vuk_league.api.examples.records import (
    ANNA,
    ANNAS_BOOKLET,
    APPROVED,
    AWARD,
    BATCH,
    CLUB,
    EMPTY_ROWS,
    ERNO,
    ERNOS_BOOKLET,
    IN_CLUB,
    INDIVIDUAL,
    JOB,
    NOW,
    SCHOOL,
    SEASON_ID,
    TEAM,
    Json,
    page,
    stored,
    written,
)


@dataclass(frozen=True)
class Call:
    request: str
    """The method, and the address under `/api/v1/` as the schema has it."""
    reply: Json | None
    """None for a file."""
    body: Json | None = None
    status: int = 200
    parameters: Json = field(default_factory=dict)
    """Those that are not in the address go into the query."""
    caller: Literal["visitor", "teacher", "organiser"] = "teacher"
    step: str = ""
    """What it is for, if it lies on the way from a team to a result."""


_IN_SEASON: Json = {"season": SEASON_ID}
_ANNAS: Json = {"serial": ANNAS_BOOKLET["serial"]}
_ERNOS: Json = {"serial": ERNOS_BOOKLET["serial"]}
_AWARDS: Json = {"awards": [AWARD["id"]]}
_PACKED = AWARD | {"state": "packed", "packed_at": NOW}
_POSTED = _PACKED | {"state": "posted", "posted_at": NOW, "tracking": "RL123456785HU"}
_FOUR_WINS = [written(ERNO, number) for number in range(1, 5)]
_MEMBERS = [
    {"name": member["pupil"]["name"], "class_label": member["class_label"]}
    for member in TEAM["members"]
]

_REGISTERING = [
    Call("POST schools/", SCHOOL, {"name": SCHOOL["name"], "settlement": "Pécs"}, 201),
    Call(
        "GET schools/",
        page(SCHOOL),
        parameters={"search": "minta pecs"},
        step="Find the school's `id`. If it is missing, add it with `POST schools/`.",
    ),
    Call(
        "POST clubs/",
        CLUB,
        {"school": SCHOOL["id"], "recipient": CLUB["recipient"], "address": CLUB["address"]},
        201,
        step="Start a club there, once. Later, `GET clubs/` gives its `id`.",
    ),
    Call("GET clubs/", page(CLUB)),
    Call("GET clubs/{club}/", CLUB, parameters={"club": CLUB["id"]}),
    Call(
        "POST teams/",
        TEAM,
        IN_CLUB | {"name": TEAM["name"], "members": _MEMBERS},
        201,
        step="Register the team. The reply has each member's `player` id and `pupil.code`.",
    ),
    Call("GET teams/", page(TEAM)),
    Call("GET teams/{team}/", TEAM, parameters={"team": TEAM["id"]}),
    Call(
        "POST players/",
        INDIVIDUAL,
        IN_CLUB | {"name": ERNO["name"], "class_label": "8.a", "role": "individual"},
        201,
    ),
    Call("GET players/", page(INDIVIDUAL), parameters={"role": "individual"}),
    Call("GET players/{player}/", INDIVIDUAL, parameters={"player": INDIVIDUAL["id"]}),
    Call(
        "POST decisions/",
        {"teams": [TEAM | APPROVED], "players": [INDIVIDUAL | APPROVED]},
        APPROVED | {"teams": [TEAM["id"]], "players": [INDIVIDUAL["id"]]},
        caller="organiser",
        step="An organiser approves it, which gives each member a booklet.",
    ),
]

_PLAYING = [
    Call(
        "GET booklets/",
        page(ANNAS_BOOKLET),
        parameters={"player": records.ANNA_PLAYER},
        step="Find a member's booklet by `player`, and take its `serial`.",
    ),
    Call("GET booklets/", page(ERNOS_BOOKLET), parameters={"player": INDIVIDUAL["id"]}),
    Call("GET booklets/{serial}/", ERNOS_BOOKLET, parameters=_ERNOS),
    Call(
        "POST booklets/{serial}/check-in/",
        ANNAS_BOOKLET | {"state": "received", "received_at": NOW},
        parameters=_ANNAS,
        caller="organiser",
    ),
    Call(
        "GET booklets/{serial}/rows/",
        EMPTY_ROWS,
        parameters=_ANNAS,
        caller="organiser",
        step="Read its rows and their `version`.",
    ),
    Call(
        "PUT booklets/{serial}/rows/",
        {"version": "1", "finished": True, "rows": [stored(row) for row in _FOUR_WINS]},
        {"version": "0", "finished": True, "rows": _FOUR_WINS},
        parameters=_ANNAS,
        caller="organiser",
        step="Send all its games with that `version`, naming opponents by their codes. An "
        "organiser's or a typist's rows count at once. A teacher's count once the batch from "
        "`GET batches/` is sent with `POST batches/{batch}/send/`, and accepted at the desk.",
    ),
    Call(
        "GET seasons/{season}/tables/{division}/",
        page(public.TEAM_LINE),
        parameters=_IN_SEASON | {"division": "teams"},
        caller="visitor",
        step="Read the team's points and rank in the table of `teams`.",
    ),
    Call("POST booklets/", records.FOLLOW_UP, {"player": records.ANNA_PLAYER}, 201),
    Call(
        "PUT booklets/{serial}/rows/",
        {"version": "0.1", "finished": False, "rows": [stored(written(ANNA), counts=False)]},
        {"version": "0.0", "finished": False, "rows": [written(ANNA)]},
        parameters=_ERNOS,
    ),
    Call("GET batches/", page(BATCH)),
    Call("GET batches/{batch}/", BATCH, parameters={"batch": BATCH["id"]}),
    Call(
        "POST batches/{batch}/send/",
        BATCH | {"state": "sent", "sent_at": NOW},
        parameters={"batch": BATCH["id"]},
    ),
]

_PRINTING = [
    Call("POST print-jobs/", {"jobs": [JOB]}, IN_CLUB | {"only": INDIVIDUAL["id"]}, 202),
    Call(
        "GET print-jobs/{job}/",
        JOB | {"state": "done", "done": 1, "total": 1},
        parameters={"job": JOB["id"]},
    ),
    Call("GET print-jobs/{job}/file/", None, parameters={"job": JOB["id"]}),
]

_LOGGING = [
    Call("GET cards/", page(public.CARD), parameters={"search": "fémlepke"}, caller="visitor"),
    Call("POST log-checks/", public.REPORT, {"text": records.LOG_TEXT}, caller="visitor"),
    Call(
        "POST logs/",
        records.LOG,
        {"pupil": ANNA["id"], "text": records.LOG_TEXT, "seat": 1, "row": records.ROW_IDS[0]},
        201,
    ),
    Call("GET logs/", page(records.LOG)),
    Call("GET logs/{log}/", records.LOG, parameters={"log": records.LOG["id"]}),
]

_POSTING = [
    Call("GET awards/", page(AWARD)),
    Call("GET awards/{award}/", AWARD, parameters={"award": AWARD["id"]}),
    Call("POST awards/pack/", {"awards": [_PACKED]}, _AWARDS, caller="organiser"),
    Call("POST awards/unpack/", {"awards": [AWARD]}, _AWARDS, caller="organiser"),
    Call("POST awards/pack/", {"awards": [_PACKED]}, _AWARDS, caller="organiser"),
    Call(
        "POST awards/post/",
        {"awards": [_POSTED]},
        _AWARDS | {"tracking": _POSTED["tracking"]},
        caller="organiser",
    ),
]

_READING = [
    Call("GET seasons/", page(public.SEASON), caller="visitor"),
    Call("GET seasons/{season}/", public.SEASON, parameters=_IN_SEASON, caller="visitor"),
    *(
        Call(
            f"GET seasons/{{season}}/{kind}s/{{{kind}}}/{part}",
            reply,
            parameters=_IN_SEASON | {kind: profile["id"]},
            caller="visitor",
        )
        for kind, profile in public.PROFILES.items()
        for part, reply in (("", profile), ("games/", page(*public.GAMES)))
    ),
]

_AT_EVENT: Json = {"event": tournament.EVENT["id"]}
_IN_ROUND = _AT_EVENT | {"round": 1}

_HOSTING = [
    Call("POST events/", tournament.EVENT, tournament.NEW_EVENT, 201),
    Call("GET events/", page(tournament.EVENT)),
    Call("GET events/{event}/", tournament.EVENT, parameters=_AT_EVENT),
    Call(
        "POST events/{event}/players/",
        tournament.FULL_EVENT,
        tournament.LATECOMER,
        parameters=_AT_EVENT,
    ),
    Call("POST events/{event}/rounds/", tournament.DRAFT, tournament.SEATING, 201, _AT_EVENT),
    Call("POST events/{event}/rounds/{round}/show/", tournament.ROUND, parameters=_IN_ROUND),
    Call("GET events/{event}/rounds/", page(tournament.ROUND), parameters=_AT_EVENT),
    Call("GET events/{event}/rounds/{round}/", tournament.ROUND, parameters=_IN_ROUND),
    Call(
        "PUT events/{event}/rounds/{round}/tables/{table}/",
        tournament.PLAYED,
        tournament.RESULT,
        parameters=_IN_ROUND | {"table": 1},
    ),
    Call("GET events/{event}/standings/", page(*tournament.STANDINGS), parameters=_AT_EVENT),
]


def _error(code: str, detail: str, attr: str | None = None) -> Json:
    kind = "validation_error" if attr else "client_error"
    return {"type": kind, "errors": [{"code": code, "detail": detail, "attr": attr}]}


ERRORS = [
    Call(
        "POST print-jobs/",
        _error("required", "This field is required.", "season"),
        {"club": CLUB["id"]},
        400,
    ),
    Call(
        "GET clubs/",
        _error("not_authenticated", "Authentication credentials were not provided."),
        status=401,
        caller="visitor",
    ),
    Call(
        "POST awards/pack/",
        _error("permission_denied", "You do not have permission to perform this action."),
        _AWARDS,
        403,
    ),
    Call(
        "GET clubs/{club}/",
        _error("not_found", "Not found."),
        status=404,
        parameters={"club": "zzzzzzzzzzzz"},
    ),
    Call(
        "PUT booklets/{serial}/rows/",
        _error("stale_version", "Somebody else has saved this booklet since you opened it."),
        EMPTY_ROWS,
        409,
        _ANNAS,
        "organiser",
    ),
    Call(
        "PUT booklets/{serial}/rows/",
        _error("refused", "Land runs from 0 to 999 km².", "rows.0.land"),
        {"version": "1", "finished": True, "rows": [written(ERNO) | {"land": 3000}]},
        422,
        _ANNAS,
        "organiser",
    ),
]
"""One for each status. The reference shows it with every operation that can give that status."""

CALLS = [*_REGISTERING, *_PLAYING, *_PRINTING, *_LOGGING, *_POSTING, *_READING, *_HOSTING]


def order_of_calls() -> str:
    """From a team to a result, as a numbered list in Markdown."""
    steps = (call for call in CALLS if call.step)
    return "\n".join(f"{n}. `{call.request}`: {call.step}" for n, call in enumerate(steps, 1))
