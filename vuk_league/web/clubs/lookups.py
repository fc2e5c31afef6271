"""From the parts of a club's address to its own objects, and back."""

from django.shortcuts import get_object_or_404
from django.urls import reverse

from vuk_league.league import access
from vuk_league.league.models import Club, Pupil, Team
from vuk_league.web.guards import SignedInRequest


def pupil_of(club: Club, public_id: str) -> Pupil:
    return get_object_or_404(access.pupils_of(club), public_id=public_id)


def team_of(request: SignedInRequest, public_id: str) -> Team:
    """The page is then in the team's season."""
    teams = access.teams_of(request.club).select_related("season")
    team = get_object_or_404(teams, public_id=public_id)
    request.season = team.season
    return team


def club_url(request: SignedInRequest, page: str, *arguments: object) -> str:
    """Another page of the request's club, in the same season."""
    query = {"season": request.season.slug} if request.season else None
    return reverse(f"club:{page}", args=[request.club.public_id, *arguments], query=query)
