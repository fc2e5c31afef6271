"""Seasons by name and in order."""

import re

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league.lock import assert_locked
from vuk_league.league.models import Season
from vuk_league.league.refusals import Refusal


def read_season_name(name: str) -> int:
    """2026, from `2026/27`, `2026/2027` or `2026-27`."""
    found = re.fullmatch(r"\s*(20\d\d)\s*[/–-]\s*(?:20)?(\d\d)\s*", name, re.ASCII)
    if not found or (int(found[1]) + 1) % 100 != int(found[2]):
        raise Refusal(
            _("“%s” is not a season's name. Write two years in a row, like 2026/27.") % name,
            field="name",
        )
    return int(found[1])


def slug_of(year: int) -> str:
    return f"{year}-{(year + 1) % 100:02}"


def find_season(name: str) -> Season:
    season = Season.objects.filter(slug=slug_of(read_season_name(name))).first()
    if season is None:
        raise Refusal(_("There is no %s season yet.") % name, field="season")
    return season


def next_season_name() -> str:
    last, today = Season.objects.first(), timezone.localdate()
    year = last.first_year + 1 if last else today.year - (today.month < 7)
    return slug_of(year).replace("-", "/")


def neighbours(season: Season) -> tuple[Season | None, Season | None]:
    """The season before it and the one after it."""
    return (
        Season.objects.filter(slug__lt=season.slug).first(),
        Season.objects.filter(slug__gt=season.slug).last(),
    )


def require_open(season: Season) -> None:
    assert_locked()
    season.refresh_from_db()
    if season.is_closed:
        raise Refusal(_("The %s season is closed.") % season)
