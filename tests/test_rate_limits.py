import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context

import pytest
from django.db import connection
from django.test import RequestFactory
from django.urls import reverse

from tests.factories import PASSWORD
from vuk_league import database_cache
from vuk_league.league import rate_limits


def let_through(tries):
    request = RequestFactory().get("/")
    return sum(not rate_limits.spend(request, "work", limit=120) for _ in range(tries))


def test_limit_is_exact_across_processes():
    with ProcessPoolExecutor(4, get_context("fork")) as pool:
        assert sum(pool.map(let_through, [100] * 4)) == 120


def test_no_minute_holds_more_than_the_limit_and_a_refusal_costs_nothing(clock):
    clock.shift(50)
    assert let_through(200) == 120
    clock.shift(20)
    assert let_through(200) == 0
    clock.shift(50)
    assert let_through(200) == 120


def cache_rows():
    with connection.cursor() as cursor:
        cursor.execute("SELECT cache_key, value FROM cache")
        return cursor.fetchall()


def test_no_address_is_stored_and_what_has_expired_goes(client, teacher, clock, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"login_failed": "5/5m/ip"}
    client.post(reverse("account_login"), {"login": teacher.email, "password": "a slip"})
    with closing(sqlite3.connect(settings.DATA_DIR / "rate-limits.sqlite3")) as counts:
        counted = counts.execute("SELECT * FROM spent").fetchall()
    database_cache.clear_expired()
    assert counted
    assert cache_rows()
    assert "127.0.0.1" not in str([counted, cache_rows()])
    clock.shift(3600)
    database_cache.clear_expired()
    assert cache_rows() == []


@pytest.mark.parametrize(
    ("header", "address"),
    [
        ("203.0.113.9, 192.0.2.1, 198.51.100.7", "192.0.2.1"),
        ("198.51.100.7", "198.51.100.7"),
        ("unknown", "127.0.0.1"),
        ("", "127.0.0.1"),
    ],
)
def test_sign_in_works_behind_two_proxies_whatever_they_pass_on(
    client, teacher, settings, header, address
):
    settings.TRUSTED_PROXY_COUNT = 2
    form = {"login": teacher.email, "password": PASSWORD}
    reply = client.post(reverse("account_login"), form, headers={"X-Forwarded-For": header})
    assert (reply.status_code, reply.wsgi_request.META["REMOTE_ADDR"]) == (302, address)
