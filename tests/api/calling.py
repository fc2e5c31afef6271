"""Calling the API as a program does."""

import itertools
import json

from django.test import Client

from vuk_league.league.accounts import api_tokens

OPENING = """Játékosok: Bea, András  # Kiss Bea kezd
1. Bea: köröl
1. András: köröl
2. Bea: köröl
2. András: kijátszik Fazekas-fémlepke; határra Fazekas-fémlepke; foglal Fazekas-fémlepke
"""
LOG = OPENING + "Vége: Bea 24, András 26\n"
_numbers = itertools.count(1)


def token_of(user):
    return api_tokens.create_token(actor=user, name=f"Program {next(_numbers)}")


class Caller:
    """With a new token of the user's, or with none."""

    def __init__(self, user=None):
        headers = {"Authorization": f"Bearer {token_of(user)}"} if user else {}
        self.client = Client(headers=headers)

    def send(self, method, path, body=None, *, key=None, headers=None):
        headers = (headers or {}) | ({} if key is None else {"Idempotency-Key": key})
        content = "" if body is None else json.dumps(body, default=str)
        return self.client.generic(
            method, f"/api/v1/{path}", content, "application/json", headers=headers
        )

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, body=None, **options):
        return self.send("POST", path, body, **options)

    def put(self, path, body, **options):
        return self.send("PUT", path, body, **options)

    def read(self, path, **query):
        return body_of(self.get(path, **query))

    def results(self, path, **query):
        return self.read(path, **query)["results"]


def body_of(response, status=200):
    assert response.status_code == status, response.content
    return response.json()


def faults(response, status=422):
    """The codes and fields of an error."""
    return [(error["code"], error["attr"]) for error in body_of(response, status)["errors"]]


def written_row(opponent, land=50, opponent_land=0, *, number=1, played_on="2026-10-05"):
    code = opponent if isinstance(opponent, int) else opponent.pupil.code
    opponents = [{"code": code, "land": opponent_land}]
    return {"number": number, "played_on": played_on, "land": land, "opponents": opponents}


def rows_of(player):
    return f"booklets/{player.booklets.last().serial}/rows/"
