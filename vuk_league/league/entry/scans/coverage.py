"""Which pages have been read, which are missing, and which could not be read."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from vuk_league.league.entry.scans.trays import Tray
from vuk_league.league.models import Booklet, Row, ScannedPage, ScannedRow, Upload
from vuk_league.scanning.layout import DUEL_PAGES, GROUP_PAGES, ROW_PAGES, rows_on


class Covered(NamedTuple):
    booklet: Booklet
    missing: list[int]
    """The numbers of its pages with rows that have not been read."""
    skipped: list[int]
    """The numbers of the rows that look blank though a later one is written.

    Children fill the rows in order, and a black-and-white copier may drop pencil altogether.
    """
    is_blank: bool
    """No row of it is known at all."""

    @property
    def is_whole(self) -> bool:
        return not (self.missing or self.skipped or self.is_blank)


def is_complete(tray: Tray, booklet: Booklet) -> bool:
    """All its pages were read after the child's last game, and no row is skipped or waits."""
    (covered,) = with_missing_pages(tray, [booklet], final=True)
    return covered.is_whole and not waiting_rows(tray).filter(booklet=booklet).exists()


def waiting_rows(tray: Tray) -> QuerySet[ScannedRow]:
    return tray.rows().filter(state__in=ScannedRow.WAITING)


def with_missing_pages(tray: Tray, booklets: Collection[Booklet], *, final: bool) -> list[Covered]:
    """With `final`, a page that was scanned while the child was still playing is missing too."""
    pages = _read(tray).filter(Q(upload__is_final=True) if final else Q(), booklet__in=booklets)
    read = defaultdict(set)
    for booklet_id, number in pages.values_list("booklet", "number"):
        read[booklet_id].add(number)
    written = defaultdict(set)
    for rows in tray.rows(), Row.objects.all():
        for booklet_id, number in rows.filter(booklet__in=booklets).values_list(
            "booklet", "number"
        ):
            written[booklet_id].add(number)
    return [
        Covered(
            booklet,
            missing=[page for page in ROW_PAGES if page not in read[booklet.pk]],
            skipped=_skipped(read[booklet.pk], written[booklet.pk]),
            is_blank=not written[booklet.pk],
        )
        for booklet in booklets
    ]


def _skipped(pages: Collection[int | None], written: set[int]) -> list[int]:
    """The rows for two players are filled in one order, and those for more in another."""
    skipped = []
    for part in DUEL_PAGES, GROUP_PAGES:
        numbers = [number for page in part if page in pages for number in rows_on(page)]
        last = max(written.intersection(numbers), default=0)
        skipped += [number for number in numbers if number < last and number not in written]
    return skipped


def left_open(tray: Tray) -> QuerySet[Booklet]:
    """Handed in, scanned and checked, but not finished: most often a page is missing."""
    scanned = _read(tray).filter(upload__is_final=True, booklet=OuterRef("pk"))
    waiting = waiting_rows(tray).filter(booklet=OuterRef("pk"))
    booklets = tray.booklets().filter(Exists(scanned), ~Exists(waiting))
    booklets = booklets.filter(player__season__closed_at=None).exclude(state=Booklet.State.ENTERED)
    return booklets if tray.at_desk else booklets.exclude(proposal__finished=True)


def booklets_in(tray: Tray, upload: Upload) -> QuerySet[Booklet]:
    return tray.booklets().filter(pk__in=upload.pages.filter(problem="").values("booklet"))


def unread_pages(tray: Tray) -> QuerySet[ScannedPage]:
    """Those that still want attention: not read since, not typed, and not put aside."""
    again = _read(tray).filter(
        booklet=OuterRef("booklet"), number=OuterRef("number"), upload__gte=OuterRef("upload")
    )
    pages = tray.pages().filter(~Exists(again), is_dealt_with=False).exclude(problem="")
    typed = Q(problem=ScannedPage.Problem.FIRST_LAYOUT, booklet__state=Booklet.State.ENTERED)
    return pages.exclude(typed).select_related("upload", "booklet")


def uploads_with_counts(tray: Tray) -> QuerySet[Upload]:
    """The latest first, each with how many of its pages were `read`, `unread` or had `no_rows`."""
    fine = Q(pages__problem="")
    return (
        tray.uploads()
        .annotate(
            read=Count("pages", filter=fine & Q(pages__number__isnull=False)),
            no_rows=Count("pages", filter=fine & Q(pages__number=None)),
            unread=Count("pages", filter=Q(pages__problem__gt="")),
        )
        .select_related("made_by")
        .order_by("-pk")
    )


def _read(tray: Tray) -> QuerySet[ScannedPage]:
    pages = ScannedPage.objects.filter(upload__at_desk=tray.at_desk)
    return pages.filter(problem="", number__isnull=False)
