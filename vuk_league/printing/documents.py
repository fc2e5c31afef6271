"""Makes each kind of PDF from the league's records, in the active language."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any, NamedTuple, TypeVar

from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from vuk_league.league.booklets import issuing
from vuk_league.league.models import Booklet, Club, League, Season
from vuk_league.league.refusals import Refusal
from vuk_league.printing import boxes, selection
from vuk_league.printing.booklet import render_booklets
from vuk_league.printing.certificates import Certificate, render_certificates
from vuk_league.printing.contents import booklets as booklet_contents
from vuk_league.printing.contents import club_days
from vuk_league.printing.contents import lists as list_contents
from vuk_league.printing.layout import Unprintable
from vuk_league.printing.lists import render_lists

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Hears how many items are done, and how many there are."""

REPORT_EVERY = 20


class Document(NamedTuple):
    pdf: bytes
    pupil_ids: list[int]
    """Everybody whom it names."""
    rows: Iterable[dict[str, Any]] = ()
    """Of booklets: where each row's boxes stand."""


@contextmanager
def paper_in(language: str) -> Iterator[None]:
    """Print in this language, but explain a failure in that of whoever asked."""
    try:
        with translation.override(language):
            yield
    except Unprintable as reason:
        raise Refusal(translation.gettext(str(reason))) from reason


def booklets(
    season: Season,
    chosen: QuerySet[Booklet],
    *,
    folded: bool,
    plain_from_grade_7: bool,
    progress: Progress = lambda done, total: None,
) -> Document:
    in_order = list(issuing.in_handing_order(chosen))
    edition = booklet_contents.edition(season)
    owners = booklet_contents.owners(season, in_order, plain_from_grade_7=plain_from_grade_7)
    pdf = render_booklets(edition, _counted(owners, len(in_order), progress), folded=folded)
    numbers = ((str(booklet.serial), str(booklet.player.pupil.code)) for booklet in in_order)
    rows = boxes.printed_rows(numbers, code_length=edition.code_length, folded=folded)
    return Document(pdf, [booklet.player.pupil_id for booklet in in_order], rows)


def certificates(
    season: Season, earned: Sequence[tuple[int, Certificate]], *, progress: Progress
) -> Document:
    pdf = render_certificates(
        _counted((certificate for _pupil, certificate in earned), len(earned), progress),
        season=season.name,
        issuer=League.get().organiser_name or _("the organiser"),
    )
    return Document(pdf, [pupil_id for pupil_id, _certificate in earned])


def sheet_of_codes(season: Season, club: Club) -> Document:
    latest = list(selection.latest_booklets(selection.players(season, club)))
    listing = list_contents.sheet_of_codes(season, club, latest)
    pdf = render_lists([listing], title=f"{listing.heading} {season.name}")
    return Document(pdf, [booklet.player.pupil_id for booklet in latest])


def day_sheet(season: Season, club: Club, day: date) -> Document:
    listings, named = club_days.day_sheet(season, club, day)
    return Document(render_lists(listings, title=f"{listings[0].heading} {day}"), named)


def final_tables(season: Season, *, every_name: bool, progress: Progress) -> Document:
    listings, named = list_contents.final_tables(season, every_name=every_name)
    total = sum(len(listing.rows) for listing in listings)
    pdf = render_lists(
        listings,
        title=f"{League.get().name} {season.name}",
        on_rows=lambda done: progress(done, total),
    )
    return Document(pdf, named)


def _counted(items: Iterable[T], total: int, progress: Progress) -> Iterator[T]:
    if not total:
        raise Unprintable(gettext_noop("There is nobody to print this for."))
    for done, item in enumerate(items):
        if done % REPORT_EVERY == 0:
            progress(done, total)
        yield item
    progress(total, total)
