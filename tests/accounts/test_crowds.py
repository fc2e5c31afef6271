"""Many requests from one address, and the same request twice."""

from threading import Barrier

import pytest
from django.core.cache import cache
from django.db.models.signals import pre_save
from django.test import Client
from django.urls import reverse

from tests.at_once import at_once
from tests.factories import PASSWORD, SchoolFactory, UserFactory
from vuk_league.league import lock, rate_limits
from vuk_league.league.models import Club, User
from vuk_league.web.accounts.limits import MAX_TRIES_A_MINUTE


@pytest.fixture
def threads(transactional_db, monkeypatch):
    # A busy machine is no failure.
    monkeypatch.setattr(lock, "REQUEST_WAITS_SECONDS", 60)
    monkeypatch.setattr(lock._waiting_room, "STUCK_AFTER_SECONDS", 60)
    yield
    cache.clear()  # its table is no model's, so nothing else empties it


def sign_up(client, email):
    form = {"name": "Minta Mária", "email": email, "password1": PASSWORD}
    return client.post(reverse("account_signup"), form)


def sign_in(client, email, password=PASSWORD):
    return client.post(reverse("account_login"), {"login": email, "password": password})


def test_the_same_sign_up_twice_at_once_makes_one_account(threads):
    both_found_it_free = Barrier(2, timeout=20)

    def meet(instance, **kwargs):
        if instance.pk is None:
            both_found_it_free.wait()

    pre_save.connect(meet, User)
    try:
        replies = at_once(lambda tab: sign_up(tab, "maria@example.com"), [Client(), Client()])
    finally:
        pre_save.disconnect(meet, User)

    second, first = sorted(replies, key=lambda reply: reply.status_code)
    assert (first.status_code, User.objects.count()) == (302, 1)
    assert "There is already an account" in second.text


def test_thirty_teachers_in_one_room_sign_up_and_in_and_start_their_clubs(threads):
    new_club = {"school": SchoolFactory().public_id, "address": "7600 Mintafalva, Fő utca 1."}

    def join(email):
        phone, laptop = Client(), Client()
        replies = [
            sign_up(phone, email),
            sign_in(laptop, email, "a slip of the thumb"),
            sign_in(laptop, email),
            laptop.post(reverse("club:new"), new_club),
        ]
        return [reply.status_code for reply in replies]

    emails = [f"tanar{number}@example.com" for number in range(30)]
    assert at_once(join, emails) == [[302, 200, 302, 302]] * 30
    assert Club.objects.count() == 30


def test_an_address_that_goes_on_trying_is_told_the_limit(client, rf, db, clock):
    rate_limits.spend(rf.get("/"), "account_signup", limit=1, cost=MAX_TRIES_A_MINUTE - 1)
    assert sign_up(Client(), "egy@example.com").status_code == 302
    refused = sign_up(client, "ketto@example.com")
    assert (refused.status_code, "120 tries a minute" in refused.text) == (429, True)
    clock.shift(60)
    assert sign_up(client, "ketto@example.com").status_code == 302


def test_five_wrong_passwords_still_stop_the_guessing(client, db):
    email = UserFactory().email
    for _ in range(5):
        sign_in(client, email, "a guess")
    assert "Too many tries" in sign_in(client, email).text
