"""Somebody who is signed in to a site that runs as processes."""

import json
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client
from django.urls import reverse

from tests.system.site import fetch


class Person:
    def __init__(self, site, user):
        client = Client()
        client.force_login(user)
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        self.site = site
        self.headers = {
            "Cookie": f"{session.key}={session.value}; csrftoken={'c' * 32}",
            "X-CSRFToken": "c" * 32,
        }

    def get(self, path):
        return fetch(self.site.url + path, headers=self.headers)

    def post(self, path, **fields):
        return fetch(self.site.url + path, urlencode(fields).encode(), self.headers)[0]

    def save(self, serial, lines):
        sheet = {"version": "0", "finished": True, "pass_warnings": True}
        body = json.dumps(sheet | {"lines": [line.as_json() for line in lines]}).encode()
        return fetch(self.site.url + reverse("desk:booklet", args=[serial]), body, self.headers)[0]
