"""Fits django-allauth to the league: its mail queue, its home pages and its tone."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.text import tidy
from vuk_league.league import access
from vuk_league.league.mail import queue_mail
from vuk_league.league.models import League, User


class AccountAdapter(DefaultAccountAdapter):
    # allauth's own Hungarian says "te", and the site says "Ön" to adults.
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("The e-mail address or the password is wrong."),
        "email_taken": _("There is already an account with this e-mail address."),
        "enter_current_password": _("This is not your current password."),
        "rate_limited": _("Too many tries. Wait a few minutes, then try again."),
        "too_many_login_attempts": _("Too many tries. Wait a few minutes, then try again."),
    }

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        context = {"email": email, "league": League.get(), **context}
        message = self.render_mail(template_prefix, email, context)
        queue_mail(to=email, subject=message.subject, body=message.body)

    def format_email_subject(self, subject: str) -> str:
        return f"{League.get().name}: {subject}"

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        """Not a code by mail, which may never come."""
        methods = super().get_reauthentication_methods(user)
        return [method for method in methods if method["id"] != "reauthenticate_by_code"]

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        is_staff = isinstance(request.user, User) and access.is_staff(request.user)
        return reverse("desk:home" if is_staff else "club:home")

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        return self.get_login_redirect_url(request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("profile")


class TwoStepAdapter(DefaultMFAAdapter):
    def get_totp_issuer(self) -> str:
        """What an authenticator app lists the code under. There a colon would end the name."""
        return tidy(League.get().fixed_name.replace(":", " "))
