from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tests.services import free_port


class MailServer:
    """A real SMTP server. `answers` has what it says to an address, instead of taking its mail."""

    def __init__(self):
        self.answers, self.mails, self.raw = {}, [], []

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.raw.append(envelope.content)
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    @property
    def to(self):
        return sorted(mail["To"] for mail in self.mails)


@pytest.fixture
def mailing(settings):
    settings.MAIL_IS_SET_UP = True


@pytest.fixture
def smtp(settings, mailing):
    server = MailServer()
    controller = Controller(server, hostname="127.0.0.1", port=free_port(), server_hostname="test")
    settings.EMAIL_BACKEND = "vuk_league.league.smtp.SmtpBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = controller.hostname, controller.port
    controller.start()
    yield server
    controller.stop()
