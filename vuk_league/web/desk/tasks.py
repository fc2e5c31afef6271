"""What waits at the desk, each with the page where it is done."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from vuk_league.league import access
from vuk_league.league.access import SHELL
from vuk_league.league.entry.backlog import backlog_of
from vuk_league.league.entry.scans import coverage
from vuk_league.league.entry.scans.trays import Tray
from vuk_league.league.events.acceptance import waiting_games
from vuk_league.league.models import Award, BookletParcel, Parcel, Season, User
from vuk_league.league.news import deliveries, posts, reminders
from vuk_league.league.parcels import addresses, holding, stock
from vuk_league.league.registration import waiting
from vuk_league.league.review.counts import waiting_for_organiser
from vuk_league.league.review.queue import open_suspicions
from vuk_league.league.schools import counties
from vuk_league.league.seasons import outlook
from vuk_league.league.seasons.calendar import next_season_name
from vuk_league.league.standings import neutral_names
from vuk_league.web.effects import long_changes

NEXT_SEASON_NOTICE = timedelta(days=45)


class Task(NamedTuple):
    figure: int | None
    """How many things wait; none for a task that is one thing."""
    label: str
    url: str
    season: Season | None = None
    urgent: bool = False


def due(current: Season) -> list[Task]:
    """In every season, the urgent first."""
    seasons = list(Season.objects.all())
    changes = long_changes.to_follow(current)
    tasks = [
        *(Task(None, label, url, urgent=has_failed) for label, url, has_failed in changes),
        *(task for season in seasons for task in season_tasks(season)),
        _unread_pages(),
        *_parcel_tasks(current),
        *_booklet_parcel_tasks(current),
        _groundless_cards(current),
        *_public_tasks(),
        *_news_tasks(seasons),
        *_calendar_tasks(seasons),
    ]
    return _in_order(tasks)


def due_for(user: User, current: Season) -> list[Task]:
    """A typist's or a packer's share of `due`."""
    tasks: list[Task] = []
    if access.may_type(user):
        tasks += (task for season in Season.objects.all() for task in _typing_tasks(season))
        tasks.append(_unread_pages())
    if access.may_pack(user):
        tasks += [*_parcel_tasks(current), *_booklet_parcel_tasks(current)]
    return _in_order(tasks)


def _in_order(tasks: list[Task]) -> list[Task]:
    return sorted((task for task in tasks if task.figure != 0), key=lambda task: not task.urgent)


def season_tasks(season: Season) -> Iterator[Task]:
    def task(count: int, label: str, route: str) -> Task:
        return Task(count, label, reverse(route, args=[season.slug]), season)

    if season.is_closed:
        n = outlook.late_rows(season)
        label = ngettext(
            "late row waits for the season to be reopened",
            "late rows wait for the season to be reopened",
            n,
        )
        yield task(n, label, "desk:reopen")
    else:
        n = waiting.count(season)
        label = ngettext("registration to approve", "registrations to approve", n)
        yield task(n, label, "desk:approvals")
    work = waiting_for_organiser(season)
    yield from _typing_tasks(season)
    n = work.batches
    label = ngettext("batch from a teacher to accept", "batches from teachers to accept", n)
    yield task(n, label, "desk:batches")
    n = waiting_games(season).count()
    label = ngettext("recorded game to accept", "recorded games to accept", n)
    yield task(n, label, "desk:recorded")
    n = open_suspicions(season).count()
    label = ngettext(
        "suspicious player or club to look at", "suspicious players or clubs to look at", n
    )
    yield task(n, label, "desk:review")._replace(urgent=True)
    n = 0 if season.is_closed else work.cases
    yield task(n, ngettext("case to review", "cases to review", n), "desk:review")
    n = season.inquiries.to_read().count()
    label = ngettext("answer from a teacher to read", "answers from teachers to read", n)
    yield task(n, label, "desk:inquiries")


def _typing_tasks(season: Season) -> Iterator[Task]:
    backlog = backlog_of(season)
    n = backlog.booklets_to_type
    label = ngettext("booklet to type in", "booklets to type in", n)
    yield Task(n, label, reverse("desk:booklets", args=[season.slug]), season)
    n = backlog.scans_to_check
    label = ngettext("scanned row to check", "scanned rows to check", n)
    yield Task(n, label, reverse("desk:scanned_rows"), season)
    n = backlog.scans_to_accept
    label = ngettext("sure scanned row to accept", "sure scanned rows to accept", n)
    yield Task(n, label, reverse("desk:sure_rows"), season)


def _unread_pages() -> Task:
    n = coverage.unread_pages(Tray(SHELL)).count()
    label = ngettext("scanned page could not be read", "scanned pages could not be read", n)
    return Task(n, label, reverse("desk:scans"))


def _parcel_tasks(current: Season) -> Iterator[Task]:
    packing = reverse("desk:packing", args=[current.slug])
    posting = reverse("desk:posting", args=[current.slug])
    n = Award.objects.to_unpack().count()
    label = ngettext(
        "withdrawn card to take out of its parcel",
        "withdrawn cards to take out of their parcels",
        n,
    )
    yield Task(n, label, posting, urgent=True)
    n = holding.to_set_aside().count()
    label = ngettext("packed card to set aside", "packed cards to set aside", n)
    yield Task(n, label, posting, urgent=True)
    n = Award.objects.to_repack().count()
    label = ngettext(
        "packed card belongs to a pupil who has moved",
        "packed cards belong to pupils who have moved",
        n,
    )
    yield Task(n, label, posting, urgent=True)
    n = Parcel.objects.to_readdress().count()
    label = ngettext("packed parcel needs a new address", "packed parcels need a new address", n)
    yield Task(n, label, posting, urgent=True)
    n = len(stock.shortages())
    label = ngettext("prize card is running short", "prize cards are running short", n)
    yield Task(n, label, reverse("desk:stock", args=[current.slug]))
    n = Award.objects.to_pack().count()
    yield Task(n, ngettext("card to pack", "cards to pack", n), packing)
    n = holding.parcels_to_post().count()
    yield Task(n, ngettext("parcel to post", "parcels to post", n), posting)
    n = addresses.clubs_without().count()
    label = ngettext(
        "club is owed cards, but has no address", "clubs are owed cards, but have no address", n
    )
    yield Task(n, label, reverse("desk:addresses", args=[current.slug]))


def _booklet_parcel_tasks(current: Season) -> Iterator[Task]:
    page = reverse("desk:booklet_parcels", args=[current.slug])
    n = BookletParcel.objects.asked().count()
    label = ngettext("request for booklets to print", "requests for booklets to print", n)
    yield Task(n, label, page)
    n = BookletParcel.objects.packed().count()
    label = ngettext("parcel of booklets to post", "parcels of booklets to post", n)
    yield Task(n, label, f"{page}?state=packed")


def _groundless_cards(current: Season) -> Task:
    n = Award.objects.to_note().count()
    label = ngettext("posted card is no longer earned", "posted cards are no longer earned", n)
    return Task(n, label, reverse("desk:posted", args=[current.slug]))


def _public_tasks() -> Iterator[Task]:
    n = neutral_names.to_rename().count()
    label = ngettext(
        "team to rename, as its name holds a pupil's",
        "teams to rename, as their names hold a pupil's",
        n,
    )
    yield Task(n, label, reverse("desk:team_names"))
    n = counties.without_county().filter(clubs__isnull=False).distinct().count()
    label = ngettext("school with a club has no county", "schools with a club have no county", n)
    yield Task(n, label, reverse("desk:counties"))


def _news_tasks(seasons: list[Season]) -> Iterator[Task]:
    n = posts.to_mend().count()
    label = ngettext(
        "post names a pupil whose consent has ended", "posts name pupils whose consent has ended", n
    )
    yield Task(n, label, reverse("desk:posts"), urgent=True)
    troubled = deliveries.in_trouble()
    n = troubled.filter(letter__is_reminder=False).count()
    label = ngettext("mail of a letter has not gone out", "mails of letters have not gone out", n)
    yield Task(n, label, reverse("desk:letters"))
    n = troubled.filter(letter__is_reminder=True).count()
    label = ngettext("reminder has not gone out by mail", "reminders have not gone out by mail", n)
    yield Task(n, label, reverse("desk:letters") + "?reminders")
    for season in seasons:
        n = reminders.late_clubs(season)
        label = ngettext("club to remind of late booklets", "clubs to remind of late booklets", n)
        yield Task(n, label, reverse("desk:late_booklets", args=[season.slug]), season)


def _calendar_tasks(seasons: list[Season]) -> Iterator[Task]:
    today = timezone.localdate()
    for season in seasons:
        if season.ends_on < today and not season.is_closed:
            label = _("The season is over: close it, to grant the cards for placings")
            yield Task(None, label, reverse("desk:close", args=[season.slug]), season)
    latest = seasons[0]
    if latest.is_closed or latest.ends_on - NEXT_SEASON_NOTICE < today:
        label = _("Open the %s season, so that teachers can register") % next_season_name()
        yield Task(None, label, reverse("desk:new_season"))
