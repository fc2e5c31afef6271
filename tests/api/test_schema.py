"""The OpenAPI schema, held against the API by schemathesis."""

import os

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, transaction
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from tests.api.calling import LOG, token_of, written_row
from tests.factories import DAY
from vuk_league.league.access import SHELL
from vuk_league.league.events import rounds, tournaments

EXAMPLES = int(os.environ.get("VUK_API_EXAMPLES", "4"))
"""For each operation, valid or not. Set VUK_API_EXAMPLES for a deeper search."""


def test_schema_is_valid_and_made_without_a_warning(capsys):
    GENERATOR_STATS.reset()
    validate_schema(SchemaGenerator().get_schema(public=True))
    assert not GENERATOR_STATS, capsys.readouterr().err


def test_every_operation_has_a_summary_and_every_write_takes_a_key(visitor):
    for path, operations in visitor.read("schema/")["paths"].items():
        for method, operation in operations.items():
            names = [parameter["name"] for parameter in operation.get("parameters", [])]
            assert operation["summary"]
            assert ("Idempotency-Key" in names) == (method != "get" and "log-checks" not in path)


@pytest.fixture
def schema(visitor):
    """It calls the real application, kept on the test's connection as Django's client keeps it."""
    schema = schemathesis.openapi.from_dict(visitor.read("schema/"))
    schema.app = WSGIHandler()
    schema.config.generation.update(with_security_parameters=False)
    for signal in signals.request_started, signals.request_finished:
        signal.disconnect(close_old_connections)
    yield schema
    for signal in signals.request_started, signals.request_finished:
        signal.connect(close_old_connections)


@pytest.fixture
def cup(league, club, season):
    codes = [league.anna.pupil.code, league.bence.pupil.code]
    cup = tournaments.create_tournament(
        actor=SHELL, season=season, club=club, name="Kupa", played_on=DAY, players=codes
    )
    rounds.pair_next_round(actor=SHELL, event=cup)
    return cup


@pytest.fixture
def real(league, club, cup):
    """Values that exist, by name. With invented ids alone, hardly any request would get far."""
    return {
        "season": "2026-27",
        "division": "individuals",
        "serial": league.anna.booklets.get().serial,
        "club": club.public_id,
        "school": club.school.public_id,
        "team": league.team.public_id,
        "teams": [league.team.public_id],
        "only": league.team.public_id,
        "player": league.anna.public_id,
        "players": [league.pending.public_id],
        "pupil": league.anna.pupil.public_id,
        "row": league.row.public_id,
        "job": league.job.public_id,
        "batch": league.batch.public_id,
        "event": cup.public_id,
        "round": 1,
        "table": 1,
        "log": league.log.public_id,
        "award": league.award.public_id,
        "awards": [league.award.public_id],
        "version": str(league.anna.booklets.get().version),
    }


@pytest.fixture
def bodies(real, league):
    """For each write, one that the league accepts."""
    place = {name: real[name] for name in ("season", "club")}
    four = [{"name": name, "class_label": "3.b"} for name in ("Ada", "Boldi", "Cili", "Döme")]
    awards = {"awards": real["awards"]}
    codes = [league.anna.pupil.code, league.bence.pupil.code]
    return {
        "log-checks": {"text": LOG},
        "schools": {"name": "Új Iskola", "settlement": "Pécs"},
        "clubs": {"school": real["school"], "address": "Pécs"},
        "teams": place | {"name": "Baglyok", "members": four},
        "players": place | {"name": "Új Ubul", "class_label": "9.a", "role": "individual"},
        "decisions": {"admission": "approved", "teams": real["teams"], "players": real["players"]},
        "booklets": {"player": real["player"]},
        "print-jobs": place,
        "rows": {"version": real["version"], "finished": True, "rows": [written_row(league.rival)]},
        "logs": {"pupil": real["pupil"], "row": real["row"], "text": LOG, "seat": 1},
        "events": place | {"name": "Kupa", "played_on": DAY.isoformat(), "players": codes},
        "/api/v1/events/{event}/players/": {"code": league.csenge.pupil.code},
        "rounds": {"tables": [codes]},
        "{table}": {"seats": [{"code": code, "land": 25} for code in codes]},
        **dict.fromkeys(["pack", "unpack", "post"], awards),
    }


def with_real(values, real):
    if not isinstance(values, dict):
        return values
    return {name: real.get(name, value) for name, value in values.items()}


@pytest.mark.thorough
@pytest.mark.parametrize("signed_in", [False, True], ids=["visitor", "organiser"])
def test_no_request_finds_a_server_error_or_a_reply_unlike_the_schema(
    signed_in, schema, organiser, real, bodies
):
    checks.load_all_checks()
    wanted = [
        checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    headers = {"Host": "localhost"}
    if signed_in:
        headers["Authorization"] = f"Bearer {token_of(organiser)}"

    def send(case):
        with transaction.atomic():
            response = case.call(headers=headers)
            transaction.set_rollback(True)
        case.validate_response(response, checks=wanted)
        return response.status_code

    for operation in (result.ok() for result in schema.get_all_operations()):
        is_open = signed_in or {} in operation.definition.raw["security"]
        address = {it.name: real[it.name] for it in operation.path_parameters}
        name = operation.path if operation.path in bodies else operation.path.split("/")[-2]
        body = bodies.get(name) if operation.body else None
        plain = operation.Case(
            path_parameters=address,
            query={"search": "minta"} if operation.label == "GET /api/v1/schools/" else {},
            **{"body": body, "media_type": "application/json"} if body else {},
        )
        assert send(plain) < 300 if is_open else send(plain) == 401, operation.label
        if is_open:
            search(operation, real, send)


def search(operation, real, send):
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @given(cases)
    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def as_made_and_with_real_ids(case):
        send(case)
        case.path_parameters = with_real(case.path_parameters, real)
        case.body = with_real(case.body, real)
        send(case)

    as_made_and_with_real_ids()
