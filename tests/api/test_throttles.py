import pytest

from tests.api.calling import Caller, faults

pytestmark = pytest.mark.usefixtures("clock")


def spend(caller, count, path="seasons/2000-01/", headers=None):
    """The status of each of so many cheap requests, without repeats."""
    return {caller.send("GET", path, headers=headers).status_code for _ in range(count)}


def test_address_gets_120_requests_a_minute(visitor, as_teacher, clock):
    assert spend(visitor, 120) == {404}
    refused = visitor.get("seasons/")
    assert faults(refused, 429) == [("throttled", None)]
    assert spend(visitor, 1, headers={"X-Forwarded-For": "192.0.2.1"}) == {429}
    assert spend(as_teacher, 1) == {404}
    clock.shift(int(refused["Retry-After"]))
    assert spend(visitor, 1) == {404}


def test_user_gets_600_across_all_their_tokens(teacher):
    one, other = Caller(teacher), Caller(teacher)
    assert spend(one, 300) | spend(other, 300) == {404}
    assert spend(one, 1) == {429}


def test_logs_have_a_limit_of_their_own(as_teacher):
    assert {as_teacher.post("log-checks/", {}).status_code for _ in range(60)} == {400}
    assert as_teacher.post("logs/", {}).status_code == 429
    assert as_teacher.get("logs/").status_code == 200


def test_behind_a_proxy_only_the_address_that_it_adds_is_believed(visitor, settings):
    settings.TRUSTED_PROXY_COUNT = 1
    assert spend(visitor, 120, headers={"X-Forwarded-For": "192.0.2.1"}) == {404}
    assert spend(visitor, 1, headers={"X-Forwarded-For": "192.0.2.9, 192.0.2.1"}) == {429}
    assert spend(visitor, 1, headers={"X-Forwarded-For": "192.0.2.2"}) == {404}
