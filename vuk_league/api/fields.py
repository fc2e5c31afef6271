"""Values that are written alike in every body and filter."""

from collections.abc import Callable
from typing import Any

import django_filters
from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.models import Season, User

ID_PATTERN = "^[2-9b-z]{12}$"
SEASON_PATTERN = "^[0-9]{4}-[0-9]{2}$"
MAX_AT_ONCE = 1000

Reach = Callable[[User], QuerySet]


def points(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=14, decimal_places=2, **options)


def public_id(source: str = "public_id", **options: Any) -> serializers.RegexField:
    return serializers.RegexField(ID_PATTERN, source=source, **options)


def season_id(source: str = "season.slug") -> serializers.RegexField:
    return serializers.RegexField(SEASON_PATTERN, source=source)


class OptionalChoice(serializers.ChoiceField):
    """Null where the database has an empty string."""

    def __init__(self, choices: Any, **options: Any) -> None:
        super().__init__(list(choices), allow_null=True, **options)

    def to_representation(self, value: Any) -> Any:
        return super().to_representation(value) or None


def county(**options: Any) -> OptionalChoice:
    return OptionalChoice(COUNTIES, **options)


class BoundedList(serializers.ListField):
    """Counts before it reads its items, as a write holds the lock meanwhile."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list):
            self.run_validators(data)
        return super().to_internal_value(data)


class Reference(serializers.RegexField):
    """An id, read as the object. Another club's is refused just as one that does not exist."""

    def __init__(self, *among: Reach, **options: Any) -> None:
        self.among = among
        super().__init__(ID_PATTERN, **options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if (wanted := super().run_validation(data)) is None:
            return None
        for querysets in self.among:
            if found := querysets(self.context["request"].user).filter(public_id=wanted).first():
                return found
        raise _unknown(wanted)


class References(BoundedList):
    """As `Reference`, for a list, in one query."""

    def __init__(self, among: Reach, **options: Any) -> None:
        self.among = among
        child = serializers.RegexField(ID_PATTERN)
        super().__init__(child=child, max_length=MAX_AT_ONCE, **options)

    def run_validation(self, data: Any = serializers.empty) -> list[Any]:
        wanted = super().run_validation(data)
        found = self.among(self.context["request"].user).in_bulk(wanted, field_name="public_id")
        missing = {str(n): _unknown(it).detail for n, it in enumerate(wanted) if it not in found}
        if missing:
            raise serializers.ValidationError(missing)
        return list(found.values())


class SeasonReference(serializers.RegexField):
    def __init__(self, *, required: bool = True, help_text: str = "Such as `2026-27`.") -> None:
        super().__init__(SEASON_PATTERN, required=required, help_text=help_text)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        wanted = super().run_validation(data)
        if season := Season.objects.filter(slug=wanted).first():
            return season
        raise _unknown(wanted)


def _unknown(wanted: str) -> serializers.ValidationError:
    message = _("Nothing that you may open has the id %s.") % wanted
    return serializers.ValidationError(message, code="does_not_exist")


def by_id(path: str) -> django_filters.Filter:
    return django_filters.CharFilter(f"{path}__public_id", help_text="An id.")


def by_club(player: str = "") -> django_filters.Filter:
    """`player` is the start of the lookup that leads to one."""

    def narrow(found: QuerySet, _name: str, club: str) -> QuerySet:
        paths = f"{player}club__public_id", f"{player}pupil__club__public_id"
        return found.filter(Q((paths[0], club)) | Q((paths[1], club)))

    return django_filters.CharFilter(
        method=narrow, help_text="The id of the club played for, or of the pupil's present one."
    )


def by_season(path: str = "season") -> django_filters.Filter:
    return django_filters.CharFilter(f"{path}__slug", help_text="Such as `2026-27`.")


@extend_schema_field(int)
class ByNumber(django_filters.Filter):
    field_class = forms.IntegerField
