import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session

from tests.api.calling import token_of
from tests.broker import messages_delivered
from tests.factories import PASSWORD, UserFactory
from vuk_league.league.accounts import api_tokens
from vuk_league.league.models import ApiToken

LIST, NEW = "/account/tokens/", "/account/tokens/new/"


@pytest.fixture
def signed_in(client, teacher, clock):
    client.force_login(teacher)
    client.post(client.get(NEW).url, {"password": PASSWORD})
    return client


def status_with(client, secret):
    return client.get("/api/v1/clubs/", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_token_is_shown_once_works_and_is_revoked(signed_in):
    assert LIST in signed_in.get("/accounts/").text
    made = signed_in.post(NEW, {"name": "<b>Címkenyomtató</b>"})
    secret = re.search(r"vuk_[0-9a-f]{64}", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    assert "not yet" in signed_in.get(LIST).text
    with messages_delivered():
        assert status_with(signed_in, secret) == 200

    listed = signed_in.get(LIST).text
    assert "&lt;b&gt;Címkenyomtató" in listed
    assert "not yet" not in listed
    kept = [listed, signed_in.cookies, ApiToken.objects.values().get()]
    assert secret not in str([*kept, Session.objects.get().get_decoded()])

    signed_in.post(LIST, {"revoke": ApiToken.objects.get().public_id})
    assert status_with(signed_in, secret) == 401


def test_reloading_makes_no_second_token(signed_in):
    signed_in.post(NEW, {"name": "Napló"})
    assert "of this name already" in signed_in.post(NEW, {"name": "Napló"}).text
    assert ApiToken.objects.count() == 1


def test_session_left_open_cannot_make_a_token_but_can_revoke_one(signed_in, teacher, clock):
    token_of(teacher)
    clock.shift(timedelta(minutes=30))
    assert "reauthenticate" in signed_in.post(NEW, {"name": "Lopott"}).url
    signed_in.post(LIST, {"revoke": ApiToken.objects.get().public_id})
    assert not ApiToken.objects.exists()


def test_somebody_elses_token_is_neither_listed_nor_revoked(signed_in):
    secret = token_of(UserFactory())
    theirs = ApiToken.objects.get()
    assert theirs.name not in signed_in.post(LIST, {"revoke": theirs.public_id}, follow=True).text
    assert status_with(signed_in, secret) == 200


def test_number_of_tokens_is_limited(signed_in, teacher):
    for _ in range(api_tokens.MAX_TOKENS):
        token_of(teacher)
    assert "Revoke one first" in signed_in.post(NEW, {"name": "Még egy"}).text


@pytest.mark.parametrize("address", [LIST, NEW])
def test_visitor_is_sent_to_sign_in(client, db, address):
    assert client.get(address).url.startswith("/accounts/login/")
