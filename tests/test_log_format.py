import logging

import pytest
from django.urls import path

from vuk_league.log_format import Discreet


def failing(request, token):
    raise ValueError(request.GET["name"])


urlpatterns = [path("j/<token>", failing)]


@pytest.mark.urls(__name__)
def test_server_error_is_logged_without_the_token_or_the_name(client, caplog, db):
    client.raise_request_exception = False
    client.get("/j/bcdfghjkmnpqrstvwxz2", {"name": "Minta Anna"})
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    line = Discreet().format(record)
    assert line.startswith("Internal Server Error: /j/<token>\n")
    assert line.endswith("ValueError")
    assert "in failing" in line
    assert "Anna" not in line
    assert "bcdfg" not in line
