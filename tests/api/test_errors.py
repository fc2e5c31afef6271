import pytest

from tests.api.calling import faults


@pytest.mark.parametrize("method", ["GET", "POST", "DELETE", "PROPFIND"])
@pytest.mark.parametrize("path", ["v2/", "v1/nothing/", "v1/seasons", "v1/clubs/1/"])
def test_unknown_address_gets_the_apis_error_not_a_page(visitor, method, path):
    reply = visitor.client.generic(method, f"/api/{path}", headers={"Accept": "text/html"})
    assert faults(reply, 404) == [("not_found", None)]


@pytest.mark.parametrize(
    "path",
    [
        "seasons/1999-00/",
        "seasons/2026-27/tables/teachers/",
        "seasons/?page=2",
        f"booklets/{10**30}/",
    ],
)
def test_missing_thing_is_not_found(as_organiser, season, path):
    assert faults(as_organiser.send("GET", path), 404) == [("not_found", None)]


@pytest.mark.parametrize("path", ["", "docs/", "schema/", "seasons/"])
def test_wrong_method_is_named(visitor, path):
    assert faults(visitor.send("DELETE", path), 405) == [("method_not_allowed", None)]


@pytest.mark.parametrize(
    "body",
    [b"{", b"\xff", b'{"text": NaN}', b'{"text": "\\ud800"}', b"[" * 100_000, b"9" * 5000],
    ids=["cut off", "no text", "no number", "half a letter", "too deep", "too long a number"],
)
def test_broken_json_is_the_callers_fault(visitor, body):
    reply = visitor.client.post("/api/v1/log-checks/", body, "application/json")
    assert faults(reply, 400) == [("parse_error", None)]


def test_form_is_not_taken_for_json(visitor):
    reply = visitor.client.post("/api/v1/log-checks/", {"text": "x"})
    assert faults(reply, 415) == [("unsupported_media_type", None)]


@pytest.mark.parametrize("path", ["log-checks/", "logs/"])
def test_huge_body_is_refused_with_the_limit(as_teacher, path):
    reply = as_teacher.post(path, {"text": "x" * 3_000_000})
    assert faults(reply, 413) == [("too_large", None)]


def test_missing_fields_are_all_named_in_the_callers_language(as_teacher):
    reply = as_teacher.post("clubs/", {}, headers={"Accept-Language": "hu"})
    assert faults(reply, 400) == [("required", "school"), ("required", "address")]
    assert "kötelező" in reply.json()["errors"][0]["detail"]


def test_what_is_no_object_is_named_by_its_own_path(as_teacher):
    assert faults(as_teacher.post("teams/", []), 400) == [("invalid", None)]
    assert ("invalid", "members.0") in faults(as_teacher.post("teams/", {"members": [1]}), 400)


def test_overlong_list_is_refused_unread(as_organiser):
    reply = as_organiser.post("awards/pack/", {"awards": [None] * 1001})
    assert faults(reply, 400) == [("max_length", "awards")]


def test_wrong_filter_is_not_ignored(as_teacher):
    assert faults(as_teacher.get("awards/", state="lost"), 400) == [("invalid_choice", "state")]
