"""The news on other subjects' pages: `{% load news %}`."""

from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone

from vuk_league.league.clubs import households
from vuk_league.league.models import Club, Delivery
from vuk_league.league.news import letters, mailboxes, posts, reminders

register = template.Library()

HEADINGS_SHOWN = 3
FRESH_FOR = timedelta(days=14)


@register.inclusion_tag("news/parts/latest.html")
def latest_news() -> dict[str, Any]:
    return {"teasers": posts.teasers()}


@register.inclusion_tag("news/parts/for_club.html", takes_context=True)
def news_for(context: template.Context, club: Club) -> dict[str, Any]:
    """A fresh letter that no mail has brought to this reader lies open."""
    user = context["user"]
    # Siblings at two schools are two households, on one page.
    clubs = [club, *households.households_of(user)] if club.is_household else [club]
    latest = list(letters.of_clubs(*clubs)[:HEADINGS_SHOWN])
    taken = Delivery.objects.filter(mailbox__user=user, state=Delivery.State.TAKEN)
    mailed = set(taken.filter(letter__in=latest).values_list("letter", flat=True))
    since = timezone.now() - FRESH_FOR
    unmailed = [it for it in latest if it.pk not in mailed and it.sent_at and it.sent_at > since]
    return {
        "site": context["site"],
        "club": club,
        "letters": latest,
        "opened": unmailed[:1],
        "posts": posts.as_shown(posts.published()[:HEADINGS_SHOWN]),
    }


@register.inclusion_tag("news/parts/reminder.html")
def reminder_for(club: Club) -> dict[str, Any]:
    return {"club": club, "reminded": reminders.standing_reminder(club)}


@register.filter
def has_opted_out(email: str) -> bool:
    return mailboxes.has_opted_out(email)
