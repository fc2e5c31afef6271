"""Reading the addresses in the environment. No message here repeats one: it holds a password."""

import re
from typing import Any
from urllib.parse import SplitResult, parse_qs, quote, unquote, urlsplit

import environ
import idna
from django.core.exceptions import ImproperlyConfigured

_ENDS_IN_OPTIONS = re.compile(r"/[^@]*\?\w+=[^@]*@[^@]*$")


def site(url: str) -> SplitResult:
    """As browsers send it: an accented host name in Punycode, and no port that is the default."""
    try:
        parts = urlsplit(url.rstrip("/"))
        host, port = parts.hostname or "", parts.port
        host = host if host.isascii() else idna.encode(host, uts46=True).decode()
        if parts.scheme not in ("http", "https") or not host or parts.path:
            raise ValueError
    except ValueError:
        message = f"SITE_URL must look like https://liga.example.hu, but it is {url!r}."
        raise SystemExit(message) from None
    host = f"[{host}]" if ":" in host else host
    is_usual = port in (None, 443 if parts.scheme == "https" else 80)
    return SplitResult(parts.scheme, host if is_usual else f"{host}:{port}", "", "", "")


def mail(url: str) -> dict[str, Any]:
    """Django's `EMAIL_` settings."""
    example = "smtp+tls://USER:PASSWORD@smtp.example.hu:587"
    try:
        config: dict[str, Any] = environ.Env.email_url_config(_checked("EMAIL_URL", url, example))
    except ImproperlyConfigured:
        raise SystemExit(f"EMAIL_URL must look like {example}.") from None
    if config["EMAIL_BACKEND"] == "django.core.mail.backends.smtp.EmailBackend":
        config["EMAIL_BACKEND"] = "vuk_league.league.smtp.SmtpBackend"
    return config


def database(url: str) -> dict[str, Any]:
    if not url.startswith("sqlite:"):
        url = _checked("DATABASE_URL", url, "postgres://USER:PASSWORD@db.example.hu/NAME")
    config: dict[str, Any] = environ.Env.db_url_config(url)
    return config


def redis(url: str) -> str:
    """Unless told, Celery would believe any certificate."""
    url = _checked("REDIS_URL", url, "redis://:PASSWORD@redis.example.hu:6379/0")
    parts = urlsplit(url)
    if parts.scheme == "rediss" and "ssl_cert_reqs" not in parse_qs(parts.query):
        return f"{url}{'&' if parts.query else '?'}ssl_cert_reqs=required"
    return url


def _checked(name: str, url: str, example: str) -> str:
    url = with_escaped_password(url)
    try:
        _port = "," in urlsplit(url).netloc or urlsplit(url).port  # a list of hosts has several
    except ValueError:
        raise SystemExit(f"{name} must look like {example}.") from None
    return url


def with_escaped_password(url: str) -> str:
    """So that a user and a password may be written as they are, or with `%` escapes."""
    scheme, slashes, rest = url.partition("://")
    if "@" not in rest or _ENDS_IN_OPTIONS.search(rest):
        return url
    credentials, _at, place = rest.rpartition("@")
    escaped = ":".join(quote(unquote(part), safe="") for part in credentials.split(":", 1))
    return f"{scheme}{slashes}{escaped}@{place}"
