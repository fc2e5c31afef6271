from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from vuk_league.league.refusals import Refusal


@contextmanager
def refusal_on(form: BaseForm) -> Iterator[None]:
    """Put a use case's refusal on the form, at its field if the form has one of that name."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """For a button with no form to show the refusal on."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message)
