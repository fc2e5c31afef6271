"""A real SMTP server on loopback, with TLS and sign-in, whose answers a test can set."""

import asyncio
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.services import free_port

USER, MAIL_PASSWORD = "liga@example.hu", "őr/#?@ű:jelszó"


class MailServer:
    """`answers` has what it says to an address, instead of taking its mail."""

    def __init__(self):
        self.mails, self.raw, self.answers = [], [], {}
        self.to_text, self.pause, self.to_goodbye = "250 Queued as 4F2", 0, "221 Bye"

    @property
    def to(self):
        return sorted(mail["To"] for mail in self.mails)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if not session.authenticated:
            return "530 5.7.0 Authentication required"
        envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.to_text.startswith("250"):
            self.raw.append(envelope.content)
            self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        await asyncio.sleep(self.pause)
        return self.to_text

    async def handle_QUIT(self, server, session, envelope):  # noqa: N802
        return self.to_goodbye


def _check(server, session, envelope, mechanism, given):
    is_right = (given.login, given.password) == (USER.encode(), MAIL_PASSWORD.encode())
    return AuthResult(success=is_right, handled=False)


@contextmanager
def mail_server(folder, scheme="smtp+tls", **options):
    """The server has its `url`, and in `authority` the file that vouches for its certificate."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    server, port = MailServer(), free_port()
    server.authority = str(folder / "mail-authority.pem")
    authority.cert_pem.write_to_path(server.authority)
    server.url = f"{scheme}://{USER}:{MAIL_PASSWORD}@127.0.0.1:{port}"
    if scheme == "smtp+ssl":
        options |= {"ssl_context": context, "auth_require_tls": False}
    else:
        options |= {"tls_context": context, "require_starttls": True}
    controller = Controller(
        server, "127.0.0.1", port, server_hostname="test", authenticator=_check, **options
    )
    controller.start()
    try:
        yield server
    finally:
        controller.stop()
