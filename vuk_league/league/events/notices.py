"""Telling clubs by mail of a tournament that another hosts."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from vuk_league.league import mail
from vuk_league.league.models import Club, ClubRequest, Event, Qualifier


def tell(clubs: Iterable[Club], event: Event, news: str, **context: Any) -> None:
    """Once each. A teacher may name an event after a pupil, so the mail names its host instead."""
    context |= {"event": event, "title": str(event.club.school) if event.club else event.name}
    for club in dict.fromkeys(clubs):
        mail.mail_club(club, template=f"event_{news}", context=context)


def expected_at(event: Event) -> QuerySet[Club]:
    """The guests, the visitors' households, and the clubs that hold a place."""
    welcome = ClubRequest.objects.welcome_visits().filter(event=event)
    holding = Qualifier.objects.filter(shortlist__event=event, state__in=Qualifier.HOLDING)
    return Club.objects.filter(
        Q(pk__in=event.guests.values("club"))
        | Q(pk__in=welcome.values("pupil__club"))
        | Q(pk__in=holding.values("pupil__club"))
        | Q(pk__in=holding.values("team__club"))
    )
