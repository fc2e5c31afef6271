"""The invitations to this season's final, and its prizes."""

from datetime import timedelta

from django.utils import timezone

from vuk_league.league.events import prizes, qualifying, shortlists, tournaments
from vuk_league.league.models import Club, Division, Qualifier, Season, User


def add_final(*, organiser: User, club: Club, season: Season) -> None:
    """Some have answered, but not `club`, whose county's best teams are invited too."""
    event = tournaments.create_tournament(
        actor=organiser,
        season=season,
        club=None,
        name="Országos döntő",
        played_on=min(timezone.localdate() + timedelta(days=30), season.ends_on),
        players=[],
    )
    top = shortlists.invite_top(
        actor=organiser, event=event, division=Division.INDIVIDUALS, places=8
    )
    invited = top.qualifiers.filter(state=Qualifier.State.INVITED).exclude(pupil__club=club)
    for number, qualifier in enumerate(invited[:5]):
        qualifying.answer(actor=organiser, qualifier=qualifier, is_coming=number != 2)
    shortlists.invite_top(
        actor=organiser, event=event, division=Division.TEAMS, places=3, county=club.school.county
    )
    prizes.add_prize(actor=organiser, event=event, card="A döntő bajnoka", first_place=1)
    prizes.add_prize(actor=organiser, event=event, card="Dobogós", first_place=2, last_place=3)
