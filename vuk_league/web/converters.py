"""The shapes of the parts of an address: `<season:season>` and `<id:club>`."""

from django.urls import register_converter
from django.urls.converters import StringConverter


class SeasonSlug(StringConverter):
    regex = "[0-9]{4}-[0-9]{2}"


class PublicId(StringConverter):
    regex = "[2-9b-z]{12}"


def register() -> None:
    register_converter(SeasonSlug, "season")
    register_converter(PublicId, "id")
