"""Where an event is shown to its host, and to a club that visits it."""

from datetime import date

from django.urls import reverse

from vuk_league.league.models import Club, Event, EventTable


def event_url(event: Event) -> str:
    if event.club and event.is_club_day:
        return day_url(event.club, event.played_on)
    return reverse("tournament:home", args=[event.public_id])


def event_url_for(club: Club, event: Event) -> str:
    """It may be the host, or a visitor."""
    if event.club_id == club.pk:
        return event_url(event)
    return reverse("club:visit", args=[club.public_id, event.public_id])


def day_url(club: Club, day: date) -> str:
    return reverse("club:day", args=[club.public_id], query={"day": day.isoformat()})


def table_url(table: EventTable) -> str:
    """Where its result is corrected."""
    event = table.event
    if event.club and event.is_club_day:
        return reverse("club:game", args=[event.club.public_id, table.public_id])
    return event_url(event)
