"""Reminding clubs of booklets that are still out: a week before each deadline, and on request."""

from collections.abc import Collection
from datetime import datetime, time, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, mail
from vuk_league.league.access import SHELL, Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Club, Job, Letter, ReturnDeadline, Season
from vuk_league.league.news import deliveries, groups
from vuk_league.league.news.groups import Audience
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import calendar

NOTICE = timedelta(days=7)
NOT_BEFORE = time(7)


class Arrears(NamedTuple):
    club: Club
    out: int
    late: int
    readers: list[mail.Reader]
    reminder: Letter | None
    """The latest."""

    @property
    def may_be_reminded(self) -> bool:
        sent_at = self.reminder and self.reminder.sent_at
        return not sent_at or sent_at < _this_morning()


class Reminded(NamedTuple):
    """What a club's page says of its latest reminder."""

    sent_at: datetime
    season: Season
    out: int


def arrears(season: Season) -> list[Arrears]:
    """The clubs with booklets out, those with the most late ones first."""
    counts = {each["club"]: each for each in groups.out_by_club(season)}
    reminders = _of_season(season).in_bulk()
    reached = _of_season(season).order_by("sent_at", "pk").values_list("clubs", "pk")
    latest = {club: reminders.get(letter) for club, letter in reached}
    found = [
        Arrears(club, count["out"], count["late"], mail.readers(club), latest.get(club.pk))
        for club in groups.by_school(groups.clubs_in(Letter.Group.OUT, season))
        if (count := counts.get(club.pk))
    ]
    return sorted(found, key=lambda each: -each.late)


def late_clubs(season: Season) -> int:
    """Those that nobody has reminded since the deadline passed."""
    missed = groups.missed_deadline(season)
    if season.is_closed or not missed:
        return 0
    since = _of_season(season).filter(sent_at__date__gt=missed)
    return groups.clubs_in(Letter.Group.LATE, season).exclude(letters__in=since).count()


def standing_reminder(club: Club) -> Reminded | None:
    """For as long as its booklets are out, and could count."""
    sent = club.letters.filter(is_reminder=True, withdrawn_at=None, season__closed_at=None)
    latest = sent.select_related("season").order_by("sent_at").last()
    if not latest or not latest.season or not latest.sent_at:
        return None
    out = groups.booklets_out(latest.season).filter(
        player__pupil__club=club, issued_at__lte=latest.sent_at
    )
    return Reminded(latest.sent_at, latest.season, count) if (count := out.count()) else None


def remind_clubs(*, actor: Actor, season: Season, club_ids: Collection[str]) -> Letter:
    """By their public ids. A club with nothing out, or reminded today, is passed over."""
    access.require_organiser(actor)
    today = _of_season(season).filter(sent_at__gte=_this_morning())
    earlier = set(today.values_list("pk", flat=True))
    clubs = groups.clubs_in(Letter.Group.OUT, season).filter(public_id__in=club_ids)
    audience = groups.audience(clubs.exclude(letters__in=earlier))
    with write_lock():
        calendar.require_open(season)
        if today.exclude(pk__in=earlier).exists():  # a second click has overtaken this one
            audience = groups.audience(clubs.exclude(letters__in=today))
        if not audience.clubs:
            raise Refusal(
                _("No reminder was sent: these clubs have had one today, or have nothing out.")
            )
        return _remind(actor, season, audience)


def run(job: Job) -> None:
    if timezone.localtime().time() < NOT_BEFORE:
        return
    for deadline in list(_due()):
        season = deadline.season
        today = _of_season(season).filter(sent_at__gte=_this_morning())
        audience = groups.audience(
            groups.clubs_in(Letter.Group.OUT, season).exclude(letters__in=today)
        )
        with write_lock():
            if _due().filter(pk=deadline.pk).update(reminded_at=timezone.now()) and audience.clubs:
                _remind(SHELL, season, audience)


def _due() -> QuerySet[ReturnDeadline]:
    today = timezone.localdate()
    return ReturnDeadline.objects.filter(
        reminded_at=None, season__closed_at=None, due_on__range=(today, today + NOTICE)
    )


def _remind(actor: Actor, season: Season, audience: Audience) -> Letter:
    reminder = Letter(is_reminder=True, group=Letter.Group.OUT, season=season)
    deliveries.dispatch(reminder, audience, actor=actor)
    return reminder


def _of_season(season: Season) -> QuerySet[Letter]:
    return season.letters.filter(is_reminder=True, withdrawn_at=None)


def _this_morning() -> datetime:
    return timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
