"""From the parts of an address to the club's own objects."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from vuk_league.hungarian.text import clean
from vuk_league.league.models import Club, Pupil, Season, Team
from vuk_league.league.pupils import overview


def pupil_of(club: Club, public_id: str) -> Pupil:
    return get_object_or_404(club.pupils, public_id=public_id, merged_into=None)


def team_of(club: Club, public_id: str) -> Team:
    return get_object_or_404(club.teams.select_related("season"), public_id=public_id)


def chosen_season(request: HttpRequest, club: Club) -> Season | None:
    named = Season.objects.filter(slug=clean(request.GET.get("season", ""))).first()
    return named or overview.default_season(club)


def in_season(url: str, season: Season) -> str:
    return f"{url}?season={season.slug}"
