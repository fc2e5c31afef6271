from contextlib import ExitStack

import pytest

from tests.mail_server import mail_server
from vuk_league import service_urls


@pytest.fixture
def use_mail_url(settings):
    def use(url):
        settings.MAIL_IS_SET_UP = True
        for name, value in service_urls.mail(url).items():
            setattr(settings, name, value)

    return use


@pytest.fixture
def start_mail_server(tmp_path, monkeypatch, use_mail_url, db):
    with ExitStack() as stack:

        def start(*scheme, **options):
            server = stack.enter_context(mail_server(tmp_path, *scheme, **options))
            monkeypatch.setenv("SSL_CERT_FILE", server.authority)
            use_mail_url(server.url)
            return server

        yield start


@pytest.fixture
def server(start_mail_server):
    return start_mail_server()
