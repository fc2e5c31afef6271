"""A season's calendar. No day is in two seasons, and no row or event is left outside them all."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Max, Min, Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.gamelogs.rechecking import after_rulings_changed
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Event, EventTable, ReturnDeadline, Row, Season, Verdict
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import calendar, opening
from vuk_league.league.standings.derivation import derive
from vuk_league.results.judging import Status

_DAY = timedelta(days=1)


class BoundaryMove(NamedTuple):
    """A neighbouring season whose first or last day went along, with the rows of those days."""

    neighbour: Season
    receiver: Season
    rows: int
    waiting: int
    """How many of them now count nowhere, as their player is not in the receiving season."""


@write_lock()
def change_dates(
    *,
    actor: Actor,
    season: Season,
    starts_on: date,
    ends_on: date,
    registration_opens_on: date,
    registration_closes_on: date,
    deadlines: Collection[date],
) -> list[BoundaryMove]:
    """A neighbour gives way where the season grows, and takes the rows where it shrinks."""
    access.require_organiser(actor)
    calendar.require_open(season)
    was_first, was_last = season.span
    season.starts_on, season.ends_on = starts_on, ends_on
    season.registration_opens_on = registration_opens_on
    season.registration_closes_on = registration_closes_on
    _check(season, deadlines)
    # A leap could strand days of a neighbour on the far side of the season.
    if starts_on > was_last or ends_on < was_first:
        raise Refusal(
            _("The season must keep at least one of its present days."), field="starts_on"
        )

    previous, following = calendar.neighbours(season)
    moved = []
    if previous and (
        starts_on <= previous.ends_on
        or (previous.ends_on == was_first - _DAY and _has_games(was_first, starts_on - _DAY))
    ):
        previous.ends_on = starts_on - _DAY
        moved.append(_save_neighbour(previous, field="starts_on"))
    else:
        _require_no_games(was_first, starts_on - _DAY, field="starts_on")
    if following and (
        ends_on >= following.starts_on
        or (following.starts_on == was_last + _DAY and _has_games(ends_on + _DAY, was_last))
    ):
        following.starts_on = ends_on + _DAY
        moved.append(_save_neighbour(following, field="ends_on"))
    else:
        _require_no_games(ends_on + _DAY, was_last, field="ends_on")
    season.save()
    for each in (season, *moved):
        Event.objects.filter(played_on__range=each.span).exclude(season=each).update(season=each)
    # What is left behind holds only games that were removed.
    season.events.exclude(played_on__range=season.span).delete()

    season.deadlines.exclude(due_on__in=deadlines).delete()
    for day in deadlines:
        ReturnDeadline.objects.get_or_create(season=season, due_on=day)
    return [_move_rows(season, neighbour) for neighbour in moved]


def _check(season: Season, deadlines: Collection[date]) -> None:
    year = season.first_year
    for field, day in zip(("starts_on", "ends_on"), season.span, strict=True):
        if day.year not in (year, year + 1):
            raise Refusal(
                _("The days of the %(season)s season must be in %(first)s or %(second)s.")
                % {"season": season, "first": year, "second": year + 1},
                field=field,
            )
    opening.check_settings(season)
    if season.registration_closes_on < season.registration_opens_on:
        raise Refusal(_("Registration cannot end before it opens."), field="registration_closes_on")
    if season.registration_closes_on > season.ends_on:
        raise Refusal(
            _("Registration must end by the season's last day."), field="registration_closes_on"
        )
    if not deadlines:
        raise Refusal(_("Give at least one day by which booklets are due back."), field="deadlines")
    for day in deadlines:
        if day < season.starts_on or day.year > year + 1:
            raise Refusal(
                _("A return deadline must be between the season's first day and the end of %s.")
                % (year + 1),
                field="deadlines",
            )


def _has_games(first: date, last: date) -> bool:
    rows = Row.objects.filter(played_on__range=(first, last))
    return first <= last and (rows.exists() or _events(first, last).exists())


def _events(first: date, last: date) -> QuerySet[Event]:
    kept = EventTable.objects.exclude(state=EventTable.State.REMOVED)
    events = Event.objects.filter(played_on__range=(first, last))
    return events.filter(~Q(name="") | Q(pk__in=kept.values("event")))


def _require_no_games(first: date, last: date, *, field: str) -> None:
    if event := _events(first, last).last():
        message = _("An event would be left in no season: that of %s")
        raise Refusal(message % date_format(event.played_on), field=field)
    if _has_games(first, last):
        left = Row.objects.filter(played_on__range=(first, last)).aggregate(
            count=Count("*"), first=Min("played_on"), last=Max("played_on")
        )
        message = ngettext(
            "%(count)s row would be left in no season: that of %(first)s",
            "%(count)s rows would be left in no season: those from %(first)s to %(last)s",
            left["count"],
        )
        days = {end: date_format(left[end]) for end in ("first", "last")}
        raise Refusal(message % (left | days), field=field)


def _save_neighbour(neighbour: Season, *, field: str) -> Season:
    if neighbour.is_closed:
        raise Refusal(
            _("This would change the days of %s, which is closed. Reopen that first.") % neighbour,
            field=field,
        )
    if neighbour.starts_on >= neighbour.ends_on:
        raise Refusal(_("This would leave the %s season no days.") % neighbour, field=field)
    neighbour.registration_closes_on = min(neighbour.registration_closes_on, neighbour.ends_on)
    neighbour.registration_opens_on = min(
        neighbour.registration_opens_on, neighbour.registration_closes_on
    )
    neighbour.save()
    return neighbour


def _move_rows(season: Season, neighbour: Season) -> BoundaryMove:
    for giver, receiver in ((season, neighbour), (neighbour, season)):
        strays = giver.verdicts.filter(row__played_on__range=receiver.span)
        found = strays.aggregate(
            count=Count("*"), first=Min("row__played_on"), last=Max("row__played_on")
        )
        if not found["count"]:
            continue
        owners = set(strays.values_list("pupil", flat=True))
        strays.delete()
        derive(giver, owners)
        derive(receiver, owners)
        if giver.rulings != receiver.rulings:
            after_rulings_changed(receiver)
        arrived = Verdict.objects.filter(row__played_on__range=(found["first"], found["last"]))
        waiting = arrived.filter(season=receiver, status=Status.WAITING).count()
        return BoundaryMove(neighbour, receiver, found["count"], waiting)
    return BoundaryMove(neighbour, season, rows=0, waiting=0)
