"""Columns that several models share."""

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.db import models

from vuk_league.hungarian.alphabet import sort_key
from vuk_league.hungarian.text import fold

# Without vowels and look-alikes: these end up in addresses that children see and retype.
_ALPHABET = "23456789bcdfghjkmnpqrstvwxz"
_LETTER_OF_BYTE = (_ALPHABET * 256)[:256].encode()
_UNEVEN_BYTES = bytes(range(256 - 256 % len(_ALPHABET), 256))
"""They would make the first letters likelier."""


def new_public_id() -> str:
    return _random_text(12)


def new_token() -> str:
    """95 random bits: unguessable, and short enough for a small QR code."""
    return _random_text(20)


def _random_text(length: int) -> str:
    text = b""
    while len(text) < length:
        text += secrets.token_bytes(2 * length).translate(_LETTER_OF_BYTE, _UNEVEN_BYTES)
    return text[:length].decode()


if TYPE_CHECKING:
    _CharField = models.CharField[str, str]
else:
    _CharField = models.CharField


class DerivedText(_CharField):
    """A function of another column, stored because no database can compute it for Hungarian.

    `save()` and `bulk_create()` fill it; `update()` and `bulk_update()` do not.
    """

    def __init__(self, source: str, derive: Callable[[str], str], *, max_length: int) -> None:
        self.source, self.derive = source, derive
        super().__init__(max_length=max_length, editable=False)

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        value = self.derive(getattr(model_instance, self.source))[: self.max_length]
        setattr(model_instance, self.attname, value)
        return value

    def deconstruct(self) -> tuple[str, str, Any, dict[str, Any]]:
        name, _, args, kwargs = super().deconstruct()
        return name, "django.db.models.CharField", args, kwargs

    def clone(self) -> Any:
        return models.CharField(**self.deconstruct()[3])


class Addressable(models.Model):
    """Has a page or an API address, which must not reveal how many there are."""

    public_id = models.CharField(max_length=12, unique=True, default=new_public_id, editable=False)

    class Meta:
        abstract = True


class Named(Addressable):
    """Found by `folded` without accents, and listed by `sort_key` in Hungarian order."""

    name: Any
    folded = DerivedText("name", fold, max_length=400)
    sort_key = DerivedText("name", sort_key, max_length=1000)

    class Meta:
        abstract = True


def points_field(**options: Any) -> models.DecimalField:
    return models.DecimalField(max_digits=14, decimal_places=2, **options)


def actor_field(**options: Any) -> models.ForeignKey:
    """Who did it; empty for a command."""
    return models.ForeignKey(
        "league.User", models.SET_NULL, null=True, blank=True, related_name="+", **options
    )
