"""Handing one mail to the mail server, and telling whose fault it is if that fails."""

import re
import smtplib
from base64 import b64encode
from contextlib import suppress
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.utils.translation import gettext as _

from vuk_league.league.jobs import TryLater
from vuk_league.league.refusals import Refusal

ANSWER_TO_TEXT_SECONDS = 600
"""RFC 5321's figure. A server may be checking the text, and giving up would send it twice."""

_STATUS = re.compile(r"\b5\.\d{1,3}\.\d{1,3}\b")
_RECIPIENTS_STATUS = re.compile(r"5\.1\.(0|1|2|3|4|6|10)|5\.2\.\d")
_NO_SUCH_RECIPIENT = re.compile(
    "unknown|no such|not exist|not found|unavailable|invalid|unrouteable", re.IGNORECASE
)
_OUR_SIDE = re.compile("sender|relay|helo|client host|auth", re.IGNORECASE)


def send(message: EmailMessage) -> str:
    """Returns the server's answer.

    Raises `Refusal` if this mail can never go, and `TryLater` if the server or our settings for
    it are at fault: those can be mended, and then the mail is still wanted.
    """
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        code, text = next(iter(error.recipients.values()))
        if _blames_the_recipient(code, _words(text)):
            raise Refusal(
                _("The mail server refused the address %(address)s: %(answer)s")
                % {"address": message.to[0], "answer": _answer(code, text)}
            ) from None
        raise _not_taken(_answer(code, text)) from error
    except _TextRefused as error:
        raise Refusal(_("The mail server refused the mail itself: %s") % error) from None
    except smtplib.SMTPResponseException as error:
        raise _not_taken(_answer(error.smtp_code, error.smtp_error)) from error
    except OSError as error:
        raise _not_taken(str(error)) from error
    return str(getattr(message.connection, "answer", ""))


def _blames_the_recipient(code: int, text: str) -> bool:
    """Postfix reports a wrong sender and a closed relay only here, when a recipient is named."""
    prose = re.sub(r"<.*?>|\S+@\S+|relay recipient table", "", text)
    if code < 500 or _OUR_SIDE.search(prose):
        return False
    if status := _STATUS.search(prose):
        return bool(_RECIPIENTS_STATUS.fullmatch(status[0]))
    return bool(_NO_SUCH_RECIPIENT.search(prose))


def _not_taken(answer: str) -> TryLater:
    return TryLater(_("The mail server did not take the mail: %s") % answer)


def _answer(code: int, text: bytes | str) -> str:
    return f"{code} {_words(text)}"[:500]


def _words(text: bytes | str) -> str:
    text = text.decode(errors="replace") if isinstance(text, bytes) else text
    return " ".join(text.replace("\0", "").split())


class _TextRefused(smtplib.SMTPException):
    pass


class _Session(smtplib.SMTP):
    answer = ""

    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        """smtplib can send only ASCII, where RFC 4954 asks for UTF-8."""
        if f"{user}{password}".isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper():
            mechanism, steps = "PLAIN", [f"\0{user}\0{password}"]
        else:
            mechanism, steps = "LOGIN", [user, password]
        code, text = self.docmd("AUTH", mechanism)
        for step in steps:
            if code == 334:
                code, text = self.docmd(b64encode(step.encode()).decode())
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, text)
        return code, text

    def data(self, msg: Any) -> tuple[int, bytes]:
        assert self.sock is not None
        self.sock.settimeout(ANSWER_TO_TEXT_SECONDS)
        try:
            code, text = super().data(msg)
        finally:
            if self.sock:
                self.sock.settimeout(self.timeout)
        self.answer = _answer(code, text)
        if code >= 500:
            raise _TextRefused(self.answer)
        return code, text


class _TlsSession(_Session, smtplib.SMTP_SSL):
    pass


class SmtpBackend(smtp.EmailBackend):
    answer = ""

    @property
    def connection_class(self) -> type[_Session]:
        return _TlsSession if self.use_ssl else _Session

    def close(self) -> None:
        """A mail that has been taken is sent, however the server says goodbye."""
        self.answer = getattr(self.connection, "answer", self.answer)
        with suppress(OSError):
            super().close()

    def send_messages(self, email_messages: Any) -> int:
        try:
            return super().send_messages(email_messages)
        finally:
            self.close()  # also after a failure to sign in
