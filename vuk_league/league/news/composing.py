"""The mail that a letter or a reminder becomes for one reader."""

from collections.abc import Collection

from django.utils import timezone

from vuk_league.league import mail
from vuk_league.league.models import Club, Letter, Season
from vuk_league.league.news import groups


def letter_mail(
    letter: Letter, *, language: str, opt_out_url: str, is_trial: bool = False
) -> mail.Composed:
    context = {"letter": letter, "opt_out_url": opt_out_url, "is_trial": is_trial}
    return mail.compose(language=language, template="letter", context=context)


def reminder_mail(
    season: Season, clubs: Collection[Club], *, language: str
) -> mail.Composed | None:
    """As things stand now: none if the booklets have all come in."""
    found = groups.out_by_club(season).filter(player__pupil__club__in=clubs)
    counts = {each["club"]: each for each in found}
    if not counts:
        return None
    coming = season.deadlines.filter(due_on__gte=timezone.localdate())
    is_late = any(each["late"] for each in counts.values())
    context = {
        "season": season,
        "clubs": [(club, counts[club.pk]["out"]) for club in clubs if club.pk in counts],
        "missed": groups.missed_deadline(season) if is_late else None,
        "due_on": coming.values_list("due_on", flat=True).first(),
    }
    return mail.compose(language=language, template="return_reminder", context=context)
